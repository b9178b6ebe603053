# A spec that contradicts what the platform enforces. status.warnings names the fields that were overridden.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: demo
  namespace: team-a
spec:
  distribution: kubernetes
  version: v1.34.3
  controlPlane:
    config:
      apiServer:
        extraArgs: {profiling: "true", event-ttl: 30m}
  addons:
    monitoring: {enabled: false}
