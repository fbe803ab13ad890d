name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: See that the tag is the crate's version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - name: Install the compilers
        run: |
          rustup update stable
          rustup target add wasm32-unknown-unknown x86_64-unknown-linux-musl aarch64-unknown-linux-musl \
            x86_64-pc-windows-gnu aarch64-apple-darwin x86_64-apple-darwin
          sudo apt-get update
          sudo apt-get install --yes gcc-mingw-w64-x86-64 zip
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild ziglang
          echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
      - name: Build
        run: .ci/release
      - name: Try the Linux program
        run: |
          tar -xzf target/release-files/*-x86_64-unknown-linux-musl.tar.gz --strip-components=1 -C "$RUNNER_TEMP"
          cd "$RUNNER_TEMP"
          ./hexpress build alder-ford
          ./hexpress export alder-ford --to web
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" target/release-files/* --title "hexpress $GITHUB_REF_NAME" --generate-notes
