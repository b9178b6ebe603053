# Cortex as one pod on Azure Blob Storage, with rules and alerts. It scrapes
# nothing: your own Prometheus writes to status.cortex.remoteWriteURL.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: on-azure
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  addons:
    cortex:
      scrape: false
      storage:
        azure:
          account: teama
          container: metrics
          secretName: metrics-azure
      components:
        all:
          storage:
            size: 5Gi
        ruler: {}
        alertmanager: {}
