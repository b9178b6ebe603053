# Lets provider-kubernetes copy kubeconfigs into Argo CD's namespace. Apply it once; see docs/tenants/gitops.md.
# Only Objects in this namespace can use this ProviderConfig, so no tenant can.
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata: {name: host, namespace: argocd}
spec:
  credentials: {source: InjectedIdentity} # Crossplane lets every provider manage the host's Secrets
