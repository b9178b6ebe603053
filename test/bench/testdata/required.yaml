apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: snapshots}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 10Gi}}
