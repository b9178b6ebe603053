name: Start a host on kind
description: Starts a kind cluster with Crossplane and a registry, and sets E2E_KUBECONFIG and REGISTRY for it.

inputs:
  node-images:
    description: The releases of Kubernetes whose node image the host gets, as laptop.invalid/node.
    default: ""

runs:
  using: composite
  steps:
  - uses: actions/setup-go@v5
    with:
      go-version: "1.26"
  - uses: mamba-org/setup-micromamba@v2
    with:
      init-shell: none
      generate-run-shell: false
  - name: Make room for nodes within nodes
    shell: bash
    run: |
      sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      sudo sysctl fs.inotify.max_user_instances=8192 fs.inotify.max_user_watches=1048576
      modules=(br_netfilter fou ipip ip_set vxlan)
      sudo modprobe --all "${modules[@]}" || {
        sudo apt-get update
        sudo apt-get install --yes "linux-modules-extra-$(uname -r)"
        sudo modprobe --all "${modules[@]}"
      }
  - shell: bash
    env:
      NODE_IMAGES: ${{ inputs.node-images }}
    run: |
      read -ra versions <<<"$NODE_IMAGES"
      hack/laptop host "${versions[@]}"

      # The tests push to the registry under the name by which the host pulls, which is its cluster IP.
      registry=10.96.0.50
      node=$(docker inspect --format '{{.NetworkSettings.Networks.kind.IPAddress}}' function-managed-cluster-control-plane)
      sudo ip route add "$registry/32" via "$node"
      curl --fail --silent --show-error --max-time 10 "http://$registry:5000/v2/"
      printf '%s\n' "E2E_KUBECONFIG=$PWD/dist/laptop/host.kubeconfig" "REGISTRY=$registry:5000/e2e" ARCHITECTURES=amd64 >>"$GITHUB_ENV"
