# A cluster on an etcd that you run. k0s clusters can share one, each under its
# own prefix.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: shared
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  controlPlane:
    replicas: 2
  datastore:
    etcd:
      external:
        endpoints:
        - https://etcd-0.example.com:2379
        - https://etcd-1.example.com:2379
        - https://etcd-2.example.com:2379
        secretName: etcd-client
        prefix: team-a-shared
