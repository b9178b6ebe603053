# A k0s cluster with two nodes that run as pods, and Flatcar's update agent for
# any Flatcar machines that join it.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: demo
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  controlPlane:
    # Merged with the address, ports and storage into the ConfigMap demo-config.
    config:
      apiVersion: k0s.k0sproject.io/v1beta1
      kind: ClusterConfig
      spec:
        api:
          extraArgs:
            event-ttl: 30m
  agents:
  - name: default
    replicas: 2
  addons:
    flatcarUpdates:
      rebootWindow:
        start: Thu 23:00
        length: 1h30m
