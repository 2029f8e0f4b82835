#!/bin/sh
# Makes Biosphere.app, on macOS, from one binary for each kind of processor.
#
# Usage: build-macos-app.sh FOLDER BINARY...
set -eu
here=$(cd "$(dirname "$0")" && pwd)
app=$1/Biosphere.app
shift

rm -rf "$app"
mkdir -p "$app/Contents/MacOS" "$app/Contents/Resources"
lipo -create -output "$app/Contents/MacOS/biosphere" "$@"
sips -s format icns "$here/biosphere.png" --out "$app/Contents/Resources/biosphere.icns" >/dev/null
cp "$here/../LICENSE" "$app/Contents/Resources"
version=$("$app/Contents/MacOS/biosphere" --version | cut -d ' ' -f 2)
sed "s/@VERSION@/$version/" "$here/Info.plist" >"$app/Contents/Info.plist"

# Apple's own processors run no unsigned program. This signature needs no certificate.
codesign --force --sign - "$app"
