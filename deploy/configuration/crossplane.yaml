apiVersion: meta.pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: configuration-managed-cluster
  annotations:
    meta.crossplane.io/source: github.com/function-managed-cluster/function-managed-cluster
    meta.crossplane.io/license: Apache-2.0
    meta.crossplane.io/description: The ManagedCluster API, and a Composition with safe defaults.
spec:
  crossplane:
    # Crossplane before v2.4 deletes a claim that a StatefulSet has created, before the function can adopt it.
    version: ">=v2.4.0-0"
  dependsOn:
  # `make xpkg` fills in the registry and the version. The range ends at the next major
  # version or, before v1, at the next minor: a later function may need a later XRD.
  - apiVersion: pkg.crossplane.io/v1
    kind: Function
    package: REGISTRY/function-managed-cluster
    version: "^VERSION"
