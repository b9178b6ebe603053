# Installs the packages from a registry of your own that asks for a password. Change the two prefixes,
# and make the Secret in Crossplane's namespace. A package's own packagePullSecrets would not reach
# the Function, which the Configuration installs.
apiVersion: pkg.crossplane.io/v1beta1
kind: ImageConfig
metadata: {name: managed-cluster-mirror}
spec:
  matchImages: [{prefix: "ghcr.io/acme/"}]
  rewriteImage: {prefix: "registry.example.com/acme/"}
---
# This one is matched against the name after the rewrite.
apiVersion: pkg.crossplane.io/v1beta1
kind: ImageConfig
metadata: {name: managed-cluster-credentials}
spec:
  matchImages: [{prefix: "registry.example.com/acme/"}]
  registry:
    authentication:
      pullSecretRef: {name: private-registry}
