# A cluster with one node and one pod, for the host that `make laptop` creates.
# docs/tenants/laptop.md has the steps.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: demo
  namespace: default
spec:
  crossplane:
    compositionRef:
      name: managedcluster-with-agents
  distribution: kubernetes
  version: v1.37.2
  endpoint:
    type: NodePort
    apiPort: 30060 # kind publishes this port on the laptop
  agents:
  - name: default
    replicas: 1
    image: laptop.invalid/node # built from images/node and loaded into kind, so never pulled
  manifests:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: hello, namespace: default}
    spec:
      selector:
        matchLabels: {app: hello}
      template:
        metadata:
          labels: {app: hello}
        spec:
          containers:
          - name: hello
            image: busybox:1.37
            command: [sh, -c, echo hello; sleep inf]
