module tools/provider-kubernetes

go 1.27.3

// Only the CRDs in this module are used; nothing is built from it.
require github.com/crossplane-contrib/provider-kubernetes v1.4.1
