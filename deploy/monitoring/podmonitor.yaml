# For the Prometheus Operator. The function's Service has no port for metrics, so its pods are scraped.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: function-managed-cluster
  namespace: crossplane-system
spec:
  # Crossplane names the Function after its registry path, so this selects every function's pods. The relabeling keeps ours.
  selector:
    matchExpressions:
    - {key: pkg.crossplane.io/function, operator: Exists}
  podMetricsEndpoints:
  - port: metrics
    # A metric's namespace label is the ManagedCluster's, and Prometheus must not replace it with the function's.
    honorLabels: true
    relabelings:
    - action: keep
      sourceLabels: [__meta_kubernetes_pod_label_pkg_crossplane_io_function]
      regex: .*function-managed-cluster
    - {targetLabel: job, replacement: function-managed-cluster}
---
# Crossplane's pod has this port only if its Helm chart has metrics.enabled set.
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: function-managed-cluster-crossplane
  namespace: crossplane-system
spec:
  selector:
    matchLabels: {app: crossplane}
  podMetricsEndpoints:
  - port: metrics
    # The platform may scrape Crossplane already, so only the series that an alert needs is kept.
    metricRelabelings:
    - action: keep
      sourceLabels: [__name__, controller]
      regex: controller_runtime_reconcile_errors_total;composite/managedclusters\.managedcluster\.fn\.crossplane\.io
