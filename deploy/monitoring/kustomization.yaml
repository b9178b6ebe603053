apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: crossplane-system
resources: [podmonitor.yaml, rules.yaml]
# Grafana's sidecar loads a ConfigMap with this label.
configMapGenerator:
- name: function-managed-cluster-dashboard
  files: [managed-clusters.json=dashboard.json]
  options:
    disableNameSuffixHash: true
    labels: {grafana_dashboard: "1"}
