# The tests that take too long for each change, or that need the real images. See docs/contributing/testing.md.
name: Scheduled tests

on:
  schedule:
  - cron: "43 1 * * 1,4"
  workflow_dispatch:

permissions:
  contents: read

concurrency: scheduled-tests

defaults:
  run:
    shell: bash # This adds pipefail.

env:
  # As in .ci/run. The tests then share their compiled dependencies with the packages.
  CGO_ENABLED: "0"
  GOFLAGS: -buildvcs=false -trimpath -gcflags=all=-dwarf=false

jobs:
  soak:
    runs-on: ubuntu-24.04
    timeout-minutes: 300
    container: # as in ci.yaml
      image: golang:1.26-bookworm
      options: --privileged --volume /cache
    env:
      XDG_CACHE_HOME: /cache
    steps:
    - uses: actions/checkout@v4
      with:
        fetch-depth: 0 # hack/e2e builds the earlier releases
    - uses: ./.github/actions/private-host
    - run: make soak FLAGS=-timeout=4h

  conformance:
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    container:
      image: golang:1.26-bookworm
      options: --privileged --volume /cache
    strategy:
      fail-fast: false
      matrix:
        include:
        - {datastore: etcd}
        - {datastore: etcd, replicas: 3, endpoint: Gateway}
        - {datastore: etcd, distribution: k0s, version: v1.34.3+k0s.0}
        - {datastore: sqlite}
        - {datastore: postgres, focus: sig-api-machinery}
        - {datastore: mysql, focus: sig-api-machinery}
        - {datastore: nats, focus: sig-api-machinery}
    env: # `make conformance` reads these.
      XDG_CACHE_HOME: /cache
      DISTRIBUTION: ${{ matrix.distribution || 'kubernetes' }}
      KUBERNETES: ${{ matrix.version || 'v1.37.2' }}
      DATASTORE: ${{ matrix.datastore }}
      REPLICAS: ${{ matrix.replicas || 1 }}
      ENDPOINT: ${{ matrix.endpoint || 'NodePort' }}
      FOCUS: ${{ matrix.focus }}
    steps:
    - uses: actions/checkout@v4
      with:
        fetch-depth: 0
    - uses: ./.github/actions/private-host
    - run: make conformance
    - uses: actions/upload-artifact@v4
      if: ${{ !cancelled() }}
      with:
        name: conformance-${{ strategy.job-index }}-${{ env.DISTRIBUTION }}-${{ matrix.datastore }}
        path: dist/conformance/*.xml

  releases:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    outputs:
      newest: ${{ steps.list.outputs.newest }}
    steps:
    - uses: actions/checkout@v4
    - uses: imjasonh/setup-crane@v0.4
    - id: list
      run: |
        newest=$({ hack/releases newest kubernetes 3 && hack/releases newest k0s 1 && hack/releases newest k3s 1; } |
          jq -Rnc '[inputs | split(" ") | {distribution: .[0], version: .[1], previous: .[2]}]')
        echo "newest=$newest" >>"$GITHUB_OUTPUT"

  real-images:
    needs: releases
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.releases.outputs.newest) }}
    env:
      E2E_DISTRIBUTION: ${{ matrix.distribution }}
      E2E_KUBERNETES: ${{ matrix.version }}
      E2E_UPGRADE_FROM: ${{ matrix.previous }}
      E2E_NODE_IMAGE: laptop.invalid/node:${{ matrix.version }} # Only `kubernetes` uses it.
    steps:
    - uses: actions/checkout@v4
    - uses: ./.github/actions/kind-host
      with:
        node-images: ${{ matrix.distribution == 'kubernetes' && format('{0} {1}', matrix.previous, matrix.version) || '' }}
    - run: |
        make e2e FLAGS='-run ^TestOnRealImages -timeout=3h' | tee "$RUNNER_TEMP/output"
        grep --quiet '^--- PASS: TestOnRealImages' "$RUNNER_TEMP/output" # `go test` also passes if no test has that name.

  # Agent pods have cgroups and kernel settings of their own, so here the suite skips nothing.
  real-images-conformance:
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    strategy:
      fail-fast: false
      matrix:
        include: # hack/tools pins the suite for these minor versions.
        - {distribution: kubernetes, version: v1.37.2}
        - {distribution: k0s, version: v1.34.3+k0s.0}
        - {distribution: k3s, version: v1.34.3+k3s1}
    env:
      DISTRIBUTION: ${{ matrix.distribution }}
      KUBERNETES: ${{ matrix.version }}
      E2E_NODE_IMAGE: laptop.invalid/node:${{ matrix.version }}
    steps:
    - uses: actions/checkout@v4
    - uses: ./.github/actions/kind-host
      with:
        node-images: ${{ matrix.distribution == 'kubernetes' && matrix.version || '' }}
    - run: make conformance
    - uses: actions/upload-artifact@v4
      if: ${{ !cancelled() }}
      with:
        name: conformance-on-kind-${{ matrix.distribution }}
        path: dist/conformance/*.xml
