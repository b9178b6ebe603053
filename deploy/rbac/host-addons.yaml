# Roles for add-ons with `delivery: Host`. They grant nothing until the platform team
# binds one to an add-on's service account with a ClusterRoleBinding: a namespaced
# composite can compose nothing that is cluster-wide.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-managed-cluster:flatcar-update-agent
rules:
- apiGroups: [""]
  resources: [nodes]
  verbs: [get, list, watch, update]
- apiGroups: [""]
  resources: [pods]
  verbs: [get, list, delete]
- apiGroups: [""]
  resources: [pods/eviction]
  verbs: [create]
- apiGroups: [apps]
  resources: [daemonsets]
  verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-managed-cluster:flatcar-update-operator
rules:
- apiGroups: [""]
  resources: [nodes]
  verbs: [get, list, watch, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-managed-cluster:aperture-agent
rules:
- apiGroups: [""]
  resources: [componentstatuses, endpoints, events, namespaces, nodes, pods, services]
  verbs: [get, list, watch]
# Upstream's role also has nodes/proxy, which would let the agent run commands in any pod.
- apiGroups: [""]
  resources: [nodes/metrics, nodes/spec, nodes/stats]
  verbs: [get]
- nonResourceURLs: [/healthz, /metrics, /version]
  verbs: [get]
