# Machines as KubeVirt virtual machines on the host, through cluster-api-provider-kubevirt v0.11.
# The objects have been validated against that provider's CRDs, and have never been run.
# docs/platform/machine-providers.md says what the host needs.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: managedcluster-on-kubevirt
spec:
  compositeTypeRef:
    apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    kind: ManagedCluster
  mode: Pipeline
  pipeline:
  - step: compose-cluster
    functionRef:
      name: function-managed-cluster
    input:
      apiVersion: managedcluster.fn.crossplane.io/v1beta1
      kind: Input
      policy:
        limits: {machines: 10}
      machines:
        # Don't add the annotation cluster.x-k8s.io/managed-by. With it, nothing would ever mark this ready.
        infrastructure:
          apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
          kind: KubevirtCluster
          spec:
            # The provider always creates this Service. Nothing uses it, and as a ClusterIP it costs nothing.
            controlPlaneServiceTemplate:
              spec: {type: ClusterIP}
        classes:
          medium:
            apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
            kind: KubevirtMachineTemplate
            capacity: {cpu: "2", memory: 4Gi}
            spec:
              template:
                spec:
                  # The other check logs in to the machine with SSH. Cluster API waits for the Node anyway.
                  virtualMachineBootstrapCheck: {checkStrategy: none}
                  virtualMachineTemplate:
                    spec:
                      runStrategy: Always
                      template:
                        spec:
                          # When a host node is drained, the provider first drains the guest's Node.
                          evictionStrategy: External
                          networks: [{name: default, pod: {}}]
                          domain:
                            cpu: {cores: 2}
                            memory: {guest: 4Gi}
                            devices:
                              # With masquerade, every machine would have the same address.
                              interfaces: [{name: default, bridge: {}}]
                              disks: [{name: system, disk: {bus: virtio}}]
                          volumes:
                          - name: system
                            containerDisk:
                              image: quay.io/capk/ubuntu-2404-container-disk:{kubernetesVersion}
