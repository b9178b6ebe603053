# Cortex as microservices on S3, with the ruler and the alertmanager.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: metrics
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  addons:
    cortex:
      mode: Microservices
      storage:
        s3:
          bucket: team-a-metrics
          region: eu-west-1
          secretName: metrics-s3
      retention: 90d
      # These apply to every component, unless the component sets its own.
      podTemplate:
        spec:
          nodeSelector:
            example.com/pool: monitoring
      # A change here restarts the pods.
      config:
        blocks_storage:
          s3:
            sse:
              type: SSE-S3
        query_range:
          split_queries_by_interval: 24h
      # A change here restarts nothing. "fake" is Cortex's name for its only tenant.
      runtimeConfig:
        overrides:
          fake:
            ingestion_rate: 100000
            ingestion_burst_size: 1000000
      components:
        ingester:
          replicas: 4
          storage:
            size: 20Gi
          resources:
            requests:
              memory: 2Gi
        querier:
          replicas: 3
        ruler: {} # under a prefix of the blocks' bucket
        alertmanager:
          bucket: team-a-alerts
