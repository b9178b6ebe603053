apiVersion: meta.pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-managed-cluster
  annotations:
    meta.crossplane.io/source: github.com/function-managed-cluster/function-managed-cluster
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: Composes an upstream, k0s or k3s cluster whose control plane runs as pods.
spec:
  capabilities:
  - composition
  crossplane:
    # Earlier releases delete a claim that a StatefulSet has made before it is adopted.
    version: ">=v2.4.0-0"
