# Machines as EC2 instances, through cluster-api-provider-aws v2.13. The objects have been validated
# against that provider's CRDs, and have never been run. docs/platform/machine-providers.md says
# what the host needs. Put in your own region, VPC and subnets, in both places.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: managedcluster-on-aws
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
        infrastructure:
          apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
          kind: AWSCluster
          spec:
            # In access.yaml. It admits one namespace, because AWS knows a cluster only by its name.
            identityRef: {kind: AWSClusterRoleIdentity, name: team-a}
            region: eu-west-1
            sshKeyName: "" # Otherwise the provider looks for a key pair named "default".
            controlPlaneLoadBalancer: {loadBalancerType: disabled}
            network:
              vpc: {id: vpc-0123456789abcdef0}
              subnets:
              - id: subnet-0123456789abcdef0 # private, for the machines
              - id: subnet-0123456789abcdef1 # public, for the guest's load balancers
              cni:
                cniIngressRules:
                - {description: kube-router BGP, protocol: tcp, fromPort: 179, toPort: 179}
                - {description: kube-router tunnel, protocol: udp, fromPort: 5555, toPort: 5555}
        classes:
          ubuntu:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AWSMachineTemplate
            spec:
              template:
                spec:
                  instanceType: m6i.large
                  imageLookupBaseOS: ubuntu-24.04 # The provider adds the pool's version to the image's name.
                  iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
                  instanceMetadataOptions: {httpTokens: required} # This keeps pods from the machine's credentials.
                  rootVolume: {size: 40}
            kubeletArgs: {cloud-provider: external}
            # The cloud controller finds an instance by its private DNS name.
            nodeName: "{{ ds.meta_data.local_hostname }}"
          flatcar:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AWSMachineTemplate
            format: ignition
            silenceTimeout: 10m # A machine that reboots into an update must not be replaced.
            spec:
              template:
                spec:
                  instanceType: m6i.large
                  imageLookupBaseOS: flatcar-stable
                  iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
                  instanceMetadataOptions: {httpTokens: required}
                  rootVolume: {size: 40}
                  # The default needs an S3 bucket. kubeadm's token expires soon after the machine has joined.
                  ignition: {storageType: UnencryptedUserData}
            kubeletArgs: {cloud-provider: external}
            preJoinCommands:
            # Ignition has no variables, so the private DNS name becomes the host name.
            - systemctl start coreos-metadata.service
            - source <(cat /run/metadata/*)
            - hostnamectl set-hostname "$COREOS_EC2_HOSTNAME"
            # The provider's images have updates turned off.
            - systemctl unmask update-engine.service
            - systemctl enable --now update-engine.service
      # It sets each Node's provider ID, without which Cluster API would never find the Node.
      companions:
      - name: cloud-controller
        image: registry.k8s.io/provider-aws/cloud-controller-manager:v1.34.0
        podTemplate:
          metadata:
            annotations:
              # With all four, the controller doesn't assume that it runs on one of the cluster's instances.
              example.com/cloud-config: |
                [Global]
                Region = eu-west-1
                VPC = vpc-0123456789abcdef0
                SubnetID = subnet-0123456789abcdef0
                KubernetesClusterID = {name}
          spec:
            containers:
            - name: main
              args:
              - --cloud-provider=aws
              - --cloud-config=/etc/aws/cloud.conf
              - --cluster-name={name}
              - --kubeconfig=$(KUBECONFIG)
              - --configure-cloud-routes=false
              - --secure-port=0
              - --webhook-secure-port=0
              envFrom:
              - secretRef: {name: aws-cloud-controller} # AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY
              volumeMounts: [{name: cloud-config, mountPath: /etc/aws}]
            volumes:
            - name: cloud-config
              downwardAPI:
                items:
                - path: cloud.conf
                  fieldRef: {fieldPath: "metadata.annotations['example.com/cloud-config']"}
        guestRules:
        - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch, update, patch, delete]}
        - {apiGroups: [""], resources: [services], verbs: [get, list, watch, update, patch]}
        - {apiGroups: [""], resources: [nodes/status, services/status], verbs: [update, patch]}
        - {apiGroups: [""], resources: [events], verbs: [create, update, patch]}
        - {namespace: kube-system, apiGroups: [coordination.k8s.io], resources: [leases], verbs: [create]}
        - {namespace: kube-system, apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [cloud-controller-manager], verbs: [get, update]}
