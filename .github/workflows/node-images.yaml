# Publishes the image for agent pools, for each release of Kubernetes that lacks one. A tag is never overwritten.
name: Node images

on:
  schedule:
  - cron: "17 */6 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: node-images

jobs:
  missing:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
      packages: read
    outputs:
      versions: ${{ steps.list.outputs.versions }}
    steps:
    - uses: actions/checkout@v4
    - uses: imjasonh/setup-crane@v0.4
    - uses: docker/login-action@v3
      with:
        registry: ghcr.io
        username: ${{ github.actor }}
        password: ${{ secrets.GITHUB_TOKEN }}
    - id: list
      shell: bash # This adds pipefail.
      run: |
        # A matrix has room for 256 jobs. The next run takes the rest.
        versions=$(hack/releases without-node-image "ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/node" | jq -Rnc '[inputs][:256]')
        echo "versions=$versions" >>"$GITHUB_OUTPUT"

  publish:
    needs: missing
    if: needs.missing.outputs.versions != '[]'
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      packages: write
      id-token: write # cosign signs as this workflow, with no key
    strategy:
      fail-fast: false
      max-parallel: 4
      matrix:
        version: ${{ fromJSON(needs.missing.outputs.versions) }}
    steps:
    - uses: actions/checkout@v4
    - uses: docker/setup-qemu-action@v3
    - uses: docker/setup-buildx-action@v3
    - uses: docker/login-action@v3
      with:
        registry: ghcr.io
        username: ${{ github.actor }}
        password: ${{ secrets.GITHUB_TOKEN }}
    - uses: imjasonh/setup-crane@v0.4
    - uses: sigstore/cosign-installer@v3
    - uses: anchore/sbom-action/download-syft@v0
    - run: echo "IMAGE=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/node" >>"$GITHUB_ENV"
    - id: build
      uses: docker/build-push-action@v6
      with:
        context: images/node
        build-args: KUBERNETES_VERSION=${{ matrix.version }}
        platforms: linux/amd64,linux/arm64
        outputs: type=image,name=${{ env.IMAGE }},push-by-digest=true,name-canonical=true,push=true
    # The tag comes last, so that the next run makes up for a failure at any step.
    - name: Sign the image, and tag it
      env:
        DIGEST: ${{ steps.build.outputs.digest }}
        TAG: ${{ matrix.version }}
      run: |
        hack/sign "$IMAGE@$DIGEST" amd64 arm64
        crane copy --no-clobber "$IMAGE@$DIGEST" "$IMAGE:$TAG"
