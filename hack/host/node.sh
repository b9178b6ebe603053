# The host's node, with its network, DNS and volumes, and the machines that join a guest.

start_containerd() {
  mkdir -p cni
  cat >cni/pods.conflist <<JSON
{"cniVersion": "1.0.0", "name": "pods", "plugins": [{
  "type": "bridge", "bridge": "pods", "isDefaultGateway": true, "hairpinMode": true,
  "ipam": {"type": "host-local", "subnet": "$pod_cidr"}}]}
JSON
  # containerd has no setting for this flag.
  printf '#!/bin/sh\nexec crun --cgroup-manager=disabled "$@"\n' >crun-without-cgroups
  chmod +x crun-without-cgroups
  cat >containerd.toml <<TOML
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "$pause_image"
disable_apparmor = true
disable_cgroup = true
restrict_oom_score_adj = true
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "${CNI_DIR:-/usr/lib/cni}"
conf_dir = "$PWD/cni"
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
options = {BinaryName = "$PWD/crun-without-cgroups"}
TOML
  daemon "$(hostname)-containerd" containerd --config=containerd.toml
  await ctr version
}

kubelet_config() {
  cat <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
clusterDNS: [$node_ip]
clusterDomain: cluster.local
resolvConf: ""
maxPods: 250
# How long a changed Secret or ConfigMap takes to reach a pod's volume.
syncFrequency: 5s
# Cgroups are read-only here.
cgroupsPerQOS: false
enforceNodeAllocatable: []
featureGates: {KubeletInUserNamespace: true}
# The machine's disk, memory and swap aren't the host's to manage.
evictionHard: {memory.available: 1Mi}
failSwapOn: false
imageGCHighThresholdPercent: 100
localStorageCapacityIsolation: false
YAML
}

start_node() {
  start_containerd
  load_pause_image
  kubelet_config >kubelet.yaml
  daemon kubelet kubelet --config=kubelet.yaml --kubeconfig="$KUBECONFIG" --node-ip="$node_ip"
  # The conntrack settings are machine-wide; zero leaves each alone.
  daemon kube-proxy kube-proxy --kubeconfig="$KUBECONFIG" --cluster-cidr="$pod_cidr" --conntrack-max-per-core=0 \
    --conntrack-tcp-timeout-close-wait=0 --conntrack-tcp-timeout-established=0
  cat >Corefile <<COREFILE
. {
  bind $node_ip
  kubernetes cluster.local {
    kubeconfig $KUBECONFIG testhost
  }
}
COREFILE
  daemon coredns coredns -conf Corefile
  await kubectl wait --for=condition=Ready node/testhost
  drop_pod_resources
}

# Without cgroups, requests would do nothing but keep test clusters from sharing a small machine.
drop_pod_resources() {
  kubectl apply -f - <<YAML
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: drop-pod-resources}
spec:
  failurePolicy: Fail
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]
  mutations:
  - patchType: JSONPatch
    jsonPatch:
      expression: >
        object.spec.containers.transformList(i, c,
          JSONPatch{op: "add", path: "/spec/containers/" + string(i) + "/resources", value: {}})
  - patchType: JSONPatch
    jsonPatch:
      expression: >
        object.spec.?initContainers.orValue([]).transformList(i, c,
          JSONPatch{op: "add", path: "/spec/initContainers/" + string(i) + "/resources", value: {}})
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: drop-pod-resources}
spec: {policyName: drop-pod-resources}
YAML
}

# There is no provisioner, so the default class has a stock of folders, each used once.
stock_volumes() {
  local available folder
  available=$(kubectl get persistentvolumes --no-headers --ignore-not-found | grep -c Available || true)
  {
    cat <<YAML
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: local, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
YAML
    mkdir -p "$state/volumes"
    for (( ; available < 120; available++)); do
      folder=$state/volumes/$RANDOM-$RANDOM
      mkdir "$folder"
      cat <<YAML
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local-${folder##*/}}
spec:
  storageClassName: local
  accessModes: [ReadWriteOnce]
  capacity: {storage: 100Gi}
  local: {path: $folder}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [testhost]}]}]
YAML
    done
  } | kubectl apply --server-side -f - >/dev/null
}

# The machine is given no image, so whatever the guest schedules on it never starts.
boot_machine() { # NAME BOOTSTRAP-KUBECONFIG [KUBELET-FLAG...]
  local name=$1 bootstrap=$2
  shift 2
  isolate_machine "$name"
  cd /var/lib || exit
  start_containerd
  kubelet_config >kubelet.yaml
  unset KUBECONFIG
  exec kubelet --config=kubelet.yaml --bootstrap-kubeconfig="$bootstrap" --kubeconfig=kubelet.kubeconfig "$@"
}
