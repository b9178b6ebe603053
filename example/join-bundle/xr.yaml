# A cluster for machines outside the host, which join with the command in the
# Secret edge-join. The helper in the control plane's pods applies its manifests
# and its add-on, so the host needs no provider.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: edge
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  datastore:
    kine: {}
  endpoint:
    type: LoadBalancer
    address: edge.example.com
  join:
    tokenLifetime: 24h
    nodeLabels:
      x-kubernetes.io/distribution: flatcar
  manifests:
  - apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      namespace: shop
    spec:
      replicas: 2
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - name: web
            image: docker.io/library/nginx:1.29
            envFrom:
            - secretRef: {name: payments}
  manifestsFrom:
  - secretName: edge-manifests
  addons:
    flatcarUpdates:
      delivery: Bundle
