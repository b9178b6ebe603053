module tools/cluster-api-provider-aws

go 1.27.3

// Only the CRDs in this module are used; nothing is built from it.
require sigs.k8s.io/cluster-api-provider-aws/v2 v2.13.0
