# A Flux Kustomization that waits for its ManagedClusters. Copy healthCheckExprs into your own.
# It needs Flux 2.5 or later; see docs/tenants/gitops.md.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: clusters, namespace: team-a}
spec:
  interval: 10m
  retryInterval: 1m
  timeout: 15m
  sourceRef: {kind: GitRepository, name: clusters}
  path: ./team-a
  prune: true
  wait: true

  # Flux itself waits until status.observedGeneration is current, and then tries these in order.
  # Crossplane writes the conditions a moment after status.activity, so the two must agree.
  healthCheckExprs:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    kind: ManagedCluster
    inProgress: >-
      has(metadata.deletionTimestamp) ||
      !status.?conditions.orValue([]).exists(c, c.type == 'Synced' && c.?observedGeneration.orValue(0) == metadata.generation)
    failed: >-
      status.conditions.exists(c, c.type == 'Synced' && c.status == 'False' && c.reason != 'ReconcilePaused') ||
      (status.?activity.orValue('') == 'SpecRefused' &&
      status.conditions.exists(c, c.type == 'SpecAccepted' && c.status == 'False' && c.reason != 'Trying'))
    current: >-
      status.?activity.orValue('') == 'Hibernated' ||
      (status.?activity.orValue('') == 'Running' && status.conditions.exists(c, c.type == 'Ready' && c.status == 'True'))
