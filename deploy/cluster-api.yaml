# What machine pools need on the host, besides Cluster API v1.13 or later and an infrastructure provider.
# Apply it after those. See docs/platform/machines.md.

# Cluster API asks a Cluster's control-plane object whether workers may join, and deletes that object with
# the Cluster. This kind gives the answer and holds nothing. The function creates one only once the real
# control plane is ready, so the defaults below are its whole status. The kind is in the group of all
# control-plane providers, because Cluster API and the infrastructure providers may read that group already.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: managedclustercontrolplanes.controlplane.cluster.x-k8s.io
  labels:
    cluster.x-k8s.io/v1beta2: v1alpha1
spec:
  group: controlplane.cluster.x-k8s.io
  names: {kind: ManagedClusterControlPlane, plural: managedclustercontrolplanes}
  scope: Namespaced
  versions:
  - name: v1alpha1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        description: Stands for a ManagedCluster's control plane in Cluster API. Deleting it deletes nothing else.
        type: object
        properties:
          status:
            type: object
            default: {}
            properties:
              externalManagedControlPlane:
                description: Without this, Cluster API would remove machines without draining them.
                type: boolean
                default: true
              initialization:
                type: object
                default: {}
                properties:
                  controlPlaneInitialized: {type: boolean, default: true}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-managed-cluster:machines:aggregate-to-crossplane
  labels:
    rbac.crossplane.io/aggregate-to-crossplane: "true"
rules:
- apiGroups: [cluster.x-k8s.io]
  resources: [clusters, machinedeployments, machinehealthchecks]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [cluster.x-k8s.io]
  resources: [machines, machinesets]
  verbs: [get, list, watch]
# Crossplane can grant only what it holds. The cluster autoscaler needs these if it runs as a companion.
- apiGroups: [cluster.x-k8s.io]
  resources: [machinepools]
  verbs: [list, watch]
- apiGroups: [cluster.x-k8s.io]
  resources: [machinedeployments/scale]
  verbs: [get, patch]
- apiGroups: [cluster.x-k8s.io]
  resources: [machines]
  verbs: [update]
- apiGroups: [controlplane.cluster.x-k8s.io]
  resources: [managedclustercontrolplanes]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [bootstrap.cluster.x-k8s.io]
  resources: [kubeadmconfigtemplates]
  verbs: [get, list, watch, create, update, patch, delete]
# Nearly every provider uses this group. Add any other that your Input names.
- apiGroups: [infrastructure.cluster.x-k8s.io]
  resources: ["*"]
  verbs: [get, list, watch, create, update, patch, delete]
---
# A provider can't delete a machine once its cluster object, such as an AWSCluster, has gone. Cluster API
# deletes in the right order, but a foreground deletion and the deletion of a namespace take everything at
# once. Both try again until this policy lets them.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: function-managed-cluster-delete-machines-first
spec:
  paramKind: {apiVersion: cluster.x-k8s.io/v1beta2, kind: Machine}
  matchConstraints:
    objectSelector:
      matchLabels: {managedcluster.fn.crossplane.io/role: machine-infrastructure}
    resourceRules:
    - {apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], scope: Namespaced, operations: [DELETE]}
  validations:
  - expression: params.spec.clusterName != oldObject.metadata.name
    reason: Forbidden
    message: the cluster still has machines, which the provider could not delete without this object
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: function-managed-cluster-delete-machines-first
spec:
  policyName: function-managed-cluster-delete-machines-first
  validationActions: [Deny]
  paramRef:
    selector: {}
    parameterNotFoundAction: Allow
