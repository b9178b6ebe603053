# Two control-plane replicas on a PostgreSQL server, through kine. The database
# and the cluster's keys outlive this ManagedCluster, so one that is created again
# with the same name and namespace can use the data.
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
