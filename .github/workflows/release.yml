# A tag such as v0.2.0 publishes ready programs. The tag must name the version in Cargo.toml.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        # The oldest Ubuntu on offer, so that the program runs with older C libraries too.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      # Test files hold their line ends on purpose.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo test --locked
      - run: mkdir dist

      - if: runner.os == 'Linux'
        name: Build for Linux
        run: |
          cargo install --locked cargo-deb
          packaging/build-deb.sh
          cp target/debian/*.deb dist
          tar -czf dist/biosphere-linux-x86_64.tar.gz LICENSE -C target/release biosphere
          packaging/autograder/pack dist
          tar -czf dist/biosphere-linux-x86_64-static-no-window.tar.gz LICENSE -C target/x86_64-unknown-linux-gnu/small biosphere
          echo "PROGRAM=target/release/biosphere" >>"$GITHUB_ENV"

      - if: runner.os == 'macOS'
        name: Build for macOS
        run: |
          rustup target add aarch64-apple-darwin x86_64-apple-darwin
          cargo build --release --locked --target aarch64-apple-darwin --target x86_64-apple-darwin
          packaging/build-macos-app.sh target target/*-apple-darwin/release/biosphere
          ditto -c -k --keepParent target/Biosphere.app dist/biosphere-macos.zip
          echo "PROGRAM=target/Biosphere.app/Contents/MacOS/biosphere" >>"$GITHUB_ENV"

      - if: runner.os == 'Windows'
        name: Build for Windows
        env:
          # A new Windows lacks Microsoft's C runtime.
          RUSTFLAGS: -C target-feature=+crt-static
        run: |
          cargo build --release --locked
          7z a dist/biosphere-windows-x86_64.zip LICENSE ./target/release/biosphere.exe
          echo "PROGRAM=target/release/biosphere.exe" >>"$GITHUB_ENV"

      - name: Try the program
        run: |
          test "$("$PROGRAM" --version)" = "biosphere ${GITHUB_REF_NAME#v}"
          "$PROGRAM" identify patterns/spaceships/glider.rle | grep 'c/4 diagonal'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: dist/*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Publish, with this version's part of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { is_wanted = $2 == version; next } is_wanted' CHANGELOG.md >notes.md
          test -s notes.md
          (cd dist && sha256sum -- * >../SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "Biosphere ${GITHUB_REF_NAME#v}" --notes-file notes.md dist/* SHA256SUMS
