apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: managedcluster-with-agents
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
        # An agent pod is root on its host node. Allow agents only for tenants
        # whom you would give a privileged pod.
        allowAgents: true
