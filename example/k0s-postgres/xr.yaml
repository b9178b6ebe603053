# Two control-plane replicas on a PostgreSQL server, through kine. The database
# outlives this ManagedCluster; to use it again later, keep the keys too by
# setting pki.secretName.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: postgres
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  controlPlane:
    replicas: 2
  datastore:
    kine:
      dataSourceSecretRef:
        name: postgres-credentials
        key: uri
