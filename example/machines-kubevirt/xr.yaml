# Three nodes, each a virtual machine on the host. This has been validated, and never run.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: kubevirt
  namespace: team-a
spec:
  crossplane:
    compositionRef:
      name: managedcluster-on-kubevirt
  distribution: kubernetes
  version: v1.34.1
  endpoint:
    type: LoadBalancer
    address: kubevirt.k8s.example.com
  machinePools:
  - name: general
    class: medium
    replicas: 3
