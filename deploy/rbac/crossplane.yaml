# The permissions that Crossplane needs to compose a ManagedCluster. They are installed separately,
# because a Crossplane package cannot contain a ClusterRole.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-managed-cluster:aggregate-to-crossplane
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
# The kinds that the function composes.
- apiGroups: [""]
  resources: [configmaps, persistentvolumeclaims, secrets, serviceaccounts, services]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [apps]
  resources: [daemonsets, deployments, statefulsets]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [batch]
  resources: [cronjobs, jobs]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [networking.k8s.io]
  resources: [ingresses, networkpolicies]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [gateway.networking.k8s.io]
  resources: [tlsroutes]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [rolebindings, roles]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [kubernetes.m.crossplane.io]
  resources: [objects, providerconfigs]
  verbs: [get, list, watch, create, update, patch, delete]
# The function reads Nodes for a NodePort cluster's address, and StorageClasses to learn whether a volume can grow.
- apiGroups: [""]
  resources: [nodes]
  verbs: [get, list, watch]
- apiGroups: [storage.k8s.io]
  resources: [storageclasses]
  verbs: [get, list, watch]
# The function reads these while a workload lacks pods or stays unready, to name the cause. It also reads
# the Namespace to make it an owner of the keys of a cluster whose datastore is external.
- apiGroups: [""]
  resources: [limitranges, namespaces, pods, resourcequotas]
  verbs: [get, list, watch]
# The function reads these to report when the admission policies in this folder are missing.
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingadmissionpolicies, validatingadmissionpolicybindings]
  verbs: [get, list, watch]
# Crossplane can grant only what it holds. A composed Role gives these to Flatcar's operator.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [get, create, update]
- apiGroups: [""]
  resources: [events]
  verbs: [create, watch]
