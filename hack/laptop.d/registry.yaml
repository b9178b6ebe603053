# The registry for the packages. It runs inside the kind cluster, so it goes when that does.
apiVersion: v1
kind: Namespace
metadata: {name: registry}
---
# Crossplane pulls from its pod, and containerd from the node, which can't resolve a Service's name.
# Both reach a cluster IP. A private IP address is also the one kind of remote name for which
# Crossplane falls back to plain HTTP, and it has the dot that Crossplane requires.
apiVersion: v1
kind: Service
metadata: {name: registry, namespace: registry}
spec:
  type: NodePort
  clusterIP: 10.96.0.50
  selector: {app: registry}
  ports: [{port: 5000, nodePort: 30050}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: registry, namespace: registry}
spec:
  selector:
    matchLabels: {app: registry}
  template:
    metadata:
      labels: {app: registry}
    spec:
      # The registry would read the Service's REGISTRY_PORT as one of its settings.
      enableServiceLinks: false
      containers:
      - name: registry
        image: docker.io/library/registry:3
        readinessProbe:
          httpGet: {path: /v2/, port: 5000}
        volumeMounts: [{name: images, mountPath: /var/lib/registry}]
      volumes:
      - name: images
        hostPath: {path: /var/lib/registry, type: DirectoryOrCreate}
