apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: managedcluster-by-the-rules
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
      enforced:
        distribution: kubernetes
        deletionProtection: true
        controlPlane:
          args: [--profiling=false]
        addons:
          monitoring: {namespace: monitoring}
        manifests:
        - {apiVersion: v1, kind: Namespace, metadata: {name: security}}
      policy:
        limits: {controlPlaneReplicas: 3, storage: 20Gi}
