# Only add-ons with `delivery: Provider` need this provider. Skip this file if the host already has
# provider-kubernetes v1.2.1 or later, under any name.
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: crossplane-contrib-provider-kubernetes
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-kubernetes:v1.4.1
