---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: metrics
  namespace: team-a
status:
  acceptedDigest: dd2c03e2d1791db3bf1997369366be5f8f298a788a17b5b335bbab0bb25dbd8d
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
  - reason: Available
    status: "True"
    type: AgentsReady
  - message: Cortex's ingester is being created
    reason: Starting
    status: "False"
    type: AddonsReady
  - message: the control plane has yet to apply the cluster's tokens and system objects
    reason: Starting
    status: "False"
    type: ManifestsApplied
  - message: 'Unready resources: control-plane-statefulset, cortex-alertmanager-deployment,
      cortex-compactor-statefulset, and 8 more'
    reason: Creating
    status: "False"
    type: Ready
  cortex:
    alertmanagerURL: http://metrics-cortex-alertmanager-891111a8.team-a.svc:8080
    queryURL: http://metrics-cortex-query-frontend-edcc16ce.team-a.svc:8080/prometheus
    remoteWriteURL: http://metrics-cortex-distributor-05c44df2.team-a.svc:8080/api/v1/push
    rulerURL: http://metrics-cortex-ruler-81655732.team-a.svc:8080
  endpoint: https://metrics-api.team-a.svc:6443
  kubeconfigSecretName: metrics-kubeconfig
  recorded:
    address: metrics-api.team-a.svc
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
    lineage: 20ab2a8b
    networkFor: agents
    networkOverlay: UDP
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    settingsInForce: c59c652b
    tolerated: "4"
    volume.cortex-compactor: 'claim:'
    volume.cortex-ingester: 'claim:'
    volume.cortex-store-gateway: 'claim:'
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: accepted
  name: metrics-accepted-e3bb625c
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: api
  name: metrics-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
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
    app.kubernetes.io/instance: metrics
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: bundle
  name: metrics-bundle-08e83e74
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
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
        externalAddress: metrics-api.team-a.svc:6443
        port: 6443
        sans:
          - metrics-api
          - metrics-api.team-a
          - metrics-api.team-a.svc
          - metrics-api.team-a.svc.cluster.local
      controllerManager:
        extraArgs:
          kube-api-burst: "200"
      konnectivity:
        agentPort: 8132
        externalAddress: metrics-api.team-a.svc:8132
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
              - https://metrics-etcd-client-694ec3cd.team-a.svc:2379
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: config
  name: metrics-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: control-plane
  name: metrics-control-plane-ec39a411
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: control-plane
  name: metrics-control-plane-ec39a411
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: metrics
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: 5b97edbf
    managedcluster.fn.crossplane.io/template-hash: 3b9fb784
    managedcluster.fn.crossplane.io/version: v1.34.3+k0s.0
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: control-plane
  name: metrics-control-plane-ec39a411
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: metrics-control-plane-ec39a411
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/config-hash: "60482257"
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"metrics-report-3c6d2704","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/k0s.yaml","sha256":"f2c200b11cc21686"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/k0s/pki/ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/k0s/pki/ca.key","mode":416},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/k0s/pki/front-proxy-ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/front-proxy-ca.key","to":"/var/lib/k0s/pki/front-proxy-ca.key","mode":416},{"from":"/etc/managed-cluster/keys/sa.pub","to":"/var/lib/k0s/pki/sa.pub","mode":420},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/k0s/pki/sa.key","mode":416}],"config":{"from":"/etc/managed-cluster/config/k0s.yaml","to":"/var/lib/k0s/k0s.yaml","service":{"host":"metrics-api.team-a.svc","replace":"spec.konnectivity.externalAddress","append":"spec.api.sans"}},"guards":[{"dir":"/var/lib/k0s/manifests/helm","files":1},{"dir":"/var/lib/k0s/manifests/autopilot","files":3},{"dir":"/var/lib/k0s/manifests/kuberouter","files":1,"steady":{"dir":"/var/lib/k0s/manifests/kuberouter-steady"}},{"dir":"/var/lib/k0s/manifests/coredns","files":1},{"dir":"/var/lib/k0s/manifests/kubeproxy","files":1,"steady":{"dir":"/var/lib/k0s/manifests/kubeproxy-steady"}},{"dir":"/var/lib/k0s/manifests/konnectivity","files":1,"steady":{"dir":"/var/lib/k0s/manifests/konnectivity-steady","agentCountsLeases":true}},{"dir":"/var/lib/k0s/manifests/metricserver","files":1}]},"server":{"kubeconfig":"/var/lib/k0s/pki/admin.conf","bundle":"metrics-bundle-08e83e74","probePort":10280,"components":[{"name":"kube-controller-manager","url":"https://127.0.0.1:10257/healthz"},{"name":"kube-scheduler","url":"https://127.0.0.1:10259/healthz"}],"etcdEndpoints":["https://metrics-etcd-client-694ec3cd.team-a.svc:2379"],"etcdTLS":true,"awaitEtcd":true,"service":"https://metrics-api.team-a.svc:6443"}}'
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: metrics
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
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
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
      serviceAccountName: metrics-helper-31611116
      volumes:
      - configMap:
          name: metrics-config
        name: config
      - configMap:
          name: metrics-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: metrics-pod-keys-f0d320a9
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: metrics-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: metrics-bundle-08e83e74
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: run
      - name: etcd
        secret:
          defaultMode: 288
          secretName: metrics-etcd-client-694ec3cd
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
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-alertmanager-deployment
    managedcluster.fn.crossplane.io/settings-hash: b6ea94c1
    managedcluster.fn.crossplane.io/template-hash: 3f75b53b
  labels:
    app.kubernetes.io/component: cortex-alertmanager
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-alertmanager
  name: metrics-cortex-alertmanager-891111a8
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-alertmanager
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: 752c7cbb
        managedcluster.fn.crossplane.io/replication-factor: "3"
        managedcluster.fn.crossplane.io/secrets-hash: ab5a659f
      labels:
        app.kubernetes.io/component: cortex-alertmanager
        app.kubernetes.io/instance: metrics
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/cortex-gossip: "true"
        managedcluster.fn.crossplane.io/role: cortex-alertmanager
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-alertmanager
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-alertmanager
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/cortex
        - -target=alertmanager
        - -config.file=/etc/cortex/config.yaml
        - -memberlist.advertise-addr=$(POD_IP)
        - -alertmanager.sharding-ring.instance-addr=[$(POD_IP)]
        env:
        - name: POD_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.podIP
        - name: AWS_ACCESS_KEY_ID
          valueFrom:
            secretKeyRef:
              key: AWS_ACCESS_KEY_ID
              name: metrics-s3
        - name: AWS_SECRET_ACCESS_KEY
          valueFrom:
            secretKeyRef:
              key: AWS_SECRET_ACCESS_KEY
              name: metrics-s3
        image: quay.io/cortexproject/cortex:v1.21.1
        lifecycle:
          preStop:
            exec:
              command:
              - /bin/sleep
              - "3"
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /services
            port: http
          periodSeconds: 30
          timeoutSeconds: 10
        name: main
        ports:
        - containerPort: 8080
          name: http
          protocol: TCP
        - containerPort: 24660
          name: grpc
          protocol: TCP
        - containerPort: 24661
          name: gossip
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /ready
            port: http
          periodSeconds: 3
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 25m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/cortex
          name: config
          readOnly: true
        - mountPath: /cortex
          name: data
        - mountPath: /tmp
          name: tmp
      enableServiceLinks: false
      nodeSelector:
        example.com/pool: monitoring
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: metrics-cortex-09209b52
      terminationGracePeriodSeconds: 60
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: metrics-cortex-config-893c8545
          - configMap:
              name: metrics-cortex-runtime-config-92cb7981
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: data
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-alertmanager-poddisruptionbudget
  labels:
    app.kubernetes.io/component: cortex-alertmanager
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-alertmanager
  name: metrics-cortex-alertmanager-891111a8
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-alertmanager
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-alertmanager-service
  labels:
    app.kubernetes.io/component: cortex-alertmanager
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    job: team-a.alertmanager
    managedcluster.fn.crossplane.io/role: cortex-alertmanager
    name: alertmanager
  name: metrics-cortex-alertmanager-891111a8
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  ports:
  - name: http
    port: 8080
    protocol: TCP
    targetPort: http
  - name: grpc
    port: 9095
    protocol: TCP
    targetPort: grpc
  selector:
    app.kubernetes.io/instance: metrics
    managedcluster.fn.crossplane.io/role: cortex-alertmanager
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-compactor-poddisruptionbudget
  labels:
    app.kubernetes.io/component: cortex-compactor
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-compactor
  name: metrics-cortex-compactor-b04e181c
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-compactor
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-compactor-service
  labels:
    app.kubernetes.io/component: cortex-compactor
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    job: team-a.compactor
    managedcluster.fn.crossplane.io/role: cortex-compactor
    name: compactor
  name: metrics-cortex-compactor-b04e181c
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  clusterIP: None
  ports:
  - name: http
    port: 8080
    protocol: TCP
    targetPort: http
  - name: grpc
    port: 24660
    protocol: TCP
    targetPort: grpc
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: metrics
    managedcluster.fn.crossplane.io/role: cortex-compactor
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-compactor-statefulset
    managedcluster.fn.crossplane.io/settings-hash: ca477d38
    managedcluster.fn.crossplane.io/template-hash: f4d9df0f
  labels:
    app.kubernetes.io/component: cortex-compactor
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-compactor
  name: metrics-cortex-compactor-b04e181c
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-compactor
  serviceName: metrics-cortex-compactor-b04e181c
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: 752c7cbb
        managedcluster.fn.crossplane.io/replication-factor: "3"
        managedcluster.fn.crossplane.io/secrets-hash: ab5a659f
      labels:
        app.kubernetes.io/component: cortex-compactor
        app.kubernetes.io/instance: metrics
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/cortex-gossip: "true"
        managedcluster.fn.crossplane.io/role: cortex-compactor
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-compactor
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-compactor
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/cortex
        - -target=compactor
        - -config.file=/etc/cortex/config.yaml
        - -memberlist.advertise-addr=$(POD_IP)
        - -compactor.ring.instance-addr=[$(POD_IP)]
        env:
        - name: POD_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.podIP
        - name: AWS_ACCESS_KEY_ID
          valueFrom:
            secretKeyRef:
              key: AWS_ACCESS_KEY_ID
              name: metrics-s3
        - name: AWS_SECRET_ACCESS_KEY
          valueFrom:
            secretKeyRef:
              key: AWS_SECRET_ACCESS_KEY
              name: metrics-s3
        image: quay.io/cortexproject/cortex:v1.21.1
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /services
            port: http
          periodSeconds: 30
          timeoutSeconds: 10
        name: main
        ports:
        - containerPort: 8080
          name: http
          protocol: TCP
        - containerPort: 24660
          name: grpc
          protocol: TCP
        - containerPort: 24661
          name: gossip
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /ready
            port: http
          periodSeconds: 3
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 25m
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/cortex
          name: config
          readOnly: true
        - mountPath: /cortex
          name: data
        - mountPath: /tmp
          name: tmp
      enableServiceLinks: false
      nodeSelector:
        example.com/pool: monitoring
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: metrics-cortex-09209b52
      terminationGracePeriodSeconds: 120
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: metrics-cortex-config-893c8545
          - configMap:
              name: metrics-cortex-runtime-config-92cb7981
      - emptyDir: {}
        name: tmp
  updateStrategy:
    rollingUpdate:
      partition: 0
    type: RollingUpdate
  volumeClaimTemplates:
  - metadata:
      annotations:
        crossplane.io/composition-resource-name: cortex-compactor.data-unadopted
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: cortex-compactor.data-0-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.addons.cortex=74234e98
    managedcluster.fn.crossplane.io/size: 10Gi
  labels:
    app.kubernetes.io/component: cortex-compactor
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-compactor.data-0
  name: data-metrics-cortex-compactor-b04e181c-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 10Gi
---
apiVersion: v1
data:
  config.yaml: |
    alertmanager:
      cluster:
        listen_address: ""
      data_dir: /cortex/alertmanager
      enable_api: true
      external_url: http://metrics-cortex-alertmanager-891111a8.team-a.svc:8080/alertmanager
      persist_interval: 1m
      sharding_enabled: true
      sharding_ring:
        kvstore:
          prefix: team-a/metrics/alertmanager.sharding_ring/
          store: memberlist
    alertmanager_storage:
      backend: s3
      s3:
        bucket_name: team-a-alerts
        endpoint: s3.eu-west-1.amazonaws.com
        insecure: false
        region: eu-west-1
        sse:
          type: SSE-S3
    auth_enabled: false
    blocks_storage:
      backend: s3
      bucket_store:
        sync_dir: /cortex/sync
        sync_interval: 1m
      s3:
        bucket_name: team-a-metrics
        endpoint: s3.eu-west-1.amazonaws.com
        insecure: false
        region: eu-west-1
        sse:
          type: SSE-S3
      tsdb:
        dir: /cortex/tsdb
        flush_blocks_on_shutdown: true
    compactor:
      cleanup_interval: 1m
      data_dir: /cortex/compactor
      disabled_tenants: alertmanager,alerts,rules
      sharding_enabled: true
      sharding_ring:
        kvstore:
          prefix: team-a/metrics/compactor.sharding_ring/
          store: memberlist
        wait_stability_min_duration: 10s
    distributor:
      ha_tracker:
        kvstore:
          prefix: team-a/metrics/distributor.ha_tracker/
          store: memberlist
      ring:
        kvstore:
          prefix: team-a/metrics/distributor.ring/
          store: memberlist
      shard_by_all_labels: true
    frontend_worker:
      frontend_address: metrics-cortex-frontend-discovery-e1a3e876.team-a.svc:24660
    ingester:
      lifecycler:
        final_sleep: 0s
        readiness_check_ring_health: false
        ring:
          kvstore:
            prefix: team-a/metrics/ingester.lifecycler.ring/
            store: memberlist
          replication_factor: 3
        tokens_file_path: /cortex/ingester-tokens
        unregister_on_shutdown: true
    limits:
      compactor_blocks_retention_period: 90d
      out_of_order_time_window: 10m
    memberlist:
      abort_if_cluster_join_fails: false
      advertise_port: 24661
      bind_port: 24661
      join_members:
        - metrics-cortex-gossip-b6dc7f74.team-a.svc:24661
      rejoin_interval: 30s
    querier:
      active_query_tracker_dir: /cortex/queries
    query_range:
      split_queries_by_interval: 24h
    ruler:
      alertmanager_url: http://metrics-cortex-alertmanager-891111a8.team-a.svc:8080/alertmanager
      enable_api: true
      enable_sharding: true
      ring:
        kvstore:
          prefix: team-a/metrics/ruler.ring/
          store: memberlist
      rule_path: /cortex/ruler
    ruler_storage:
      backend: s3
      s3:
        bucket_name: team-a-metrics
        endpoint: s3.eu-west-1.amazonaws.com
        insecure: false
        region: eu-west-1
        sse:
          type: SSE-S3
    runtime_config:
      file: /etc/cortex/runtime-config.yaml
    server:
      grpc_listen_port: 24660
      http_listen_port: 8080
    store_gateway:
      disabled_tenants: alertmanager,alerts,rules
      sharding_enabled: true
      sharding_ring:
        kvstore:
          prefix: team-a/metrics/store_gateway.sharding_ring/
          store: memberlist
        tokens_file_path: /cortex/store-gateway-tokens
        wait_stability_min_duration: 10s
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-config-configmap
    managedcluster.fn.crossplane.io/replication-factor: "3"
  labels:
    app.kubernetes.io/component: cortex
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-config
  name: metrics-cortex-config-893c8545
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-distributor-deployment
    managedcluster.fn.crossplane.io/settings-hash: ed0a1f0e
    managedcluster.fn.crossplane.io/template-hash: 3180b27a
  labels:
    app.kubernetes.io/component: cortex-distributor
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-distributor
  name: metrics-cortex-distributor-05c44df2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-distributor
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: 752c7cbb
        managedcluster.fn.crossplane.io/replication-factor: "3"
      labels:
        app.kubernetes.io/component: cortex-distributor
        app.kubernetes.io/instance: metrics
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/cortex-gossip: "true"
        managedcluster.fn.crossplane.io/role: cortex-distributor
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-distributor
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-distributor
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/cortex
        - -target=distributor
        - -config.file=/etc/cortex/config.yaml
        - -memberlist.advertise-addr=$(POD_IP)
        - -distributor.ring.instance-addr=[$(POD_IP)]
        env:
        - name: POD_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.podIP
        image: quay.io/cortexproject/cortex:v1.21.1
        lifecycle:
          preStop:
            exec:
              command:
              - /bin/sleep
              - "3"
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /services
            port: http
          periodSeconds: 30
          timeoutSeconds: 10
        name: main
        ports:
        - containerPort: 8080
          name: http
          protocol: TCP
        - containerPort: 24660
          name: grpc
          protocol: TCP
        - containerPort: 24661
          name: gossip
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /ready
            port: http
          periodSeconds: 3
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 50m
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/cortex
          name: config
          readOnly: true
        - mountPath: /cortex
          name: data
        - mountPath: /tmp
          name: tmp
      enableServiceLinks: false
      nodeSelector:
        example.com/pool: monitoring
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: metrics-cortex-09209b52
      terminationGracePeriodSeconds: 60
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: metrics-cortex-config-893c8545
          - configMap:
              name: metrics-cortex-runtime-config-92cb7981
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: data
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-distributor-poddisruptionbudget
  labels:
    app.kubernetes.io/component: cortex-distributor
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-distributor
  name: metrics-cortex-distributor-05c44df2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-distributor
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-distributor-service
  labels:
    app.kubernetes.io/component: cortex-distributor
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    job: team-a.distributor
    managedcluster.fn.crossplane.io/role: cortex-distributor
    name: distributor
  name: metrics-cortex-distributor-05c44df2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  ports:
  - name: http
    port: 8080
    protocol: TCP
    targetPort: http
  - name: grpc
    port: 9095
    protocol: TCP
    targetPort: grpc
  selector:
    app.kubernetes.io/instance: metrics
    managedcluster.fn.crossplane.io/role: cortex-distributor
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-frontend-discovery-service
  labels:
    app.kubernetes.io/component: cortex-query-frontend
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-frontend-discovery
  name: metrics-cortex-frontend-discovery-e1a3e876
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  clusterIP: None
  ports:
  - name: grpc
    port: 24660
    protocol: TCP
    targetPort: grpc
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: metrics
    managedcluster.fn.crossplane.io/role: cortex-query-frontend
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-gossip-service
  labels:
    app.kubernetes.io/component: cortex
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-gossip
  name: metrics-cortex-gossip-b6dc7f74
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  clusterIP: None
  ports:
  - name: gossip
    port: 24661
    protocol: TCP
    targetPort: gossip
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: metrics
    managedcluster.fn.crossplane.io/cortex-gossip: "true"
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-ingester-poddisruptionbudget
  labels:
    app.kubernetes.io/component: cortex-ingester
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-ingester
  name: metrics-cortex-ingester-aafada32
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-ingester
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-ingester-service
  labels:
    app.kubernetes.io/component: cortex-ingester
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    job: team-a.ingester
    managedcluster.fn.crossplane.io/role: cortex-ingester
    name: ingester
  name: metrics-cortex-ingester-aafada32
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  clusterIP: None
  ports:
  - name: http
    port: 8080
    protocol: TCP
    targetPort: http
  - name: grpc
    port: 24660
    protocol: TCP
    targetPort: grpc
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: metrics
    managedcluster.fn.crossplane.io/role: cortex-ingester
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-ingester-statefulset
    managedcluster.fn.crossplane.io/settings-hash: 8bcfebad
    managedcluster.fn.crossplane.io/template-hash: 5ce09492
  labels:
    app.kubernetes.io/component: cortex-ingester
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-ingester
  name: metrics-cortex-ingester-aafada32
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  podManagementPolicy: Parallel
  replicas: 4
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-ingester
  serviceName: metrics-cortex-ingester-aafada32
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: 752c7cbb
        managedcluster.fn.crossplane.io/replication-factor: "3"
        managedcluster.fn.crossplane.io/secrets-hash: ab5a659f
      labels:
        app.kubernetes.io/component: cortex-ingester
        app.kubernetes.io/instance: metrics
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/cortex-gossip: "true"
        managedcluster.fn.crossplane.io/role: cortex-ingester
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-ingester
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-ingester
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/cortex
        - -target=ingester
        - -config.file=/etc/cortex/config.yaml
        - -memberlist.advertise-addr=$(POD_IP)
        - -ingester.lifecycler.addr=[$(POD_IP)]
        env:
        - name: POD_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.podIP
        - name: AWS_ACCESS_KEY_ID
          valueFrom:
            secretKeyRef:
              key: AWS_ACCESS_KEY_ID
              name: metrics-s3
        - name: AWS_SECRET_ACCESS_KEY
          valueFrom:
            secretKeyRef:
              key: AWS_SECRET_ACCESS_KEY
              name: metrics-s3
        image: quay.io/cortexproject/cortex:v1.21.1
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /services
            port: http
          periodSeconds: 30
          timeoutSeconds: 10
        name: main
        ports:
        - containerPort: 8080
          name: http
          protocol: TCP
        - containerPort: 24660
          name: grpc
          protocol: TCP
        - containerPort: 24661
          name: gossip
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /ready
            port: http
          periodSeconds: 3
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 100m
            memory: 2Gi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/cortex
          name: config
          readOnly: true
        - mountPath: /cortex
          name: data
        - mountPath: /tmp
          name: tmp
      enableServiceLinks: false
      nodeSelector:
        example.com/pool: monitoring
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: metrics-cortex-09209b52
      terminationGracePeriodSeconds: 1200
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: metrics-cortex-config-893c8545
          - configMap:
              name: metrics-cortex-runtime-config-92cb7981
      - emptyDir: {}
        name: tmp
  updateStrategy:
    rollingUpdate:
      partition: 0
    type: RollingUpdate
  volumeClaimTemplates:
  - metadata:
      annotations:
        crossplane.io/composition-resource-name: cortex-ingester.data-unadopted
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 20Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: cortex-ingester.data-0-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.addons.cortex=74234e98
    managedcluster.fn.crossplane.io/size: 20Gi
  labels:
    app.kubernetes.io/component: cortex-ingester
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-ingester.data-0
  name: data-metrics-cortex-ingester-aafada32-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 20Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: cortex-ingester.data-1-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.addons.cortex=74234e98
    managedcluster.fn.crossplane.io/size: 20Gi
  labels:
    app.kubernetes.io/component: cortex-ingester
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-ingester.data-1
  name: data-metrics-cortex-ingester-aafada32-1
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 20Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: cortex-ingester.data-2-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.addons.cortex=74234e98
    managedcluster.fn.crossplane.io/size: 20Gi
  labels:
    app.kubernetes.io/component: cortex-ingester
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-ingester.data-2
  name: data-metrics-cortex-ingester-aafada32-2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 20Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: cortex-ingester.data-3-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.addons.cortex=74234e98
    managedcluster.fn.crossplane.io/size: 20Gi
  labels:
    app.kubernetes.io/component: cortex-ingester
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-ingester.data-3
  name: data-metrics-cortex-ingester-aafada32-3
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 20Gi
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-networkpolicy
  labels:
    app.kubernetes.io/component: cortex
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex
  name: metrics-cortex-09209b52
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  ingress:
  - from:
    - podSelector: {}
    ports:
    - port: 8080
      protocol: TCP
  - from:
    - podSelector:
        matchExpressions:
        - key: managedcluster.fn.crossplane.io/role
          operator: In
          values:
          - cortex-alertmanager
          - cortex-compactor
          - cortex-distributor
          - cortex-ingester
          - cortex-querier
          - cortex-query-frontend
          - cortex-ruler
          - cortex-store-gateway
        matchLabels:
          app.kubernetes.io/instance: metrics
    ports:
    - port: 24660
      protocol: TCP
    - port: 24661
      protocol: TCP
  podSelector:
    matchExpressions:
    - key: managedcluster.fn.crossplane.io/role
      operator: In
      values:
      - prometheus-agent
      - cortex-alertmanager
      - cortex-compactor
      - cortex-distributor
      - cortex-ingester
      - cortex-querier
      - cortex-query-frontend
      - cortex-ruler
      - cortex-store-gateway
    matchLabels:
      app.kubernetes.io/instance: metrics
  policyTypes:
  - Ingress
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-querier-deployment
    managedcluster.fn.crossplane.io/settings-hash: ed805fa4
    managedcluster.fn.crossplane.io/template-hash: 32601b08
  labels:
    app.kubernetes.io/component: cortex-querier
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-querier
  name: metrics-cortex-querier-0831d9c2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-querier
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: 752c7cbb
        managedcluster.fn.crossplane.io/replication-factor: "3"
        managedcluster.fn.crossplane.io/secrets-hash: ab5a659f
      labels:
        app.kubernetes.io/component: cortex-querier
        app.kubernetes.io/instance: metrics
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/cortex-gossip: "true"
        managedcluster.fn.crossplane.io/role: cortex-querier
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-querier
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-querier
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/cortex
        - -target=querier
        - -config.file=/etc/cortex/config.yaml
        - -memberlist.advertise-addr=$(POD_IP)
        env:
        - name: POD_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.podIP
        - name: AWS_ACCESS_KEY_ID
          valueFrom:
            secretKeyRef:
              key: AWS_ACCESS_KEY_ID
              name: metrics-s3
        - name: AWS_SECRET_ACCESS_KEY
          valueFrom:
            secretKeyRef:
              key: AWS_SECRET_ACCESS_KEY
              name: metrics-s3
        image: quay.io/cortexproject/cortex:v1.21.1
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /services
            port: http
          periodSeconds: 30
          timeoutSeconds: 10
        name: main
        ports:
        - containerPort: 8080
          name: http
          protocol: TCP
        - containerPort: 24660
          name: grpc
          protocol: TCP
        - containerPort: 24661
          name: gossip
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /ready
            port: http
          periodSeconds: 3
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 50m
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/cortex
          name: config
          readOnly: true
        - mountPath: /cortex
          name: data
        - mountPath: /tmp
          name: tmp
      enableServiceLinks: false
      nodeSelector:
        example.com/pool: monitoring
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: metrics-cortex-09209b52
      terminationGracePeriodSeconds: 150
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: metrics-cortex-config-893c8545
          - configMap:
              name: metrics-cortex-runtime-config-92cb7981
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: data
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-querier-poddisruptionbudget
  labels:
    app.kubernetes.io/component: cortex-querier
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-querier
  name: metrics-cortex-querier-0831d9c2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-querier
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-querier-service
  labels:
    app.kubernetes.io/component: cortex-querier
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    job: team-a.querier
    managedcluster.fn.crossplane.io/role: cortex-querier
    name: querier
  name: metrics-cortex-querier-0831d9c2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  ports:
  - name: http
    port: 8080
    protocol: TCP
    targetPort: http
  - name: grpc
    port: 9095
    protocol: TCP
    targetPort: grpc
  selector:
    app.kubernetes.io/instance: metrics
    managedcluster.fn.crossplane.io/role: cortex-querier
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-query-frontend-deployment
    managedcluster.fn.crossplane.io/settings-hash: ed0a1f0e
    managedcluster.fn.crossplane.io/template-hash: 3908186b
  labels:
    app.kubernetes.io/component: cortex-query-frontend
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-query-frontend
  name: metrics-cortex-query-frontend-edcc16ce
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-query-frontend
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: 752c7cbb
        managedcluster.fn.crossplane.io/replication-factor: "3"
      labels:
        app.kubernetes.io/component: cortex-query-frontend
        app.kubernetes.io/instance: metrics
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: cortex-query-frontend
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-query-frontend
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-query-frontend
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/cortex
        - -target=query-frontend
        - -config.file=/etc/cortex/config.yaml
        image: quay.io/cortexproject/cortex:v1.21.1
        lifecycle:
          preStop:
            exec:
              command:
              - /bin/sleep
              - "3"
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /services
            port: http
          periodSeconds: 30
          timeoutSeconds: 10
        name: main
        ports:
        - containerPort: 8080
          name: http
          protocol: TCP
        - containerPort: 24660
          name: grpc
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /ready
            port: http
          periodSeconds: 3
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 25m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/cortex
          name: config
          readOnly: true
        - mountPath: /cortex
          name: data
        - mountPath: /tmp
          name: tmp
      enableServiceLinks: false
      nodeSelector:
        example.com/pool: monitoring
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: metrics-cortex-09209b52
      terminationGracePeriodSeconds: 150
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: metrics-cortex-config-893c8545
          - configMap:
              name: metrics-cortex-runtime-config-92cb7981
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: data
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-query-frontend-poddisruptionbudget
  labels:
    app.kubernetes.io/component: cortex-query-frontend
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-query-frontend
  name: metrics-cortex-query-frontend-edcc16ce
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-query-frontend
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-query-frontend-service
  labels:
    app.kubernetes.io/component: cortex-query-frontend
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    job: team-a.query-frontend
    managedcluster.fn.crossplane.io/role: cortex-query-frontend
    name: query-frontend
  name: metrics-cortex-query-frontend-edcc16ce
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  ports:
  - name: http
    port: 8080
    protocol: TCP
    targetPort: http
  - name: grpc
    port: 9095
    protocol: TCP
    targetPort: grpc
  selector:
    app.kubernetes.io/instance: metrics
    managedcluster.fn.crossplane.io/role: cortex-query-frontend
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-ruler-deployment
    managedcluster.fn.crossplane.io/settings-hash: b7d64cf9
    managedcluster.fn.crossplane.io/template-hash: 2aec0acc
  labels:
    app.kubernetes.io/component: cortex-ruler
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-ruler
  name: metrics-cortex-ruler-81655732
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-ruler
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: 752c7cbb
        managedcluster.fn.crossplane.io/replication-factor: "3"
        managedcluster.fn.crossplane.io/secrets-hash: ab5a659f
      labels:
        app.kubernetes.io/component: cortex-ruler
        app.kubernetes.io/instance: metrics
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/cortex-gossip: "true"
        managedcluster.fn.crossplane.io/role: cortex-ruler
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-ruler
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-ruler
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/cortex
        - -target=ruler
        - -config.file=/etc/cortex/config.yaml
        - -memberlist.advertise-addr=$(POD_IP)
        - -ruler.ring.instance-addr=[$(POD_IP)]
        env:
        - name: POD_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.podIP
        - name: AWS_ACCESS_KEY_ID
          valueFrom:
            secretKeyRef:
              key: AWS_ACCESS_KEY_ID
              name: metrics-s3
        - name: AWS_SECRET_ACCESS_KEY
          valueFrom:
            secretKeyRef:
              key: AWS_SECRET_ACCESS_KEY
              name: metrics-s3
        image: quay.io/cortexproject/cortex:v1.21.1
        lifecycle:
          preStop:
            exec:
              command:
              - /bin/sleep
              - "3"
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /services
            port: http
          periodSeconds: 30
          timeoutSeconds: 10
        name: main
        ports:
        - containerPort: 8080
          name: http
          protocol: TCP
        - containerPort: 24660
          name: grpc
          protocol: TCP
        - containerPort: 24661
          name: gossip
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /ready
            port: http
          periodSeconds: 3
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 25m
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/cortex
          name: config
          readOnly: true
        - mountPath: /cortex
          name: data
        - mountPath: /tmp
          name: tmp
      enableServiceLinks: false
      nodeSelector:
        example.com/pool: monitoring
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: metrics-cortex-09209b52
      terminationGracePeriodSeconds: 150
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: metrics-cortex-config-893c8545
          - configMap:
              name: metrics-cortex-runtime-config-92cb7981
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: data
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-ruler-poddisruptionbudget
  labels:
    app.kubernetes.io/component: cortex-ruler
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-ruler
  name: metrics-cortex-ruler-81655732
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-ruler
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-ruler-service
  labels:
    app.kubernetes.io/component: cortex-ruler
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    job: team-a.ruler
    managedcluster.fn.crossplane.io/role: cortex-ruler
    name: ruler
  name: metrics-cortex-ruler-81655732
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  ports:
  - name: http
    port: 8080
    protocol: TCP
    targetPort: http
  - name: grpc
    port: 9095
    protocol: TCP
    targetPort: grpc
  selector:
    app.kubernetes.io/instance: metrics
    managedcluster.fn.crossplane.io/role: cortex-ruler
---
apiVersion: v1
data:
  runtime-config.yaml: |
    overrides:
      fake:
        ingestion_burst_size: 1000000
        ingestion_rate: 100000
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-runtime-config-configmap
  labels:
    app.kubernetes.io/component: cortex
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-runtime-config
  name: metrics-cortex-runtime-config-92cb7981
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-serviceaccount
  labels:
    app.kubernetes.io/component: cortex
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex
  name: metrics-cortex-09209b52
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-store-gateway-poddisruptionbudget
  labels:
    app.kubernetes.io/component: cortex-store-gateway
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-store-gateway
  name: metrics-cortex-store-gateway-c7c92a27
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-store-gateway
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-store-gateway-service
  labels:
    app.kubernetes.io/component: cortex-store-gateway
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    job: team-a.store-gateway
    managedcluster.fn.crossplane.io/role: cortex-store-gateway
    name: store-gateway
  name: metrics-cortex-store-gateway-c7c92a27
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  clusterIP: None
  ports:
  - name: http
    port: 8080
    protocol: TCP
    targetPort: http
  - name: grpc
    port: 24660
    protocol: TCP
    targetPort: grpc
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: metrics
    managedcluster.fn.crossplane.io/role: cortex-store-gateway
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-store-gateway-statefulset
    managedcluster.fn.crossplane.io/settings-hash: ca477d38
    managedcluster.fn.crossplane.io/template-hash: 205ef5e8
  labels:
    app.kubernetes.io/component: cortex-store-gateway
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-store-gateway
  name: metrics-cortex-store-gateway-c7c92a27
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: cortex-store-gateway
  serviceName: metrics-cortex-store-gateway-c7c92a27
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: 752c7cbb
        managedcluster.fn.crossplane.io/replication-factor: "3"
        managedcluster.fn.crossplane.io/secrets-hash: ab5a659f
      labels:
        app.kubernetes.io/component: cortex-store-gateway
        app.kubernetes.io/instance: metrics
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/cortex-gossip: "true"
        managedcluster.fn.crossplane.io/role: cortex-store-gateway
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-store-gateway
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: cortex-store-gateway
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/cortex
        - -target=store-gateway
        - -config.file=/etc/cortex/config.yaml
        - -memberlist.advertise-addr=$(POD_IP)
        - -store-gateway.sharding-ring.instance-addr=[$(POD_IP)]
        env:
        - name: POD_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.podIP
        - name: AWS_ACCESS_KEY_ID
          valueFrom:
            secretKeyRef:
              key: AWS_ACCESS_KEY_ID
              name: metrics-s3
        - name: AWS_SECRET_ACCESS_KEY
          valueFrom:
            secretKeyRef:
              key: AWS_SECRET_ACCESS_KEY
              name: metrics-s3
        image: quay.io/cortexproject/cortex:v1.21.1
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /services
            port: http
          periodSeconds: 30
          timeoutSeconds: 10
        name: main
        ports:
        - containerPort: 8080
          name: http
          protocol: TCP
        - containerPort: 24660
          name: grpc
          protocol: TCP
        - containerPort: 24661
          name: gossip
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /ready
            port: http
          periodSeconds: 3
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 25m
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/cortex
          name: config
          readOnly: true
        - mountPath: /cortex
          name: data
        - mountPath: /tmp
          name: tmp
      enableServiceLinks: false
      nodeSelector:
        example.com/pool: monitoring
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: metrics-cortex-09209b52
      terminationGracePeriodSeconds: 120
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: metrics-cortex-config-893c8545
          - configMap:
              name: metrics-cortex-runtime-config-92cb7981
      - emptyDir: {}
        name: tmp
  updateStrategy:
    rollingUpdate:
      partition: 0
    type: RollingUpdate
  volumeClaimTemplates:
  - metadata:
      annotations:
        crossplane.io/composition-resource-name: cortex-store-gateway.data-unadopted
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: cortex-store-gateway.data-0-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.addons.cortex=74234e98
    managedcluster.fn.crossplane.io/size: 10Gi
  labels:
    app.kubernetes.io/component: cortex-store-gateway
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-store-gateway.data-0
  name: data-metrics-cortex-store-gateway-c7c92a27-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 10Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: cortex-store-gateway.data-1-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.addons.cortex=74234e98
    managedcluster.fn.crossplane.io/size: 10Gi
  labels:
    app.kubernetes.io/component: cortex-store-gateway
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: cortex-store-gateway.data-1
  name: data-metrics-cortex-store-gateway-c7c92a27-1
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 10Gi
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: etcd-client
  name: metrics-etcd-client-694ec3cd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-client-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: etcd-client
  name: metrics-etcd-client-694ec3cd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: client
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: metrics
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-networkpolicy
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: etcd
  name: metrics-etcd-bb50b693
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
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
          app.kubernetes.io/instance: metrics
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
          app.kubernetes.io/instance: metrics
    ports:
    - port: 2380
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: metrics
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: etcd
  name: metrics-etcd-bb50b693
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: etcd
  name: metrics-etcd-bb50b693
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: etcd
  name: metrics-etcd-bb50b693
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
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
    app.kubernetes.io/instance: metrics
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-statefulset
    managedcluster.fn.crossplane.io/settings-hash: a4041b5d
    managedcluster.fn.crossplane.io/template-hash: c1e29e09
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: etcd
  name: metrics-etcd-bb50b693
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: etcd
  serviceName: metrics-etcd-bb50b693
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"metrics-report-3c6d2704","prepare":{"install":true},"etcd":{"volume":"/var/lib/etcd","peerDomain":"metrics-etcd-bb50b693.team-a.svc","clientURL":"https://metrics-etcd-client-694ec3cd.team-a.svc:2379"}}'
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: metrics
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
                  app.kubernetes.io/instance: metrics
                  managedcluster.fn.crossplane.io/role: etcd
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: metrics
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
      serviceAccountName: metrics-helper-31611116
      volumes:
      - name: tls
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: metrics-etcd-bb50b693
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: metrics-state
      - configMap:
          name: metrics-state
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: etcd.data-0
  name: data-metrics-etcd-bb50b693-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: helper
  name: metrics-helper-31611116
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
rules:
- apiGroups:
  - ""
  resourceNames:
  - metrics-report-3c6d2704
  resources:
  - configmaps
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resourceNames:
  - metrics-bundle-08e83e74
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: helper
  name: metrics-helper-31611116
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: metrics-helper-31611116
subjects:
- kind: ServiceAccount
  name: metrics-helper-31611116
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: helper
  name: metrics-helper-31611116
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: metrics-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: pki
  name: metrics-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: pod-keys
  name: metrics-pod-keys-f0d320a9
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
---
apiVersion: v1
data:
  apiservers.json: |
    [{"targets":["metrics-control-plane-ec39a411-0.metrics-control-plane-ec39a411.team-a.svc:6443"],"labels":{"instance":"metrics-control-plane-ec39a411-0"}}]
  prometheus.yml: |
    global:
      scrape_interval: 30s
      external_labels:
        cluster: "metrics"
    remote_write:
    - url: http://metrics-cortex-distributor-05c44df2.team-a.svc:8080/api/v1/push
      headers:
        X-Scope-OrgID: fake
      queue_config:
        retry_on_http_429: true
    scrape_configs:
    - job_name: apiserver
      scheme: https
      tls_config:
        ca_file: /run/guest/ca.crt
        cert_file: /run/guest/tls.crt
        key_file: /run/guest/tls.key
        server_name: metrics-api.team-a.svc
      follow_redirects: false
      file_sd_configs:
      - files: [apiservers.json]
        refresh_interval: 30s
    - job_name: kubelet
      scheme: https
      metrics_path: /metrics
      tls_config: &kubelet
        ca_file: /run/guest/ca.crt
        cert_file: /run/guest/tls.crt
        key_file: /run/guest/tls.key
      follow_redirects: false
      kubernetes_sd_configs:
      - role: node
        api_server: https://metrics-api.team-a.svc:6443
        tls_config: *kubelet
      relabel_configs:
      - source_labels: [__meta_kubernetes_node_name]
        target_label: node
    - job_name: cadvisor
      scheme: https
      metrics_path: /metrics/cadvisor
      tls_config: &cadvisor
        ca_file: /run/guest/ca.crt
        cert_file: /run/guest/tls.crt
        key_file: /run/guest/tls.key
      follow_redirects: false
      kubernetes_sd_configs:
      - role: node
        api_server: https://metrics-api.team-a.svc:6443
        tls_config: *cadvisor
      relabel_configs:
      - source_labels: [__meta_kubernetes_node_name]
        target_label: node
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: prometheus-agent-configmap
  labels:
    app.kubernetes.io/component: prometheus-agent
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: prometheus-agent
  name: metrics-prometheus-agent-5c2ca78b
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: prometheus-agent-deployment
    managedcluster.fn.crossplane.io/settings-hash: bd356a9a
    managedcluster.fn.crossplane.io/template-hash: c5f0ed27
  labels:
    app.kubernetes.io/component: prometheus-agent
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: prometheus-agent
  name: metrics-prometheus-agent-5c2ca78b
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: metrics
      managedcluster.fn.crossplane.io/role: prometheus-agent
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: 4021995b
      labels:
        app.kubernetes.io/component: prometheus-agent
        app.kubernetes.io/instance: metrics
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: prometheus-agent
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/prometheus
        - --agent
        - --config.file=/etc/prometheus/prometheus.yml
        - --storage.agent.path=/prometheus
        - --storage.remote.flush-deadline=10s
        - --web.listen-address=:8080
        image: quay.io/prometheus/prometheus:v3.16.0
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /-/healthy
            port: http
          periodSeconds: 30
          timeoutSeconds: 10
        name: main
        ports:
        - containerPort: 8080
          name: http
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /-/ready
            port: http
          periodSeconds: 3
          timeoutSeconds: 3
        resources:
          requests:
            cpu: 25m
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/prometheus
          name: config
          readOnly: true
        - mountPath: /run/guest
          name: identity
          readOnly: true
        - mountPath: /prometheus
          name: data
      enableServiceLinks: false
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      volumes:
      - configMap:
          name: metrics-prometheus-agent-5c2ca78b
        name: config
      - name: identity
        secret:
          defaultMode: 288
          secretName: metrics-prometheus-agent-5c2ca78b
      - emptyDir: {}
        name: data
---
apiVersion: v1
data:
  ca.crt: (masked)
  tls.crt: (masked)
  tls.key: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: prometheus-agent-secret
  labels:
    app.kubernetes.io/component: prometheus-agent
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: prometheus-agent
  name: metrics-prometheus-agent-5c2ca78b
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: report-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: report
  name: metrics-report-3c6d2704
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
---
apiVersion: v1
data:
  address: metrics-api.team-a.svc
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
  lineage: 20ab2a8b
  networkFor: agents
  networkOverlay: UDP
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  settingsInForce: c59c652b
  tolerated: "4"
  volume.cortex-compactor: 'claim:'
  volume.cortex-ingester: 'claim:'
  volume.cortex-store-gateway: 'claim:'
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
    app.kubernetes.io/instance: metrics
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: metrics
    managedcluster.fn.crossplane.io/role: state
  name: metrics-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: metrics
    uid: cbc87621-21bd-5d8f-911b-9b1d8806d2dc
