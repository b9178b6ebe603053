name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yaml

  packages:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: write # for the release
      packages: write
      id-token: write # cosign signs as this workflow, with no key
    env:
      VERSION: ${{ github.ref_name }}
    steps:
    - uses: actions/checkout@v4
    - uses: actions/setup-go@v5
      with:
        go-version: "1.26"
        cache: false
    - uses: docker/login-action@v3
      with:
        registry: ghcr.io
        username: ${{ github.actor }}
        password: ${{ secrets.GITHUB_TOKEN }}
    - uses: imjasonh/setup-crane@v0.4
    - uses: sigstore/cosign-installer@v3
    - uses: anchore/sbom-action/download-syft@v0
    - run: echo "REGISTRY=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}" >>"$GITHUB_ENV"
    - run: make push ARCHITECTURES='amd64 arm64'
    - run: hack/sign "$REGISTRY/function-managed-cluster:$VERSION" amd64 arm64
    - run: hack/sign "$REGISTRY/configuration-managed-cluster:$VERSION"
    - name: Publish the release, with the manifests that no package can hold
      env:
        GH_TOKEN: ${{ github.token }}
      run: |
        tar -czf dist/deploy.tar.gz deploy
        flags=(--verify-tag --generate-notes)
        if [[ $VERSION == *-* ]]; then flags+=(--prerelease); fi
        gh release create "$VERSION" "${flags[@]}" dist/deploy.tar.gz dist/*.spdx.json
