# A cluster behind a load balancer. The control plane and the kubeconfig wait for
# its address (observed.yaml); etcd does not.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: public
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  endpoint:
    type: LoadBalancer
    sans: [api.public.example.com]
    annotations:
      external-dns.alpha.kubernetes.io/hostname: api.public.example.com
    loadBalancerSourceRanges: [198.51.100.0/24]
