---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: demo
  namespace: default
status:
  acceptedDigest: 5cdc6c48a5fe81b428c930d81d4e1417ea342b86befa4421ede321e0902db88c
  activity: Creating
  conditions:
  - reason: Available
    status: "True"
    type: SpecAccepted
  - message: etcd is being created
    reason: Starting
    status: "False"
    type: DatastoreReady
  - message: no ready host node has an address to advertise; set spec.endpoint.address,
      or ask the platform team to check addressNodeSelector
    reason: WaitingForAddress
    status: "False"
    type: ControlPlaneReady
  - message: agent pool default is being created
    reason: Starting
    status: "False"
    type: AgentsReady
  - message: the control plane, which applies the bundle, is not up
    reason: Starting
    status: "False"
    type: AddonsReady
  - message: the control plane has yet to apply the cluster's tokens and system objects
    reason: Starting
    status: "False"
    type: ManifestsApplied
  - message: 'Unready resources: agent-default-statefulset, etcd-statefulset'
    reason: Creating
    status: "False"
    type: Ready
  recorded:
    bundleRevision: "1"
    clusterDomain: cluster.local
    continuousByDefault: "true"
    datastore: Etcd
    datastoreFrom: defaults
    distribution: kubernetes
    etcdMembers: "1"
    fixedConfig: '{}'
    guestGeneration: "1"
    guestObjects: d1e6e21d
    joinTokenLifetime: none
    lineage: e6533b33
    metricsServer: default
    networkFor: agents
    networkOverlay: UDP
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    settingsInForce: be40ddb2
    tolerated: "4"
    volume.agent-default: ephemeral
    volume.etcd: 'claim:'
    wantedVersion: v1.37.2
  rolloutPending: false
---
apiVersion: v1
data:
  spec.json.gz: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: accepted-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: accepted
  name: demo-accepted-ba6e1c94
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-default-poddisruptionbudget
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: agent-default
  name: demo-agent-default-6a5cae1b
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: demo
      managedcluster.fn.crossplane.io/role: agent-default
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-default-service
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: agent-default
  name: demo-agent-default-6a5cae1b
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: demo
    managedcluster.fn.crossplane.io/role: agent-default
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-default-statefulset
    managedcluster.fn.crossplane.io/settings-hash: 73a1022d
    managedcluster.fn.crossplane.io/template-hash: d81a561c
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: agent-default
  name: demo-agent-default-6a5cae1b
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
spec:
  minReadySeconds: 15
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: demo
      managedcluster.fn.crossplane.io/role: agent-default
  serviceName: demo-agent-default-6a5cae1b
  template:
    metadata:
      annotations:
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":1,"prepare":{"install":true},"agent":{"texts":[{"to":"/run/managed-cluster/kubelet.yaml","content":"apiVersion:
          kubelet.config.k8s.io/v1beta1\nauthentication:\n  x509:\n    clientCAFile:
          /etc/managed-cluster/agent/ca.crt\ncgroupDriver: cgroupfs\nclusterDNS:\n  -
          10.53.0.10\nclusterDomain: cluster.local\nfailSwapOn: false\nhealthzBindAddress:
          0.0.0.0\nhealthzPort: 10248\nkind: KubeletConfiguration\nresolvConf: /etc/resolv.conf\nrotateCertificates:
          true\nserverTLSBootstrap: true\n"},{"to":"/run/managed-cluster/containerd.toml","content":"version
          = 2\nroot = \"/var/lib/node/containerd\"\n\n[plugins.\"io.containerd.grpc.v1.cri\"]\nsandbox_image
          = \"registry.k8s.io/pause:3.10.2\"\n# A pod''s processes may not be killed
          later than the node that is itself a pod.\nrestrict_oom_score_adj = true\n\n#
          Debian''s containerd looks elsewhere, and network plugins install themselves
          here.\n[plugins.\"io.containerd.grpc.v1.cri\".cni]\nbin_dir = \"/opt/cni/bin\"\n\n[plugins.\"io.containerd.grpc.v1.cri\".registry]\nconfig_path
          = \"/etc/containerd/certs.d\"\n"}],"kubeconfig":"/var/lib/node/kubelet.conf","server":"https://demo-api.default.svc:6443","command":["kubelet"],"runtime":["containerd","--config=/run/managed-cluster/containerd.toml"],"runtimeSocket":"/run/containerd/containerd.sock","kubeletFlag":"","kubeletCgroup":"kubelet"}}'
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        istio.io/dataplane-mode: none
        managedcluster.fn.crossplane.io/role: agent-default
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: demo
                  managedcluster.fn.crossplane.io/role: agent-default
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: demo
                  managedcluster.fn.crossplane.io/role: agent-default
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - args:
        - --config=/run/managed-cluster/kubelet.yaml
        - --kubeconfig=/var/lib/node/kubelet.conf
        - --bootstrap-kubeconfig=/etc/managed-cluster/agent/bootstrap.conf
        - --node-labels=managedcluster.fn.crossplane.io/pool=default
        command:
        - /managed-cluster/helper
        - agent
        - --
        env:
        - name: AGENT_CPU_LIMIT
          valueFrom:
            resourceFieldRef:
              divisor: 1m
              resource: limits.cpu
        - name: AGENT_MEMORY_LIMIT
          valueFrom:
            resourceFieldRef:
              divisor: "1"
              resource: limits.memory
        image: laptop.invalid/node:v1.37.2
        livenessProbe:
          failureThreshold: 10
          httpGet:
            path: /healthz
            port: 10248
          periodSeconds: 30
          timeoutSeconds: 10
        name: main
        readinessProbe:
          httpGet:
            path: /healthz
            port: 10248
          periodSeconds: 10
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 250m
            memory: 512Mi
        securityContext:
          privileged: true
        startupProbe:
          failureThreshold: 1200
          httpGet:
            path: /healthz
            port: 10248
          periodSeconds: 3
          timeoutSeconds: 3
        volumeMounts:
        - mountPath: /etc/managed-cluster/agent
          name: join
          readOnly: true
        - mountPath: /var/lib/node
          name: data
        - mountPath: /var/lib/kubelet
          name: kubelet
        - mountPath: /run
          name: run
        - mountPath: /var/run
          name: run
        - mountPath: /var/lib/cni
          name: cni
        - mountPath: /var/log
          name: log
        - mountPath: /lib/modules
          name: modules
          readOnly: true
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
      - command:
        - /helper
        - redirect
        image: registry.invalid/function-managed-cluster:own-image
        name: redirect
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            add:
            - NET_ADMIN
            drop:
            - ALL
          readOnlyRootFilesystem: true
          runAsUser: 0
        volumeMounts:
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
        - mountPath: /etc/managed-cluster/agent
          name: join
          readOnly: true
      enableServiceLinks: false
      initContainers:
      - command:
        - /helper
        - prepare
        image: registry.invalid/function-managed-cluster:own-image
        name: prepare
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
      volumes:
      - emptyDir: {}
        name: data
      - emptyDir: {}
        name: kubelet
      - name: join
        secret:
          defaultMode: 288
          secretName: demo-agents-df669ce1
      - emptyDir:
          medium: Memory
        name: run
      - emptyDir: {}
        name: cni
      - emptyDir: {}
        name: log
      - hostPath:
          path: /lib/modules
        name: modules
      - downwardAPI:
          items:
          - fieldRef:
              apiVersion: v1
              fieldPath: metadata.annotations['managedcluster.fn.crossplane.io/orders']
            path: orders.json
        name: helper-orders
      - emptyDir: {}
        name: helper
  updateStrategy:
    rollingUpdate:
      partition: 0
    type: RollingUpdate
---
apiVersion: v1
data:
  bootstrap.conf: (masked)
  ca.crt: (masked)
  redirects.json: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: agents-secret
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: agents
  name: demo-agents-df669ce1
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: api
  name: demo-api
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
spec:
  ports:
  - name: api
    nodePort: 30060
    port: 6443
    protocol: TCP
    targetPort: api
  - name: konnectivity
    port: 8132
    protocol: TCP
    targetPort: konnectivity
  selector:
    app.kubernetes.io/instance: demo
    managedcluster.fn.crossplane.io/role: control-plane
  type: NodePort
---
apiVersion: v1
data:
  addons.yaml: (masked)
  guest.json: (masked)
  manifests-from.yaml: (masked)
  manifests.yaml: (masked)
  system.yaml: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: bundle-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: bundle
  name: demo-bundle-9b7778d6
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: control-plane
  name: demo-control-plane-a77e5234
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: demo
      managedcluster.fn.crossplane.io/role: control-plane
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: control-plane
  name: demo-control-plane-a77e5234
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: demo
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: v1
data:
  ca.crt: (masked)
  tls.crt: (masked)
  tls.key: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-client-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: etcd-client
  name: demo-etcd-client-2806ea6d
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-client-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: etcd-client
  name: demo-etcd-client-2806ea6d
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
spec:
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: client
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: demo
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-networkpolicy
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: etcd
  name: demo-etcd-702be3f0
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
spec:
  ingress:
  - from:
    - podSelector:
        matchExpressions:
        - key: managedcluster.fn.crossplane.io/role
          operator: In
          values:
          - control-plane
          - etcd
          - backup
        matchLabels:
          app.kubernetes.io/instance: demo
    ports:
    - port: 2379
      protocol: TCP
  - from:
    - podSelector:
        matchExpressions:
        - key: managedcluster.fn.crossplane.io/role
          operator: In
          values:
          - etcd
        matchLabels:
          app.kubernetes.io/instance: demo
    ports:
    - port: 2380
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: demo
      managedcluster.fn.crossplane.io/role: etcd
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-poddisruptionbudget
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: etcd
  name: demo-etcd-702be3f0
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: demo
      managedcluster.fn.crossplane.io/role: etcd
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
data:
  ca.crt: (masked)
  tls.crt: (masked)
  tls.key: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-secret
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: etcd
  name: demo-etcd-702be3f0
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: etcd
  name: demo-etcd-702be3f0
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
spec:
  clusterIP: None
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: client
  - name: peer
    port: 2380
    protocol: TCP
    targetPort: peer
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: demo
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-statefulset
    managedcluster.fn.crossplane.io/settings-hash: a4041b5d
    managedcluster.fn.crossplane.io/template-hash: 156e3bcc
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: etcd
  name: demo-etcd-702be3f0
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: demo
      managedcluster.fn.crossplane.io/role: etcd
  serviceName: demo-etcd-702be3f0
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"demo-report-63f461db","prepare":{"install":true},"etcd":{"volume":"/var/lib/etcd","peerDomain":"demo-etcd-702be3f0.default.svc","clientURL":"https://demo-etcd-client-2806ea6d.default.svc:2379"}}'
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        istio.io/dataplane-mode: none
        managedcluster.fn.crossplane.io/role: etcd
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: demo
                  managedcluster.fn.crossplane.io/role: etcd
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: demo
                  managedcluster.fn.crossplane.io/role: etcd
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - command:
        - /runner
        - prepare
        image: registry.invalid/function-managed-cluster:own-image
        lifecycle:
          postStart:
            exec:
              command:
              - /runner
              - await-install
        name: prepare
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
      - args:
        - --listen-client-urls=https://0.0.0.0:2379
        - --listen-peer-urls=https://0.0.0.0:2380
        - --listen-metrics-urls=http://0.0.0.0:2381
        - --client-cert-auth
        - --trusted-ca-file=/etc/etcd/tls/ca.crt
        - --cert-file=/etc/etcd/tls/tls.crt
        - --key-file=/etc/etcd/tls/tls.key
        - --peer-client-cert-auth
        - --peer-trusted-ca-file=/etc/etcd/tls/ca.crt
        - --peer-cert-file=/etc/etcd/tls/tls.crt
        - --peer-key-file=/etc/etcd/tls/tls.key
        - --peer-cert-allowed-cn=etcd
        command:
        - /managed-cluster/helper
        - etcd
        - --
        env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: ETCD_PEER_SKIP_CLIENT_SAN_VERIFICATION
          value: "true"
        - name: ETCD_AUTO_COMPACTION_MODE
          value: periodic
        - name: ETCD_AUTO_COMPACTION_RETENTION
          value: 30m
        - name: GOGC
          value: "50"
        image: quay.io/k0sproject/etcd:v3.7.1
        livenessProbe:
          failureThreshold: 20
          httpGet:
            path: /livez
            port: metrics
          initialDelaySeconds: 900
          periodSeconds: 15
          timeoutSeconds: 10
        name: main
        ports:
        - containerPort: 2379
          name: client
          protocol: TCP
        - containerPort: 2380
          name: peer
          protocol: TCP
        - containerPort: 2381
          name: metrics
          protocol: TCP
        readinessProbe:
          failureThreshold: 6
          httpGet:
            path: /readyz
            port: metrics
          periodSeconds: 1
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 100m
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /var/lib/etcd
          name: data
        - mountPath: /etc/etcd/tls
          name: tls
          readOnly: true
        - mountPath: /etc/managed-cluster/etcd
          name: tls
          readOnly: true
        - mountPath: /etc/managed-cluster/state
          name: state
          readOnly: true
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
      - command:
        - /helper
        - watch-etcd
        env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: POD_UID
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.uid
        image: registry.invalid/function-managed-cluster:own-image
        name: watch
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
        - mountPath: /etc/managed-cluster/etcd
          name: tls
          readOnly: true
        - mountPath: /var/lib/etcd
          name: data
          readOnly: true
        - mountPath: /etc/managed-cluster/host
          name: helper-token
          readOnly: true
      enableServiceLinks: false
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: demo-helper-f1c6cb6f
      volumes:
      - name: tls
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: demo-etcd-702be3f0
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: demo-state
      - configMap:
          name: demo-state
        name: state
      - name: helper-token
        projected:
          sources:
          - serviceAccountToken:
              path: token
          - configMap:
              items:
              - key: ca.crt
                path: ca.crt
              name: kube-root-ca.crt
          - downwardAPI:
              items:
              - fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.namespace
                path: namespace
      - downwardAPI:
          items:
          - fieldRef:
              apiVersion: v1
              fieldPath: metadata.annotations['managedcluster.fn.crossplane.io/orders']
            path: orders.json
        name: helper-orders
      - emptyDir: {}
        name: helper
  updateStrategy:
    rollingUpdate:
      partition: 0
    type: RollingUpdate
  volumeClaimTemplates:
  - metadata:
      annotations:
        crossplane.io/composition-resource-name: etcd.data-unadopted
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 4Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: etcd.data-0-persistentvolumeclaim
    managedcluster.fn.crossplane.io/size: 4Gi
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: etcd.data-0
  name: data-demo-etcd-702be3f0-0
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 4Gi
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: helper-role
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: helper
  name: demo-helper-f1c6cb6f
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
rules:
- apiGroups:
  - ""
  resourceNames:
  - demo-report-63f461db
  resources:
  - configmaps
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resourceNames:
  - demo-bundle-9b7778d6
  resources:
  - secrets
  verbs:
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    crossplane.io/composition-resource-name: helper-rolebinding
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: helper
  name: demo-helper-f1c6cb6f
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: demo-helper-f1c6cb6f
subjects:
- kind: ServiceAccount
  name: demo-helper-f1c6cb6f
  namespace: default
---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: helper-serviceaccount
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: helper
  name: demo-helper-f1c6cb6f
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
---
apiVersion: v1
data:
  agent-token: (masked)
  ca.crt: (masked)
  ca.key: (masked)
  etcd-ca.crt: (masked)
  etcd-ca.key: (masked)
  front-proxy-ca.crt: (masked)
  front-proxy-ca.key: (masked)
  sa.key: (masked)
  sa.pub: (masked)
  server-token: (masked)
immutable: true
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: pki-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: pki
  name: demo-pki
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
---
apiVersion: v1
data:
  agent-token: (masked)
  ca.crt: (masked)
  ca.key: (masked)
  etcd-ca.crt: (masked)
  etcd-ca.key: (masked)
  front-proxy-ca.crt: (masked)
  front-proxy-ca.key: (masked)
  sa.key: (masked)
  sa.pub: (masked)
  server-token: (masked)
kind: Secret
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: pod-keys-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: pod-keys
  name: demo-pod-keys-c31f2ae4
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: report-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: report
  name: demo-report-63f461db
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
---
apiVersion: v1
data:
  bundleRevision: "1"
  clusterDomain: cluster.local
  continuousByDefault: "true"
  datastore: Etcd
  datastoreFrom: defaults
  distribution: kubernetes
  etcdMembers: "1"
  fixedConfig: '{}'
  guestGeneration: "1"
  guestObjects: d1e6e21d
  joinTokenLifetime: none
  lineage: e6533b33
  metricsServer: default
  networkFor: agents
  networkOverlay: UDP
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  settingsInForce: be40ddb2
  tolerated: "4"
  volume.agent-default: ephemeral
  volume.etcd: 'claim:'
  wantedVersion: v1.37.2
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: state-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: state
  name: demo-state
  namespace: default
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: f2cf2b3c-e6cc-55d0-9536-722a9f185616
