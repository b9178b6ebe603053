name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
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

  # Releases are pushed by release.yaml. This shows that they would build.
  packages:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
    - uses: actions/checkout@v4
    - uses: actions/setup-go@v5
      with:
        go-version: "1.26"
    - run: docker buildx build .
    - run: docker buildx build --build-arg=KUBERNETES_VERSION=v1.37.2 images/node
    - run: make xpkg REGISTRY=example.com/ci

  # Follows docs/tenants/laptop.md word for word, from the checkout to a running pod.
  laptop:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
    - uses: actions/checkout@v4
    - uses: actions/setup-go@v5
      with:
        go-version: "1.26"
    - run: make laptop # The page's own `make laptop` is then a second run.
    - name: Follow the page up to its clean-up
      shell: bash
      run: |
        awk '/^## Clean up/ { exit } /^```/ { inside = /sh$/; next } inside' docs/tenants/laptop.md >"$RUNNER_TEMP/page.sh"
        bash -euo pipefail "$RUNNER_TEMP/page.sh" | tee "$RUNNER_TEMP/output"
        test "$(tail -n 1 "$RUNNER_TEMP/output")" = hello
    - name: Show what went wrong
      if: failure()
      env:
        KUBECONFIG: dist/laptop/host.kubeconfig
      run: |
        kubectl get pods --all-namespaces
        kubectl describe mcl,pods
        kubectl get pods --output=name | xargs -n 1 kubectl logs --all-containers --prefix --tail=100
    - run: make laptop-down
