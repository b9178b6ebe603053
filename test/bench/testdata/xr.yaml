# The benchmarks add pools and manifests.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: full
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  controlPlane:
    replicas: 3
  datastore:
    etcd:
      members: 3
    backup:
      claimName: snapshots
  join: {}
  addons:
    flatcarUpdates: {}
    aperture:
      config:
        etcd:
          endpoints: [http://etcd.aperture-controller.svc:2379]
        prometheus:
          address: http://prometheus.aperture-controller.svc:80
    cortex: {}
