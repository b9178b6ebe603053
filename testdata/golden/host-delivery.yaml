---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: dedicated
  namespace: team-a
status:
  acceptedDigest: c5efb8ce39a924d83a1b6cdaa710dd8a0ed55e58ea890e6886a73661a1055cec
  activity: Creating
  conditions:
  - reason: Available
    status: "True"
    type: SpecAccepted
  - message: etcd is being created
    reason: Starting
    status: "False"
    type: DatastoreReady
  - message: the control plane is being created
    reason: Starting
    status: "False"
    type: ControlPlaneReady
  - message: agent pool default is being created
    reason: Starting
    status: "False"
    type: AgentsReady
  - message: the Flatcar update agent is being created
    reason: Starting
    status: "False"
    type: AddonsReady
  - message: the control plane has yet to apply the cluster's tokens and system objects
    reason: Starting
    status: "False"
    type: ManifestsApplied
  - message: 'Unready resources: agent-default-statefulset, control-plane-statefulset,
      etcd-statefulset, and 2 more'
    reason: Creating
    status: "False"
    type: Ready
  endpoint: https://dedicated-api.team-a.svc:6443
  kubeconfigSecretName: dedicated-kubeconfig
  recorded:
    address: dedicated-api.team-a.svc
    addressFrom: ClusterIP
    apiPort: "6443"
    bundleRevision: "1"
    clusterDomain: cluster.local
    continuousByDefault: "true"
    datastore: Etcd
    datastoreFrom: defaults
    distribution: k0s
    etcdMembers: "1"
    fixedConfig: '{}'
    joinTokenLifetime: none
    konnectivityPort: "8132"
    lineage: "04023352"
    networkFor: agents
    networkOverlay: UDP
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    settingsInForce: c59c652b
    tolerated: "4"
    volume.agent-default: ephemeral
    volume.etcd: 'claim:'
    wantedVersion: v1.34.3+k0s.0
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: accepted
  name: dedicated-accepted-77efe595
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-default-poddisruptionbudget
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: agent-default
  name: dedicated-agent-default-66bc8ed0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: agent-default
  name: dedicated-agent-default-66bc8ed0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: dedicated
    managedcluster.fn.crossplane.io/role: agent-default
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-default-statefulset
    managedcluster.fn.crossplane.io/settings-hash: 6d1854e8
    managedcluster.fn.crossplane.io/template-hash: "86323163"
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: agent-default
  name: dedicated-agent-default-66bc8ed0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  minReadySeconds: 15
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
      managedcluster.fn.crossplane.io/role: agent-default
  serviceName: dedicated-agent-default-66bc8ed0
  template:
    metadata:
      annotations:
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":1,"prepare":{"install":true},"agent":{"kubeconfig":"/var/lib/k0s/kubelet.conf","server":"https://dedicated-api.team-a.svc:6443","command":["/sbin/tini","--","/entrypoint.sh","k0s","worker"],"kubeletFlag":"--kubelet-extra-args","joinKubeletArgs":true,"kubeletCgroup":"kubelet","sharedCgroupsEnv":["K0S_ENTRYPOINT_ENABLE_CGROUPV2_NESTING=0"]}}'
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: dedicated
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
                  app.kubernetes.io/instance: dedicated
                  managedcluster.fn.crossplane.io/role: agent-default
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: dedicated
                  managedcluster.fn.crossplane.io/role: agent-default
              topologyKey: topology.kubernetes.io/zone
            weight: 50
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                app.kubernetes.io/instance: dedicated
                managedcluster.fn.crossplane.io/role: agent-default
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - args:
        - --token-file=/etc/managed-cluster/agent/token
        - --labels=managedcluster.fn.crossplane.io/pool=default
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
        - name: K0S_ENTRYPOINT_ROLE
          value: worker
        - name: K0S_ENTRYPOINT_DNS_FIXUP
          value: "0"
        image: quay.io/k0sproject/k0s:v1.34.3-k0s.0
        livenessProbe:
          exec:
            command:
            - wget
            - -q
            - -Y
            - "off"
            - -O
            - /dev/null
            - http://127.0.0.1:10248/healthz
          failureThreshold: 10
          periodSeconds: 30
          timeoutSeconds: 10
        name: main
        readinessProbe:
          exec:
            command:
            - wget
            - -q
            - -Y
            - "off"
            - -O
            - /dev/null
            - http://127.0.0.1:10248/healthz
          periodSeconds: 10
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 250m
            memory: 512Mi
        securityContext:
          privileged: true
        startupProbe:
          exec:
            command:
            - wget
            - -q
            - -Y
            - "off"
            - -O
            - /dev/null
            - http://127.0.0.1:10248/healthz
          failureThreshold: 1200
          periodSeconds: 3
          timeoutSeconds: 3
        volumeMounts:
        - mountPath: /etc/managed-cluster/agent
          name: join
          readOnly: true
        - mountPath: /var/lib/k0s
          name: data
        - mountPath: /var/lib/k0s/kubelet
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
      nodeSelector:
        example.com/dedicated: team-a
      volumes:
      - emptyDir: {}
        name: data
      - emptyDir: {}
        name: kubelet
      - name: join
        secret:
          defaultMode: 288
          secretName: dedicated-agents-0c5ce585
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
  redirects.json: (masked)
  token: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: agents-secret
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: agents
  name: dedicated-agents-0c5ce585
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: api
  name: dedicated-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  ports:
  - name: api
    port: 6443
    protocol: TCP
    targetPort: api
  - name: konnectivity
    port: 8132
    protocol: TCP
    targetPort: konnectivity
  selector:
    app.kubernetes.io/instance: dedicated
    managedcluster.fn.crossplane.io/role: control-plane
  type: ClusterIP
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: bundle
  name: dedicated-bundle-69aa09d3
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: v1
data:
  k0s.yaml: |
    apiVersion: k0s.k0sproject.io/v1beta1
    kind: ClusterConfig
    metadata:
      name: k0s
    spec:
      api:
        externalAddress: dedicated-api.team-a.svc:6443
        port: 6443
        sans:
          - dedicated-api
          - dedicated-api.team-a
          - dedicated-api.team-a.svc
          - dedicated-api.team-a.svc.cluster.local
      controllerManager:
        extraArgs:
          kube-api-burst: "200"
      konnectivity:
        agentPort: 8132
        externalAddress: dedicated-api.team-a.svc:8132
      network:
        clusterDomain: cluster.local
        kuberouter:
          autoMTU: false
          extraArgs:
            gobgp-admin-port: "0"
            overlay-encap: fou
            overlay-type: full
            routes-sync-period: 15s
          mtu: 1380
        podCIDR: 10.52.0.0/16
        serviceCIDR: 10.53.0.0/16
      storage:
        etcd:
          externalCluster:
            caFile: /etc/managed-cluster/etcd/ca.crt
            clientCertFile: /etc/managed-cluster/etcd/tls.crt
            clientKeyFile: /etc/managed-cluster/etcd/tls.key
            endpoints:
              - https://dedicated-etcd-client-b575b011.team-a.svc:2379
            etcdPrefix: /registry
        type: etcd
      telemetry:
        enabled: false
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: config
  name: dedicated-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: control-plane
  name: dedicated-control-plane-15bd5679
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: control-plane
  name: dedicated-control-plane-15bd5679
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: dedicated
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: 66701ba5
    managedcluster.fn.crossplane.io/template-hash: aac13e77
    managedcluster.fn.crossplane.io/version: v1.34.3+k0s.0
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: control-plane
  name: dedicated-control-plane-15bd5679
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: dedicated-control-plane-15bd5679
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/config-hash: 007fc717
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"dedicated-report-a00cfeaa","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/k0s.yaml","sha256":"7b9337c8ffbd0c0f"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/k0s/pki/ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/k0s/pki/ca.key","mode":416},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/k0s/pki/front-proxy-ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/front-proxy-ca.key","to":"/var/lib/k0s/pki/front-proxy-ca.key","mode":416},{"from":"/etc/managed-cluster/keys/sa.pub","to":"/var/lib/k0s/pki/sa.pub","mode":420},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/k0s/pki/sa.key","mode":416}],"config":{"from":"/etc/managed-cluster/config/k0s.yaml","to":"/var/lib/k0s/k0s.yaml","service":{"host":"dedicated-api.team-a.svc","replace":"spec.konnectivity.externalAddress","append":"spec.api.sans"}},"guards":[{"dir":"/var/lib/k0s/manifests/helm","files":1},{"dir":"/var/lib/k0s/manifests/autopilot","files":3},{"dir":"/var/lib/k0s/manifests/kuberouter","files":1,"steady":{"dir":"/var/lib/k0s/manifests/kuberouter-steady"}},{"dir":"/var/lib/k0s/manifests/coredns","files":1},{"dir":"/var/lib/k0s/manifests/kubeproxy","files":1,"steady":{"dir":"/var/lib/k0s/manifests/kubeproxy-steady"}},{"dir":"/var/lib/k0s/manifests/konnectivity","files":1,"steady":{"dir":"/var/lib/k0s/manifests/konnectivity-steady","agentCountsLeases":true}},{"dir":"/var/lib/k0s/manifests/metricserver","files":1}]},"server":{"kubeconfig":"/var/lib/k0s/pki/admin.conf","bundle":"dedicated-bundle-69aa09d3","probePort":10280,"components":[{"name":"kube-controller-manager","url":"https://127.0.0.1:10257/healthz"},{"name":"kube-scheduler","url":"https://127.0.0.1:10259/healthz"}],"etcdEndpoints":["https://dedicated-etcd-client-b575b011.team-a.svc:2379"],"etcdTLS":true,"awaitEtcd":true,"service":"https://dedicated-api.team-a.svc:6443"}}'
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: dedicated
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        istio.io/dataplane-mode: none
        managedcluster.fn.crossplane.io/role: control-plane
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: dedicated
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: dedicated
                  managedcluster.fn.crossplane.io/role: control-plane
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
            add:
            - CHOWN
            - DAC_OVERRIDE
            - FOWNER
            - KILL
            - SETGID
            - SETUID
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
        - mountPath: /var/lib/k0s
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /run
          name: run
        - mountPath: /etc/managed-cluster/config
          name: config
          readOnly: true
        - mountPath: /etc/managed-cluster/keys
          name: keys
          readOnly: true
        - mountPath: /etc/managed-cluster/state
          name: state
          readOnly: true
      - args:
        - k0s
        - controller
        - --config=/var/lib/k0s/k0s.yaml
        - --disable-components=control-api,update-prober
        command:
        - /managed-cluster/runner
        - run
        - --
        env:
        - name: GOGC
          value: "40"
        - name: KUBECONFIG
          value: /var/lib/k0s/pki/admin.conf
        - name: HOME
          value: /tmp
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        image: quay.io/k0sproject/k0s:v1.34.3-k0s.0
        lifecycle:
          preStop:
            exec:
              command:
              - sleep
              - "5"
        livenessProbe:
          failureThreshold: 10
          initialDelaySeconds: 900
          periodSeconds: 60
          tcpSocket:
            port: api
          timeoutSeconds: 30
        name: main
        ports:
        - containerPort: 6443
          name: api
          protocol: TCP
        - containerPort: 8132
          name: konnectivity
          protocol: TCP
        - containerPort: 10280
          name: probe
          protocol: TCP
        readinessProbe:
          failureThreshold: 6
          httpGet:
            path: /readyz
            port: probe
          periodSeconds: 3
          timeoutSeconds: 10
        resources:
          requests:
            cpu: 200m
            memory: 512Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            add:
            - CHOWN
            - DAC_OVERRIDE
            - FOWNER
            - KILL
            - SETGID
            - SETUID
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /var/lib/k0s
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /run
          name: run
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
        - mountPath: /etc/managed-cluster/etcd
          name: etcd
          readOnly: true
      - command:
        - /helper
        - watch-server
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
        name: sync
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
        - mountPath: /var/lib/k0s
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /run
          name: run
        - mountPath: /etc/managed-cluster/etcd
          name: etcd
          readOnly: true
        - mountPath: /etc/managed-cluster/bundle
          name: bundle
          readOnly: true
        - mountPath: /etc/managed-cluster/host
          name: helper-token
          readOnly: true
      enableServiceLinks: false
      securityContext:
        runAsGroup: 0
        runAsUser: 0
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: dedicated-helper-de1a3c5a
      volumes:
      - configMap:
          name: dedicated-config
        name: config
      - configMap:
          name: dedicated-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: dedicated-pod-keys-609559f6
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: dedicated-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: dedicated-bundle-69aa09d3
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: run
      - name: etcd
        secret:
          defaultMode: 288
          secretName: dedicated-etcd-client-b575b011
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd-client
  name: dedicated-etcd-client-b575b011
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-client-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd-client
  name: dedicated-etcd-client-b575b011
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: client
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: dedicated
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-networkpolicy
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd
  name: dedicated-etcd-978a9ddd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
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
          app.kubernetes.io/instance: dedicated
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
          app.kubernetes.io/instance: dedicated
    ports:
    - port: 2380
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd
  name: dedicated-etcd-978a9ddd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd
  name: dedicated-etcd-978a9ddd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd
  name: dedicated-etcd-978a9ddd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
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
    app.kubernetes.io/instance: dedicated
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-statefulset
    managedcluster.fn.crossplane.io/settings-hash: a4041b5d
    managedcluster.fn.crossplane.io/template-hash: be017809
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd
  name: dedicated-etcd-978a9ddd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
      managedcluster.fn.crossplane.io/role: etcd
  serviceName: dedicated-etcd-978a9ddd
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"dedicated-report-a00cfeaa","prepare":{"install":true},"etcd":{"volume":"/var/lib/etcd","peerDomain":"dedicated-etcd-978a9ddd.team-a.svc","clientURL":"https://dedicated-etcd-client-b575b011.team-a.svc:2379"}}'
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: dedicated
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
                  app.kubernetes.io/instance: dedicated
                  managedcluster.fn.crossplane.io/role: etcd
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: dedicated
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
      serviceAccountName: dedicated-helper-de1a3c5a
      volumes:
      - name: tls
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: dedicated-etcd-978a9ddd
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: dedicated-state
      - configMap:
          name: dedicated-state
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd.data-0
  name: data-dedicated-etcd-978a9ddd-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 4Gi
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-agent-daemonset
    managedcluster.fn.crossplane.io/settings-hash: 247b3886
    managedcluster.fn.crossplane.io/template-hash: 9a1e255a
  labels:
    app.kubernetes.io/component: flatcar-update-agent
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: flatcar-update-agent
  name: dedicated-flatcar-update-agent-5faae8ec
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
      managedcluster.fn.crossplane.io/role: flatcar-update-agent
  template:
    metadata:
      labels:
        app.kubernetes.io/component: flatcar-update-agent
        app.kubernetes.io/instance: dedicated
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-agent
    spec:
      containers:
      - args:
        - --grace-period=600
        command:
        - /bin/update-agent
        env:
        - name: UPDATE_AGENT_NODE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: spec.nodeName
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        image: ghcr.io/flatcar/flatcar-linux-update-operator:v0.10.0-rc2
        name: main
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /var/run/dbus
          name: var-run-dbus
        - mountPath: /etc/flatcar
          name: etc-flatcar
          readOnly: true
        - mountPath: /usr/share/flatcar
          name: usr-share-flatcar
          readOnly: true
        - mountPath: /etc/os-release
          name: etc-os-release
          readOnly: true
      nodeSelector:
        example.com/dedicated: team-a
      securityContext:
        runAsUser: 0
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: dedicated-flatcar-update-agent-5faae8ec
      tolerations:
      - effect: NoSchedule
        operator: Exists
      - effect: NoExecute
        operator: Exists
      volumes:
      - hostPath:
          path: /var/run/dbus
        name: var-run-dbus
      - hostPath:
          path: /etc/flatcar
        name: etc-flatcar
      - hostPath:
          path: /usr/share/flatcar
        name: usr-share-flatcar
      - hostPath:
          path: /etc/os-release
        name: etc-os-release
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 1
    type: RollingUpdate
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-agent-serviceaccount
  labels:
    app.kubernetes.io/component: flatcar-update-agent
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: flatcar-update-agent
  name: dedicated-flatcar-update-agent-5faae8ec
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-deployment
    managedcluster.fn.crossplane.io/settings-hash: 247b3886
    managedcluster.fn.crossplane.io/template-hash: f2cf18eb
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: flatcar-update-operator
  name: dedicated-flatcar-update-operator-b2d74acf
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
      managedcluster.fn.crossplane.io/role: flatcar-update-operator
  template:
    metadata:
      labels:
        app.kubernetes.io/component: flatcar-update-operator
        app.kubernetes.io/instance: dedicated
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-operator
    spec:
      containers:
      - args:
        - --reboot-window-start=02:00
        - --reboot-window-length=2h
        command:
        - /bin/update-operator
        env:
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        image: ghcr.io/flatcar/flatcar-linux-update-operator:v0.10.0-rc2
        name: main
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
      securityContext:
        fsGroup: 65534
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 65534
        runAsNonRoot: true
        runAsUser: 65534
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: dedicated-flatcar-update-operator-b2d74acf
      tolerations:
      - effect: NoSchedule
        key: node.kubernetes.io/unschedulable
        operator: Exists
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-role
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: flatcar-update-operator
  name: dedicated-flatcar-update-operator-b2d74acf
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  verbs:
  - create
- apiGroups:
  - ""
  resourceNames:
  - flatcar-linux-update-operator-lock
  resources:
  - configmaps
  verbs:
  - get
  - update
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - flatcar-linux-update-operator-lock
  resources:
  - leases
  verbs:
  - get
  - update
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-rolebinding
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: flatcar-update-operator
  name: dedicated-flatcar-update-operator-b2d74acf
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: dedicated-flatcar-update-operator-b2d74acf
subjects:
- kind: ServiceAccount
  name: dedicated-flatcar-update-operator-b2d74acf
  namespace: team-a
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-serviceaccount
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: flatcar-update-operator
  name: dedicated-flatcar-update-operator-b2d74acf
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: helper-role
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: helper
  name: dedicated-helper-de1a3c5a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
rules:
- apiGroups:
  - ""
  resourceNames:
  - dedicated-report-a00cfeaa
  resources:
  - configmaps
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resourceNames:
  - dedicated-bundle-69aa09d3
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: helper
  name: dedicated-helper-de1a3c5a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: dedicated-helper-de1a3c5a
subjects:
- kind: ServiceAccount
  name: dedicated-helper-de1a3c5a
  namespace: team-a
---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: helper-serviceaccount
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: helper
  name: dedicated-helper-de1a3c5a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: v1
data:
  ca.crt: (masked)
  config: (masked)
  internal: (masked)
  kubeconfig: (masked)
  name: (masked)
  server: (masked)
  tls.crt: (masked)
  tls.key: (masked)
  value: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: kubeconfig-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: dedicated-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: pki
  name: dedicated-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: pod-keys
  name: dedicated-pod-keys-609559f6
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: report-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: report
  name: dedicated-report-a00cfeaa
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: v1
data:
  address: dedicated-api.team-a.svc
  addressFrom: ClusterIP
  apiPort: "6443"
  bundleRevision: "1"
  clusterDomain: cluster.local
  continuousByDefault: "true"
  datastore: Etcd
  datastoreFrom: defaults
  distribution: k0s
  etcdMembers: "1"
  fixedConfig: '{}'
  joinTokenLifetime: none
  konnectivityPort: "8132"
  lineage: "04023352"
  networkFor: agents
  networkOverlay: UDP
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  settingsInForce: c59c652b
  tolerated: "4"
  volume.agent-default: ephemeral
  volume.etcd: 'claim:'
  wantedVersion: v1.34.3+k0s.0
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: state-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: state
  name: dedicated-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
