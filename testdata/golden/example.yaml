---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: demo
  namespace: team-a
status:
  acceptedDigest: 65489241b51eb3dc84ca175a0a2ae7feeee83e25d4720fda3481296e06fe04b5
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
  - message: the control plane is not up
    reason: Starting
    status: "False"
    type: AddonsReady
  - message: the control plane has yet to apply the cluster's tokens and system objects
    reason: Starting
    status: "False"
    type: ManifestsApplied
  - message: 'Unready resources: agent-default-statefulset, control-plane-statefulset,
      etcd-statefulset, and 11 more'
    reason: Creating
    status: "False"
    type: Ready
  endpoint: https://demo-api.team-a.svc:6443
  kubeconfigSecretName: demo-kubeconfig
  recorded:
    address: demo-api.team-a.svc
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
    guestGeneration: "1"
    guestObjects: 7316087f
    joinTokenLifetime: none
    konnectivityPort: "8132"
    lineage: 1e472e2f
    networkFor: agents
    networkOverlay: UDP
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    settingsInForce: 8d1a90a2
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
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: accepted
  name: demo-accepted-ba6e1c94
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
    managedcluster.fn.crossplane.io/settings-hash: 87af5026
    managedcluster.fn.crossplane.io/template-hash: aa8e4747
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: agent-default
  name: demo-agent-default-6a5cae1b
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  minReadySeconds: 15
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: demo
      managedcluster.fn.crossplane.io/role: agent-default
  serviceName: demo-agent-default-6a5cae1b
  template:
    metadata:
      annotations:
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":1,"prepare":{"install":true},"agent":{"kubeconfig":"/var/lib/k0s/kubelet.conf","server":"https://demo-api.team-a.svc:6443","command":["/sbin/tini","--","/entrypoint.sh","k0s","worker"],"kubeletFlag":"--kubelet-extra-args","joinKubeletArgs":true,"kubeletCgroup":"kubelet","sharedCgroupsEnv":["K0S_ENTRYPOINT_ENABLE_CGROUPV2_NESTING=0"]}}'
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
  redirects.json: (masked)
  token: (masked)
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
    app.kubernetes.io/instance: demo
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
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: bundle
  name: demo-bundle-9b7778d6
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
        externalAddress: demo-api.team-a.svc:6443
        extraArgs:
          event-ttl: 30m
        port: 6443
        sans:
          - demo-api
          - demo-api.team-a
          - demo-api.team-a.svc
          - demo-api.team-a.svc.cluster.local
      controllerManager:
        extraArgs:
          kube-api-burst: "200"
      konnectivity:
        agentPort: 8132
        externalAddress: demo-api.team-a.svc:8132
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
              - https://demo-etcd-client-2806ea6d.team-a.svc:2379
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
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: config
  name: demo-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: demo
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: 85f10842
    managedcluster.fn.crossplane.io/template-hash: 985f81c4
    managedcluster.fn.crossplane.io/version: v1.34.3+k0s.0
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: control-plane
  name: demo-control-plane-a77e5234
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: demo
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: demo-control-plane-a77e5234
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/config-hash: 26bb1f93
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"demo-report-63f461db","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/k0s.yaml","sha256":"555bf49562ec6de3"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/k0s/pki/ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/k0s/pki/ca.key","mode":416},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/k0s/pki/front-proxy-ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/front-proxy-ca.key","to":"/var/lib/k0s/pki/front-proxy-ca.key","mode":416},{"from":"/etc/managed-cluster/keys/sa.pub","to":"/var/lib/k0s/pki/sa.pub","mode":420},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/k0s/pki/sa.key","mode":416}],"config":{"from":"/etc/managed-cluster/config/k0s.yaml","to":"/var/lib/k0s/k0s.yaml","service":{"host":"demo-api.team-a.svc","replace":"spec.konnectivity.externalAddress","append":"spec.api.sans"}},"guards":[{"dir":"/var/lib/k0s/manifests/helm","files":1},{"dir":"/var/lib/k0s/manifests/autopilot","files":3},{"dir":"/var/lib/k0s/manifests/kuberouter","files":1,"steady":{"dir":"/var/lib/k0s/manifests/kuberouter-steady"}},{"dir":"/var/lib/k0s/manifests/coredns","files":1},{"dir":"/var/lib/k0s/manifests/kubeproxy","files":1,"steady":{"dir":"/var/lib/k0s/manifests/kubeproxy-steady"}},{"dir":"/var/lib/k0s/manifests/konnectivity","files":1,"steady":{"dir":"/var/lib/k0s/manifests/konnectivity-steady","agentCountsLeases":true}},{"dir":"/var/lib/k0s/manifests/metricserver","files":1}]},"server":{"kubeconfig":"/var/lib/k0s/pki/admin.conf","bundle":"demo-bundle-9b7778d6","probePort":10280,"components":[{"name":"kube-controller-manager","url":"https://127.0.0.1:10257/healthz"},{"name":"kube-scheduler","url":"https://127.0.0.1:10259/healthz"}],"etcdEndpoints":["https://demo-etcd-client-2806ea6d.team-a.svc:2379"],"etcdTLS":true,"awaitEtcd":true,"service":"https://demo-api.team-a.svc:6443"}}'
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: demo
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
                  app.kubernetes.io/instance: demo
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: demo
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
      serviceAccountName: demo-helper-f1c6cb6f
      volumes:
      - configMap:
          name: demo-config
        name: config
      - configMap:
          name: demo-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: demo-pod-keys-c31f2ae4
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: demo-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: demo-bundle-9b7778d6
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: run
      - name: etcd
        secret:
          defaultMode: 288
          secretName: demo-etcd-client-2806ea6d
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
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: etcd-client
  name: demo-etcd-client-2806ea6d
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
    managedcluster.fn.crossplane.io/template-hash: 09fcef4d
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: etcd
  name: demo-etcd-702be3f0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"demo-report-63f461db","prepare":{"install":true},"etcd":{"volume":"/var/lib/etcd","peerDomain":"demo-etcd-702be3f0.team-a.svc","clientURL":"https://demo-etcd-client-2806ea6d.team-a.svc:2379"}}'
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 4Gi
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-agent-clusterrole-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: flatcar-update-agent
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: flatcar-update-agent-clusterrole
  name: demo-flatcar-update-agent-cluster-ab3c4634
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  forProvider:
    manifest:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          app.kubernetes.io/component: flatcar-update-agent
          app.kubernetes.io/instance: demo
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: flatcar-update-agent
        name: function-managed-cluster:flatcar-update-agent
      rules:
      - apiGroups:
        - ""
        resources:
        - nodes
        verbs:
        - get
        - list
        - watch
        - update
      - apiGroups:
        - ""
        resources:
        - pods
        verbs:
        - get
        - list
        - delete
      - apiGroups:
        - ""
        resources:
        - pods/eviction
        verbs:
        - create
      - apiGroups:
        - apps
        resources:
        - daemonsets
        verbs:
        - get
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: demo-guest-96c2886c-d1bb5af4
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-agent-clusterrolebinding-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: flatcar-update-agent
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: flatcar-update-agent-clusterrolebinding
  name: demo-flatcar-update-agent-cluster-50c042b8
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  forProvider:
    manifest:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          app.kubernetes.io/component: flatcar-update-agent
          app.kubernetes.io/instance: demo
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: flatcar-update-agent
        name: function-managed-cluster:flatcar-update-agent
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: function-managed-cluster:flatcar-update-agent
      subjects:
      - kind: ServiceAccount
        name: flatcar-update-agent
        namespace: flatcar-update-agent
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: demo-guest-96c2886c-d1bb5af4
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-agent-daemonset-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: flatcar-update-agent
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: flatcar-update-agent-daemonset
  name: demo-flatcar-update-agent-daemons-a8b8fd34
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  forProvider:
    manifest:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata:
        annotations:
          managedcluster.fn.crossplane.io/settings-hash: 3c7e0dbe
          managedcluster.fn.crossplane.io/template-hash: ab2e0adf
        labels:
          app.kubernetes.io/component: flatcar-update-agent
          app.kubernetes.io/instance: demo
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: flatcar-update-agent
        name: flatcar-update-agent
        namespace: flatcar-update-agent
      spec:
        selector:
          matchLabels:
            app.kubernetes.io/instance: demo
            managedcluster.fn.crossplane.io/role: flatcar-update-agent
        template:
          metadata:
            labels:
              app.kubernetes.io/component: flatcar-update-agent
              app.kubernetes.io/instance: demo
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
              x-kubernetes.io/distribution: flatcar
            securityContext:
              runAsUser: 0
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: flatcar-update-agent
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
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: demo-guest-96c2886c-d1bb5af4
  readiness:
    celQuery: has(object.status) && has(object.status.observedGeneration) && object.status.observedGeneration
      >= object.metadata.generation && has(object.status.updatedNumberScheduled) &&
      object.status.updatedNumberScheduled == object.status.desiredNumberScheduled
      && object.status.numberReady == object.status.desiredNumberScheduled
    policy: DeriveFromCelQuery
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-agent-namespace-object
    managedcluster.fn.crossplane.io/guest: down
  labels:
    app.kubernetes.io/component: flatcar-update-agent
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: flatcar-update-agent-namespace
  name: demo-flatcar-update-agent-namespa-1cf2669f
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Namespace
      metadata:
        labels:
          app.kubernetes.io/component: flatcar-update-agent
          app.kubernetes.io/instance: demo
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: flatcar-update-agent
          pod-security.kubernetes.io/enforce: privileged
        name: flatcar-update-agent
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: demo-guest-96c2886c-d1bb5af4
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-agent-serviceaccount-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: flatcar-update-agent
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: flatcar-update-agent-serviceaccount
  name: demo-flatcar-update-agent-service-a9867c52
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/component: flatcar-update-agent
          app.kubernetes.io/instance: demo
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: flatcar-update-agent
        name: flatcar-update-agent
        namespace: flatcar-update-agent
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: demo-guest-96c2886c-d1bb5af4
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-clusterrole-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: flatcar-update-operator-clusterrole
  name: demo-flatcar-update-operator-clus-18872bc5
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  forProvider:
    manifest:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          app.kubernetes.io/component: flatcar-update-operator
          app.kubernetes.io/instance: demo
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: flatcar-update-operator
        name: function-managed-cluster:flatcar-update-operator
      rules:
      - apiGroups:
        - ""
        resources:
        - nodes
        verbs:
        - get
        - list
        - watch
        - update
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: demo-guest-96c2886c-d1bb5af4
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-clusterrolebinding-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: flatcar-update-operator-clusterrolebinding
  name: demo-flatcar-update-operator-clus-b62b3f22
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  forProvider:
    manifest:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          app.kubernetes.io/component: flatcar-update-operator
          app.kubernetes.io/instance: demo
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: flatcar-update-operator
        name: function-managed-cluster:flatcar-update-operator
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: function-managed-cluster:flatcar-update-operator
      subjects:
      - kind: ServiceAccount
        name: flatcar-update-operator
        namespace: flatcar-update-agent
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: demo-guest-96c2886c-d1bb5af4
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-deployment-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: flatcar-update-operator-deployment
  name: demo-flatcar-update-operator-depl-39b88500
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  forProvider:
    manifest:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        annotations:
          managedcluster.fn.crossplane.io/settings-hash: 3c7e0dbe
          managedcluster.fn.crossplane.io/template-hash: 813e3205
        labels:
          app.kubernetes.io/component: flatcar-update-operator
          app.kubernetes.io/instance: demo
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: flatcar-update-operator
        name: flatcar-update-operator
        namespace: flatcar-update-agent
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/instance: demo
            managedcluster.fn.crossplane.io/role: flatcar-update-operator
        template:
          metadata:
            labels:
              app.kubernetes.io/component: flatcar-update-operator
              app.kubernetes.io/instance: demo
              app.kubernetes.io/managed-by: function-managed-cluster
              app.kubernetes.io/name: managed-cluster
              managedcluster.fn.crossplane.io/role: flatcar-update-operator
          spec:
            containers:
            - args:
              - --reboot-window-start=Thu 23:00
              - --reboot-window-length=1h30m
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
            serviceAccountName: flatcar-update-operator
            tolerations:
            - effect: NoSchedule
              key: node.kubernetes.io/unschedulable
              operator: Exists
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: demo-guest-96c2886c-d1bb5af4
  readiness:
    celQuery: has(object.status) && has(object.status.observedGeneration) && object.status.observedGeneration
      >= object.metadata.generation && has(object.status.readyReplicas) && has(object.status.updatedReplicas)
      && object.status.updatedReplicas == object.status.replicas && object.status.readyReplicas
      == object.spec.replicas
    policy: DeriveFromCelQuery
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-role-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: flatcar-update-operator-role
  name: demo-flatcar-update-operator-role-867d20a7
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  forProvider:
    manifest:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          app.kubernetes.io/component: flatcar-update-operator
          app.kubernetes.io/instance: demo
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: flatcar-update-operator
        name: flatcar-update-operator
        namespace: flatcar-update-agent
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
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: demo-guest-96c2886c-d1bb5af4
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-rolebinding-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: flatcar-update-operator-rolebinding
  name: demo-flatcar-update-operator-role-8c7d4048
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  forProvider:
    manifest:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/component: flatcar-update-operator
          app.kubernetes.io/instance: demo
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: flatcar-update-operator
        name: flatcar-update-operator
        namespace: flatcar-update-agent
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: flatcar-update-operator
      subjects:
      - kind: ServiceAccount
        name: flatcar-update-operator
        namespace: flatcar-update-agent
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: demo-guest-96c2886c-d1bb5af4
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-serviceaccount-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: flatcar-update-operator-serviceaccount
  name: demo-flatcar-update-operator-serv-2e725781
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/component: flatcar-update-operator
          app.kubernetes.io/instance: demo
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: flatcar-update-operator
        name: flatcar-update-operator
        namespace: flatcar-update-agent
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: demo-guest-96c2886c-d1bb5af4
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: guest-providerconfig
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: guest
  name: demo-guest-96c2886c-d1bb5af4
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
spec:
  credentials:
    secretRef:
      key: internal
      name: demo-kubeconfig
      namespace: team-a
    source: Secret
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: demo-helper-f1c6cb6f
subjects:
- kind: ServiceAccount
  name: demo-helper-f1c6cb6f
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
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: helper
  name: demo-helper-f1c6cb6f
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: demo-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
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
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
---
apiVersion: v1
data:
  address: demo-api.team-a.svc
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
  guestGeneration: "1"
  guestObjects: 7316087f
  joinTokenLifetime: none
  konnectivityPort: "8132"
  lineage: 1e472e2f
  networkFor: agents
  networkOverlay: UDP
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  settingsInForce: 8d1a90a2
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
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: state
  name: demo-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: demo
    uid: ad431527-37d8-5e52-aad5-9163eeb72c0b
