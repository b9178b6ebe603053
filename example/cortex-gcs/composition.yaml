apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: managedcluster-with-pod-identity
spec:
  compositeTypeRef:
    apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    kind: ManagedCluster
  mode: Pipeline
  pipeline:
  - step: compose-cluster
    functionRef:
      name: function-managed-cluster
    input:
      apiVersion: managedcluster.fn.crossplane.io/v1beta1
      kind: Input
      policy:
        # A tenant's pods may then use the host node's cloud identity.
        allowPodIdentity: true
