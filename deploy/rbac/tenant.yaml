# Roles for tenants. Bind one in a namespace, or rely on the built-in view, edit and
# admin roles, which aggregate these rules. Only function-managed-cluster:edit can read Secrets.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-managed-cluster:view
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
- apiGroups: [managedcluster.fn.crossplane.io]
  resources: [managedclusters]
  verbs: [get, list, watch]
- apiGroups: [""]
  resources: [events, pods]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-managed-cluster:edit
  labels:
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
- apiGroups: [managedcluster.fn.crossplane.io]
  resources: [managedclusters]
  verbs: [get, list, watch, create, update, patch, delete, deletecollection]
- apiGroups: [""]
  resources: [events, pods]
  verbs: [get, list, watch]
# Tenants need their pods' logs, the kubeconfig and the join token. A ClusterRole cannot list those Secrets by name.
# Whoever writes a ManagedCluster can already have its pods mount any Secret of the namespace.
- apiGroups: [""]
  resources: [pods/log, secrets]
  verbs: [get]
# A preview against a running cluster reads the objects that its ManagedCluster names. A tenant may get them
# by name, and may not list them. The built-in role view can read nearly all of these kinds.
- apiGroups: [""]
  resources: [configmaps, persistentvolumeclaims, serviceaccounts, services]
  verbs: [get]
- apiGroups: [apps]
  resources: [daemonsets, deployments, statefulsets]
  verbs: [get]
- apiGroups: [batch]
  resources: [cronjobs, jobs]
  verbs: [get]
- apiGroups: [networking.k8s.io]
  resources: [ingresses, networkpolicies]
  verbs: [get]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [get]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [rolebindings, roles]
  verbs: [get]
- apiGroups: [gateway.networking.k8s.io]
  resources: [tlsroutes]
  verbs: [get]
- apiGroups: [kubernetes.m.crossplane.io]
  resources: [objects, providerconfigs]
  verbs: [get]
# Of a machine pool, a preview also lists the Machines. A provider's own objects have the platform's settings, and are left out.
- apiGroups: [cluster.x-k8s.io]
  resources: [clusters, machinedeployments, machinehealthchecks, machines, machinesets]
  verbs: [get, list]
- apiGroups: [controlplane.cluster.x-k8s.io]
  resources: [managedclustercontrolplanes]
  verbs: [get]
