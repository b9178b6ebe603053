# The host's node, with its network, DNS and volumes.

cni_programs=${CNI_DIR:-/usr/lib/cni}

pod_network() { # CIDR
  cat <<JSON
{"cniVersion": "1.0.0", "name": "pods", "plugins": [{
  "type": "bridge", "bridge": "pods", "isDefaultGateway": true, "hairpinMode": true,
  "ipam": {"type": "host-local", "subnet": "$1"}}]}
JSON
}

# The part of containerd's config that sends every pull to the host's registry.
registry_mirror() {
  cat <<TOML
[plugins."io.containerd.grpc.v1.cri".registry.mirrors."*"]
endpoint = ["http://$node_ip:5000"]
TOML
}

start_containerd() { # PAUSE-IMAGE CNI-PROGRAMS CNI-CONFIGS [MORE-CONFIG]
  # containerd has no setting that passes this flag to crun, so a wrapper adds it.
  printf '#!/bin/sh\nexec crun --cgroup-manager=disabled "$@"\n' >crun-without-cgroups
  chmod +x crun-without-cgroups
  cat >containerd.toml <<TOML
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "$1"
disable_apparmor = true
disable_cgroup = true
restrict_oom_score_adj = true
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "$2"
conf_dir = "$3"
[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"
options = {BinaryName = "$PWD/crun-without-cgroups"}
${4:-}
TOML
  daemon "$(hostname)-containerd" containerd --config=containerd.toml
  await ctr version
}

# Prints the config that all of the host's kubelets share, emulated or not. Their timing is left stock, so that
# the tests wait for a mounted Secret or ConfigMap as long as a user would.
host_kubelet_config() {
  cat <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
clusterDNS: [$node_ip]
clusterDomain: cluster.local
resolvConf: ""
maxPods: 250
YAML
}

# Prints the config that a kubelet needs to share the real machine's kernel.
shared_kernel_config() {
  cat <<YAML
# Cgroups are read-only here.
cgroupsPerQOS: false
failCgroupV1: false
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
  mkdir cni
  pod_network "$pod_cidr" >cni/pods.conflist
  start_containerd "$pause_image" "$cni_programs" "$PWD/cni"
  load_pause_image
  { host_kubelet_config && shared_kernel_config; } >kubelet.yaml
  daemon kubelet kubelet --config=kubelet.yaml --kubeconfig="$KUBECONFIG" --node-ip="$node_ip"
  # The conntrack settings are machine-wide; zero leaves each alone.
  daemon kube-proxy kube-proxy --kubeconfig="$KUBECONFIG" --cluster-cidr="$all_pods_cidr" --conntrack-max-per-core=0 \
    --conntrack-tcp-timeout-close-wait=0 --conntrack-tcp-timeout-established=0
  cat >Corefile <<COREFILE
. {
  bind $node_ip
  kubernetes cluster.local {
    kubeconfig $KUBECONFIG testhost
  }
}
# Every name under .test leads to the host, as a wildcard record leads to a proxy.
test {
  bind $node_ip
  template IN A {
    answer "{{ .Name }} 60 IN A $node_ip"
  }
  template IN AAAA {
    rcode NOERROR
  }
}
COREFILE
  daemon coredns coredns -conf Corefile
  await kubectl wait --for=condition=Ready node/testhost
  drop_pod_resources
  emulate_privileged_pods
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

# A privileged pod would be root on the real machine. So it is scheduled on an emulated node, or waits for one.
emulate_privileged_pods() {
  kubectl apply -f - <<YAML
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata: {name: emulate-privileged-pods}
spec:
  failurePolicy: Fail
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]
  matchConditions:
  - name: privileged
    expression: >
      object.spec.containers.exists(c, c.?securityContext.?privileged.orValue(false)) ||
      object.spec.?initContainers.orValue([]).exists(c, c.?securityContext.?privileged.orValue(false))
  mutations:
  - patchType: JSONPatch
    jsonPatch:
      expression: >
        [JSONPatch{op: "add", path: "/spec/nodeSelector", value: {"$emulated_label": "true"}},
         JSONPatch{op: "add", path: "/spec/tolerations/-", value: {"key": "$emulated_label", "operator": "Exists"}}]
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata: {name: emulate-privileged-pods}
spec: {policyName: emulate-privileged-pods}
YAML
}

local_volume() { # NAME FOLDER NODE
  cat <<YAML
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: $1}
spec:
  storageClassName: local
  accessModes: [ReadWriteOnce]
  capacity: {storage: 100Gi}
  local: {path: $2}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [$3]}]}]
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
      local_volume "local-${folder##*/}" "$folder" testhost
    done
  } | kubectl apply --server-side -f - >/dev/null
}
