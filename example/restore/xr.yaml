# A new cluster from the newest snapshot that ../sqlite-backup left on the claim.
# Its keys come from the snapshot, so the control plane starts only after a Job has restored it.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: restored
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  datastore:
    kine: {}
    restore:
      claimName: snapshots
      snapshot: latest
