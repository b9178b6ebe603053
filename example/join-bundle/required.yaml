# Manifests that must stay out of Git.
apiVersion: v1
kind: Secret
metadata:
  name: edge-manifests
  namespace: team-a
stringData:
  payments.yaml: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: payments
      namespace: shop
    stringData:
      API_KEY: change-me
