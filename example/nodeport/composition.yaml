apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: managedcluster-on-edge-nodes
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
      addressNodeSelector:
        example.com/edge: "true"
