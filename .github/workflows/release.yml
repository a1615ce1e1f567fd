name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          # go.mod has the oldest patch that will do. A release gets the newest.
          go-version: 1.26.x
          check-latest: true
          cache: false
      - run: go test ./...
      - run: .ci/release "$GITHUB_REF_NAME" dist && cd dist && sha256sum mcgrade-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" dist/* --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
