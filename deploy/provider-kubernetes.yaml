# Optional: add-ons with `delivery: Provider` need it. A host that has v1.2.1 or later, under any name, can use that.
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: crossplane-contrib-provider-kubernetes
spec:
  package: xpkg.crossplane.io/crossplane-contrib/provider-kubernetes:v1.4.1
