# The smallest cluster: one pod and one volume. A nightly snapshot, with the keys,
# goes to the PersistentVolumeClaim "snapshots", which you create.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: small
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  datastore:
    kine:
      storage:
        size: 2Gi
    backup:
      schedule: "0 3 * * *"
      keep: 7
      claimName: snapshots
