# A host that activates no managed resource by default still gets the one that we compose.
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: managed-cluster
spec:
  activate:
  - objects.kubernetes.m.crossplane.io
