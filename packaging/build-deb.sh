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

cargo deb --no-build
