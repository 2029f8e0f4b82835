#!/bin/sh
# Builds target/debian/biosphere_*.deb. Needs cargo-deb: cargo install --locked cargo-deb
# Arguments go to cargo build.
set -eu
cd "$(dirname "$0")/.."

cargo build --release --locked "$@"

# The program writes its own completions and man page; Cargo.toml lists them as assets.
release=${CARGO_TARGET_DIR:-target}/release
mkdir -p "$release/assets"
for shell in bash fish zsh; do
    "$release/biosphere" completions "$shell" >"$release/assets/biosphere.$shell"
done
"$release/biosphere" manual >"$release/assets/biosphere.1"
gzip -9nf "$release/assets/biosphere.1"

# Debian wants the program's changelog under its own name, and a second one for the package.
field() { sed -n "s/^$1 = \"\(.*\)\"/\1/p" Cargo.toml; }
gzip -9n <CHANGELOG.md >"$release/assets/changelog.gz"
gzip -9n >"$release/assets/changelog.Debian.gz" <<END
biosphere ($(field version)-1) unstable; urgency=medium

  * New upstream release; see changelog.gz.

 -- $(field maintainer)  $(date -R)
END

cargo deb --no-build
