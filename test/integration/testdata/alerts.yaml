# For `promtool test rules`, against deploy/monitoring/rules.yaml.
rule_files: [rules.yaml]
tests:
- name: a cluster that goes from one reason to another is reported, and one that sleeps is not
  interval: 1m
  input_series:
  - {series: 'up{job="function-managed-cluster"}', values: 1+0x60}
  - {series: 'managedcluster_last_seen_timestamp_seconds{namespace="a", name="flapping", instance="one"}', values: 0+60x60}
  - {series: 'managedcluster_last_seen_timestamp_seconds{namespace="a", name="asleep", instance="one"}', values: 0+60x60}
  - {series: 'managedcluster_ready{namespace="a", name="flapping", instance="one", reason="Starting"}', values: 0+0x9 stale}
  - {series: 'managedcluster_ready{namespace="a", name="flapping", instance="one", reason="Unschedulable"}', values: _x10 0+0x50}
  - {series: 'managedcluster_ready{namespace="a", name="asleep", instance="one", reason="Hibernated"}', values: 0+0x60}
  promql_expr_test:
  - expr: count by (alertname, name) (ALERTS{alertstate="firing"})
    eval_time: 14m
    exp_samples: []
  - expr: count by (alertname, name) (ALERTS{alertstate="firing"})
    eval_time: 17m
    exp_samples:
    - {labels: '{alertname="ManagedClusterNotReady", name="flapping"}', value: 1}

- name: the replica that saw a cluster last speaks for it
  interval: 1m
  input_series:
  - {series: 'up{job="function-managed-cluster"}', values: 1+0x60}
  - {series: 'managedcluster_last_seen_timestamp_seconds{namespace="a", name="mended", instance="one"}', values: 0+0x60}
  - {series: 'managedcluster_last_seen_timestamp_seconds{namespace="a", name="mended", instance="two"}', values: 1+60x60}
  - {series: 'managedcluster_ready{namespace="a", name="mended", instance="one", reason="Starting"}', values: 0+0x60}
  - {series: 'managedcluster_ready{namespace="a", name="mended", instance="two", reason="Available"}', values: 1+0x60}
  promql_expr_test:
  - expr: count by (alertname, name) (ALERTS{alertstate="firing"})
    eval_time: 30m
    exp_samples: []

- name: certificates, backups and protection
  interval: 1m
  input_series:
  - {series: 'up{job="function-managed-cluster"}', values: 1+0x60}
  - {series: 'managedcluster_last_seen_timestamp_seconds{namespace="a", name="neglected", instance="one"}', values: 0+60x60}
  - {series: 'managedcluster_last_seen_timestamp_seconds{namespace="a", name="kept", instance="one"}', values: 0+60x60}
  - {series: 'managedcluster_certificates_expiry_timestamp_seconds{namespace="a", name="neglected", instance="one"}', values: 2500000+0x60}
  - {series: 'managedcluster_certificates_expiry_timestamp_seconds{namespace="a", name="kept", instance="one"}', values: 9000000+0x60}
  - {series: 'managedcluster_condition{namespace="a", name="neglected", instance="one", type="BackedUp", reason="BackupOverdue"}', values: 0+0x60}
  - {series: 'managedcluster_condition{namespace="a", name="kept", instance="one", type="BackedUp", reason="NoBackupYet"}', values: 0+0x60}
  - {series: 'managedcluster_condition{namespace="a", name="neglected", instance="one", type="DeletionProtected", reason="PoliciesMissing"}', values: 0+0x60}
  - {series: 'managedcluster_condition{namespace="a", name="kept", instance="one", type="DeletionProtected", reason="TurnedOff"}', values: 0+0x60}
  promql_expr_test:
  - expr: count by (alertname, name) (ALERTS{alertstate="firing"})
    eval_time: 20m
    exp_samples:
    - {labels: '{alertname="ManagedClusterCertificatesNotRenewed", name="neglected"}', value: 1}
    - {labels: '{alertname="ManagedClusterNotBackedUp", name="neglected"}', value: 1}
    - {labels: '{alertname="ManagedClusterNotProtected", name="neglected"}', value: 1}

- name: the function itself
  interval: 1m
  input_series:
  - {series: 'up{job="function-managed-cluster"}', values: 1+0x20 0+0x40}
  - {series: 'managedcluster_untracked_calls_total{namespace="a", instance="one"}', values: 0+1x60}
  promql_expr_test:
  - expr: count by (alertname, name) (ALERTS{alertstate="firing"})
    eval_time: 20m
    exp_samples:
    - {labels: '{alertname="ManagedClustersUntracked"}', value: 1}
  - expr: count by (alertname, name) (ALERTS{alertstate="firing"})
    eval_time: 35m
    exp_samples:
    - {labels: '{alertname="ManagedClustersUntracked"}', value: 1}
    - {labels: '{alertname="ManagedClusterFunctionDown"}', value: 1}

- name: a rollout that is put off
  interval: 4m
  input_series:
  - {series: 'up{job="function-managed-cluster"}', values: 1+0x5200}
  - {series: 'managedcluster_last_seen_timestamp_seconds{namespace="a", name="behind", instance="one"}', values: 0+240x5200}
  - {series: 'managedcluster_rollout_pending{namespace="a", name="behind", instance="one"}', values: 1+0x5200}
  promql_expr_test:
  - expr: count by (alertname, name) (ALERTS{alertstate="firing"})
    eval_time: 13d
    exp_samples: []
  - expr: count by (alertname, name) (ALERTS{alertstate="firing"})
    eval_time: 14d1h
    exp_samples:
    - {labels: '{alertname="ManagedClusterRolloutPending", name="behind"}', value: 1}

- name: errors that last are reported, and those that pass or are of another kind are not
  interval: 1m
  input_series:
  - {series: 'up{job="function-managed-cluster"}', values: 1+0x120}
  - {series: 'controller_runtime_reconcile_errors_total{controller="composite/managedclusters.managedcluster.fn.crossplane.io"}', values: 0+1x10 10+0x49 10+0.4x60}
  - {series: 'controller_runtime_reconcile_errors_total{controller="composite/databases.example.com"}', values: 0+1x120}
  promql_expr_test:
  - expr: count by (alertname) (ALERTS{alertstate="firing"})
    eval_time: 50m
    exp_samples: []
  - expr: count by (alertname) (ALERTS{alertstate="firing"})
    eval_time: 100m
    exp_samples:
    - {labels: '{alertname="ManagedClustersNotReconciled"}', value: 1}
