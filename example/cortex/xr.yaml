# Cortex as one pod on a volume, and a Prometheus agent that sends it the
# guest's metrics. status.cortex has the URLs.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: monitored
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  addons:
    cortex: {}
