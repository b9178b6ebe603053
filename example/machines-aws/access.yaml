# What cluster-api-provider-aws needs on the host, besides its own installation.

# The provider names and tags what it creates by the cluster's name alone. Two clusters of one name in one
# AWS account would share security groups, and deleting one would delete the other's load balancers.
# So give each namespace an account, an identity and a Composition of its own.
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSClusterRoleIdentity
metadata:
  name: team-a
spec:
  allowedNamespaces:
    list: [team-a]
  roleARN: arn:aws:iam::123456789012:role/cluster-api
  sourceIdentityRef: {kind: AWSClusterControllerIdentity, name: default}
