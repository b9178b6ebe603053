# Three control-plane replicas on three etcd members: the cluster survives the
# loss of any one host node.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: ha
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  labels:
    example.com/cost-center: payments
  controlPlane:
    replicas: 3
    resources:
      requests: {cpu: 500m, memory: 1Gi}
      limits: {memory: 2Gi}
    podTemplate:
      spec:
        tolerations:
        - {key: example.com/control-planes, operator: Exists, effect: NoSchedule}
  datastore:
    etcd:
      members: 3
      storage:
        size: 8Gi
    backup:
      schedule: "0 */6 * * *"
      keep: 28
      claimName: snapshots
