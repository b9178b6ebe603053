# Upstream Kubernetes on SQLite, which machines join with `kubeadm join`.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: upstream
  namespace: team-a
spec:
  distribution: kubernetes
  version: v1.37.2
  controlPlane:
    config:
      apiServer:
        extraArgs:
          event-ttl: 2h
      kubelet:
        maxPods: 200
  datastore:
    kine: {}
  endpoint:
    type: LoadBalancer
    address: upstream.example.com
  join: {}
