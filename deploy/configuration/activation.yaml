# Activates the managed resource that the function composes, for a host that activates none by default.
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: managed-cluster
spec:
  activate:
  - objects.kubernetes.m.crossplane.io
