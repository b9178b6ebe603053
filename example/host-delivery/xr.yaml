# A cluster whose nodes run on Flatcar host machines set aside for it. Host
# delivery runs the update agent on those machines, not in the guest.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: dedicated
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  agents:
  - name: default
    replicas: 2
    spread: Required
    podTemplate:
      spec:
        nodeSelector: &machines
          example.com/dedicated: team-a
  addons:
    flatcarUpdates:
      delivery: Host
      nodeSelector: *machines
      rebootWindow:
        start: "02:00"
        length: 2h
