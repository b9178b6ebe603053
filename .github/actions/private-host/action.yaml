name: Prepare for the private host
description: Installs what `make soak` and `make conformance` need in a privileged Debian container, k0s included.

runs:
  using: composite
  steps:
  - shell: bash
    run: |
      git config --global --add safe.directory "$GITHUB_WORKSPACE"
      .ci/install-packages bind9-dnsutils bzip2 netcat-openbsd
  - uses: mamba-org/setup-micromamba@v2
    with:
      micromamba-binary-path: /usr/local/bin/micromamba
      init-shell: none
      generate-run-shell: false
  - name: Download the k0s that the private host runs
    shell: bash
    env:
      RELEASE: v1.34.3+k0s.0
    run: |
      mkdir /opt/k0s && cd /opt/k0s
      download() { curl --fail --location --silent --show-error --retry 3 --output "${1##*/}" "${1//+/%2B}"; }
      download "https://github.com/k0sproject/k0s/releases/download/$RELEASE/k0s-$RELEASE-amd64"
      download "https://github.com/k0sproject/k0s/releases/download/$RELEASE/sha256sums.txt"
      download "https://raw.githubusercontent.com/k0sproject/k0s/$RELEASE/docker-entrypoint.sh"
      sha256sum --check --ignore-missing sha256sums.txt
      install "k0s-$RELEASE-amd64" k0s
      printf '%s\n' "K0S_BINARY=$PWD/k0s" "K0S_ENTRYPOINT=$PWD/docker-entrypoint.sh" >>"$GITHUB_ENV"
