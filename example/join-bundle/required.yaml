# Manifests that must stay out of Git.
apiVersion: v1
kind: Secret
metadata:
  name: edge-manifests
  namespace: team-a
data:
  # apiVersion: v1
  # kind: Secret
  # metadata: {name: payments, namespace: shop}
  # stringData: {API_KEY: change-me}
  payments.yaml: YXBpVmVyc2lvbjogdjEKa2luZDogU2VjcmV0Cm1ldGFkYXRhOiB7bmFtZTogcGF5bWVudHMsIG5hbWVzcGFjZTogc2hvcH0Kc3RyaW5nRGF0YToge0FQSV9LRVk6IGNoYW5nZS1tZX0K
