# A pool of Ubuntu instances, and one of Flatcar instances that update themselves.
# This has been validated, and never run.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: aws
  namespace: team-a
spec:
  crossplane:
    compositionRef:
      name: managedcluster-on-aws
  distribution: kubernetes
  version: v1.34.3
  endpoint:
    type: LoadBalancer
    address: aws.k8s.example.com # The provider refuses any later change of this.
  machinePools:
  - name: general
    class: ubuntu
    replicas: 2
  - name: flatcar
    class: flatcar
    replicas: 2
  addons:
    flatcarUpdates:
      delivery: Bundle
