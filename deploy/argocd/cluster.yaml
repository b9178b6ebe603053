# Registers the ManagedCluster team-a/demo with Argo CD. Copy it for each cluster, and change the names.
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata: {name: team-a-demo, namespace: argocd}
spec:
  providerConfigRef: {kind: ProviderConfig, name: host}
  references:
  - patchesFrom: {apiVersion: v1, kind: Secret, namespace: team-a, name: demo-kubeconfig, fieldPath: data.server}
    toFieldPath: data.server
  - patchesFrom: {apiVersion: v1, kind: Secret, namespace: team-a, name: demo-kubeconfig, fieldPath: data.config}
    toFieldPath: data.config
  - patchesFrom: {apiVersion: v1, kind: Secret, namespace: team-a, name: demo-kubeconfig, fieldPath: data.name}
    toFieldPath: data.name
  forProvider:
    manifest:
      apiVersion: v1
      kind: Secret
      metadata:
        name: team-a-demo
        namespace: argocd
        labels: {argocd.argoproj.io/secret-type: cluster}
