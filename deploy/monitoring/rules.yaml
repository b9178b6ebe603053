apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: function-managed-cluster
  namespace: crossplane-system
spec:
  groups:
  - name: function-managed-cluster
    rules:
    # Each replica of the function knows only what it last saw itself. For each cluster, these rules keep
    # the metrics of the replica that saw it last.
    - record: instance:managedcluster_last_seen:newest
      expr: topk by (namespace, name) (1, managedcluster_last_seen_timestamp_seconds)
    - record: cluster:managedcluster_info:last
      expr: max by (namespace, name, distribution, version) (managedcluster_info and on (namespace, name, instance) instance:managedcluster_last_seen:newest)
    - record: cluster:managedcluster_ready:last
      expr: max by (namespace, name, reason) (managedcluster_ready and on (namespace, name, instance) instance:managedcluster_last_seen:newest)
    - record: cluster:managedcluster_condition:last
      expr: max by (namespace, name, type, reason) (managedcluster_condition and on (namespace, name, instance) instance:managedcluster_last_seen:newest)
    - record: cluster:managedcluster_rollout_pending:last
      expr: max by (namespace, name) (managedcluster_rollout_pending and on (namespace, name, instance) instance:managedcluster_last_seen:newest)
    - record: cluster:managedcluster_certificates_expiry_timestamp_seconds:last
      expr: max by (namespace, name) (managedcluster_certificates_expiry_timestamp_seconds and on (namespace, name, instance) instance:managedcluster_last_seen:newest)
    - record: cluster:managedcluster_next_version_timestamp_seconds:last
      expr: max by (namespace, name, version, skipped) (managedcluster_next_version_timestamp_seconds and on (namespace, name, instance) instance:managedcluster_last_seen:newest)
    - record: cluster:managedcluster_last_backup_timestamp_seconds:last
      expr: max by (namespace, name) (managedcluster_last_backup_timestamp_seconds and on (namespace, name, instance) instance:managedcluster_last_seen:newest)

    # The alert drops the label reason. Otherwise each change of reason would restart the 15 minutes, and the alert might never fire.
    - alert: ManagedClusterNotReady
      expr: max by (namespace, name) (cluster:managedcluster_ready:last{reason!="Hibernated"}) == 0
      for: 15m
      labels: {severity: critical}
      annotations:
        summary: "{{ $labels.namespace }}/{{ $labels.name }} is not ready. Its conditions say why."
    # Certificates are renewed with 122 days left, so one with 30 days left has missed its renewal.
    - alert: ManagedClusterCertificatesNotRenewed
      expr: cluster:managedcluster_certificates_expiry_timestamp_seconds:last - time() < 30 * 86400
      for: 15m
      labels: {severity: critical}
      annotations:
        summary: "A certificate of {{ $labels.namespace }}/{{ $labels.name }} expires within 30 days. Its conditions say why it was not renewed."
    - alert: ManagedClusterNotBackedUp
      expr: max by (namespace, name) (cluster:managedcluster_condition:last{type="BackedUp", reason=~"BackupFailed|BackupOverdue|BackupBehind"}) == 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: "The backups of {{ $labels.namespace }}/{{ $labels.name }} are failing, overdue or behind."
    - alert: ManagedClusterNotProtected
      expr: max by (namespace, name) (cluster:managedcluster_condition:last{reason="PoliciesMissing"}) == 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: "{{ $labels.namespace }}/{{ $labels.name }} has deletionProtection, and the host lacks the policies that enforce it."
    - alert: ManagedClusterRolloutPending
      expr: cluster:managedcluster_rollout_pending:last == 1
      for: 14d
      labels: {severity: info}
      annotations:
        summary: "{{ $labels.namespace }}/{{ $labels.name }} has run the pods of an earlier release for two weeks."
    - alert: ManagedClusterFunctionDown
      expr: absent(up{job="function-managed-cluster"} == 1)
      for: 10m
      labels: {severity: critical}
      annotations:
        summary: "No replica of the function answers, so no cluster is healed, renewed or watched."
    # If Crossplane fails before it calls the function, as it does after a CRD is removed, the function
    # cannot tell that cluster from a deleted one. So this alert goes by Crossplane's own metric.
    - alert: ManagedClustersNotReconciled
      expr: sum(increase(controller_runtime_reconcile_errors_total{controller="composite/managedclusters.managedcluster.fn.crossplane.io"}[5m])) > 0
      for: 30m
      labels: {severity: critical}
      annotations:
        summary: "Crossplane keeps failing on a ManagedCluster, which is neither healed nor renewed. Look for SYNCED False in kubectl get managedclusters -A."
    - alert: ManagedClustersUntracked
      expr: increase(managedcluster_untracked_calls_total[30m]) > 0
      for: 15m
      labels: {severity: warning}
      annotations:
        summary: "The function composes more clusters than it keeps metrics for."
