module tools/gateway-api

go 1.27.3

// Only the CRDs in this module are used; nothing is built from it.
require sigs.k8s.io/gateway-api v1.5.1
