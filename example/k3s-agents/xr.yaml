# k3s with two pools of nodes: one that keeps its identity and its images, and
# one that is thrown away with its pods.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: k3s
  namespace: team-a
spec:
  distribution: k3s
  version: v1.34.3+k3s1
  controlPlane:
    config:
      disable: [traefik]
  datastore:
    kine: {}
  agents:
  - name: general
    replicas: 2
    kind: StatefulSet
    storage:
      size: 20Gi
    spread: Required
    resources:
      requests: {cpu: "1", memory: 2Gi}
  - name: batch
    replicas: 3
    kind: Deployment
    args: [--kubelet-arg=max-pods=50]
    nodeLabels:
      example.com/pool: batch
    nodeTaints:
    - example.com/batch=true:NoSchedule
