apiVersion: kind.x-k8s.io/v1alpha4
kind: Cluster
networking:
  serviceSubnet: 10.96.0.0/16 # The registry has a fixed address in it.
containerdConfigPatches:
- |-
  [plugins."io.containerd.grpc.v1.cri".registry]
    config_path = "/etc/containerd/certs.d"
nodes:
- role: control-plane
  # With Docker Desktop, the laptop reaches the node only through published ports. Kubernetes
  # allocates node ports below 30086 last, so these two are free.
  extraPortMappings:
  - {listenAddress: 127.0.0.1, hostPort: 30060, containerPort: 30060} # the API of example/laptop
  - {listenAddress: 127.0.0.1, hostPort: 30050, containerPort: 30050} # the registry
