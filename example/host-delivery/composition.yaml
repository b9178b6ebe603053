apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: managedcluster-on-dedicated-nodes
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
        # Each of these two settings gives the tenant root on host nodes.
        allowAgents: true
        allowHostAddons: true
