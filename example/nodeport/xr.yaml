# A cluster that is reached through the host's nodes. The control plane waits
# for the ports that the host allocates (observed.yaml) and for a node's address
# (required.yaml).
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: nodeport
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  datastore:
    kine: {}
  endpoint:
    type: NodePort
