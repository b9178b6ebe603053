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
# Crossplane matches this ImageConfig against the image's name after the rewrite above.
apiVersion: pkg.crossplane.io/v1beta1
kind: ImageConfig
metadata: {name: managed-cluster-credentials}
spec:
  matchImages: [{prefix: "registry.example.com/acme/"}]
  registry:
    authentication:
      pullSecretRef: {name: private-registry}
