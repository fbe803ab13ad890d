name: Release

on:
  push:
    tags: ["v*"]

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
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
      - name: See that the tag is the crate's version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - run: .ci/release
      - uses: actions/upload-artifact@v4
        with: { name: files, path: target/release-files }

  # Nothing is published unless each system's program builds a kit there.
  try:
    needs: build
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, unpack: "tar -xzf *-x86_64-unknown-linux-musl.tar.gz" }
          - { os: macos-latest, unpack: "tar -xzf *-aarch64-apple-darwin.tar.gz" }
          - { os: windows-latest, unpack: "unzip -q *-windows-gnu.zip" }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/download-artifact@v4
        with: { name: files }
      - shell: bash
        run: |
          ${{ matrix.unpack }}
          cd hexpress-*/
          ./hexpress build alder-ford
          ./hexpress export alder-ford --to web

  publish:
    needs: try
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { name: files }
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" ./* --title "hexpress $GITHUB_REF_NAME" --generate-notes
