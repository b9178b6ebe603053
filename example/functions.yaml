# For `crossplane composition render`, with the function already serving:
#   go run . --insecure --address 127.0.0.1:9443
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-managed-cluster
  annotations:
    render.crossplane.io/runtime: Development
spec:
  # The Development runtime pulls nothing.
  package: registry.example.com/function-managed-cluster:v0.1.0
