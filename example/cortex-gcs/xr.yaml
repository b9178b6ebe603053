# Cortex as microservices on Google Cloud Storage, with pod identity in place of
# a Secret, which composition.yaml allows.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: on-gcs
  namespace: team-a
spec:
  distribution: k3s
  version: v1.34.3+k3s1
  addons:
    cortex:
      mode: Microservices
      storage:
        gcs:
          bucket: team-a-metrics
      serviceAccount:
        annotations:
          iam.gke.io/gcp-service-account: cortex@example-project.iam.gserviceaccount.com
      prometheus:
        interval: 1m
        # For nodes that the host's pods cannot reach. See docs/tenants/cortex.md for
        # what this lets the agent do.
        nodes: Proxy
