name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # Debian, as .ci/run expects. The private host makes namespaces and mounts, and
    # its overlays need a volume under them.
    container:
      image: golang:1.26-bookworm
      options: --privileged --volume /cache
    env:
      XDG_CACHE_HOME: /cache
      GOFLAGS: -buildvcs=false
    steps:
    - uses: actions/checkout@v4
      with:
        fetch-depth: 0 # the upgrade test builds an earlier release
    - run: git config --global --add safe.directory "$GITHUB_WORKSPACE" && apt-get update && apt-get install --yes bzip2
    - uses: mamba-org/setup-micromamba@v2
      with:
        micromamba-binary-path: /usr/local/bin/micromamba
        init-shell: none
        generate-run-shell: false
    - run: .ci/run

  packages:
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      packages: write
    steps:
    - uses: actions/checkout@v4
    - uses: actions/setup-go@v5
      with:
        go-version: "1.26"
    - name: Name the packages
      run: |
        echo "REGISTRY=ghcr.io/${GITHUB_REPOSITORY_OWNER,,}" >>"$GITHUB_ENV"
        if [[ $GITHUB_REF_TYPE == tag ]]; then
          echo "VERSION=$GITHUB_REF_NAME" >>"$GITHUB_ENV"
        else
          echo "VERSION=v0.0.0-$(date -u +%Y%m%d%H%M%S)-${GITHUB_SHA::12}" >>"$GITHUB_ENV"
        fi
      shell: bash
    - run: docker buildx build .
    - run: make xpkg
    - if: github.event_name == 'push'
      uses: docker/login-action@v3
      with:
        registry: ghcr.io
        username: ${{ github.actor }}
        password: ${{ secrets.GITHUB_TOKEN }}
    - if: github.event_name == 'push'
      run: make push
