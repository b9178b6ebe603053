apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: managed-cluster
spec:
  compositeTypeRef:
    apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    kind: ManagedCluster
  mode: Pipeline
  pipeline:
  - step: compose-cluster
    functionRef:
      # In the package, this is the name that Crossplane gives the function as a dependency.
      name: function-managed-cluster
    input:
      apiVersion: managedcluster.fn.crossplane.io/v1beta1
      kind: Input
      policy:
        # Each of these two gives a tenant root on host nodes.
        allowAgents: false
        allowHostAddons: false
        podSecurity: baseline
