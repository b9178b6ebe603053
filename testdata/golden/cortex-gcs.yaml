---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: on-gcs
  namespace: team-a
status:
  acceptedDigest: 11682fd7fb7eafc3aefa6af08734ca735003b2e0d8e8880987491e398a138b87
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
  - message: 'Unready resources: control-plane-statefulset, cortex-compactor-statefulset,
      cortex-distributor-deployment, and 6 more'
    reason: Creating
    status: "False"
    type: Ready
  cortex:
    queryURL: http://on-gcs-cortex-query-frontend-78622242.team-a.svc:8080/prometheus
    remoteWriteURL: http://on-gcs-cortex-distributor-278f1cfb.team-a.svc:8080/api/v1/push
  endpoint: https://on-gcs-api.team-a.svc:6443
  kubeconfigSecretName: on-gcs-kubeconfig
  recorded:
    address: on-gcs-api.team-a.svc
    addressFrom: ClusterIP
    apiPort: "6443"
    bundleRevision: "1"
    clusterDomain: cluster.local
    continuousByDefault: "true"
    datastore: Etcd
    datastoreFrom: defaults
    distribution: k3s
    etcdMembers: "1"
    fixedConfig: '{"disable-cloud-controller":true}'
    joinTokenLifetime: none
    konnectivityPort: "8132"
    lineage: 2d3c5b00
    networkOverlay: UDP
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    settingsInForce: 6e9bf417
    tolerated: 4 47037c04
    tunnelMachines: none
    volume.cortex-compactor: 'claim:'
    volume.cortex-ingester: 'claim:'
    volume.cortex-store-gateway: 'claim:'
    volume.etcd: 'claim:'
    wantedVersion: v1.34.3+k3s1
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: accepted
  name: on-gcs-accepted-8ee4dd60
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: api
  name: on-gcs-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  ports:
  - name: api
    port: 6443
    protocol: TCP
    targetPort: api
  selector:
    app.kubernetes.io/instance: on-gcs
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: bundle
  name: on-gcs-bundle-98b63b9d
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: v1
data:
  config.yaml: |
    agent-token-file: /etc/managed-cluster/keys/agent-token
    cluster-cidr: 10.52.0.0/16
    cluster-domain: cluster.local
    data-dir: /var/lib/rancher/k3s
    datastore-cafile: /etc/managed-cluster/etcd/ca.crt
    datastore-certfile: /etc/managed-cluster/etcd/tls.crt
    datastore-endpoint: https://on-gcs-etcd-client-d366dafb.team-a.svc:2379
    datastore-keyfile: /etc/managed-cluster/etcd/tls.key
    disable:
      - servicelb
      - traefik
    disable-agent: true
    disable-cloud-controller: true
    egress-selector-mode: cluster
    https-listen-port: 6443
    kube-apiserver-arg:
      - service-account-jwks-uri=https://kubernetes.default.svc.cluster.local/openid/v1/jwks
    kube-controller-manager-arg:
      - kube-api-burst=200
    service-cidr: 10.53.0.0/16
    tls-san:
      - on-gcs-api
      - on-gcs-api.team-a
      - on-gcs-api.team-a.svc
      - on-gcs-api.team-a.svc.cluster.local
    token-file: /etc/managed-cluster/keys/server-token
    write-kubeconfig: /etc/rancher/k3s/k3s.yaml
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: config
  name: on-gcs-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: control-plane
  name: on-gcs-control-plane-9fe36346
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: control-plane
  name: on-gcs-control-plane-9fe36346
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: on-gcs
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: 13d8fe1c
    managedcluster.fn.crossplane.io/template-hash: e8320210
    managedcluster.fn.crossplane.io/version: v1.34.3+k3s1
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: control-plane
  name: on-gcs-control-plane-9fe36346
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: on-gcs-control-plane-9fe36346
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/config-hash: 2de9147c
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"on-gcs-report-caa85427","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/config.yaml","sha256":"ef50eb9f6ff6e478"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/rancher/k3s/server/tls/server-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/client-ca.crt","to":"/var/lib/rancher/k3s/server/tls/client-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/rancher/k3s/server/tls/request-header-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/rancher/k3s/server/tls/server-ca.key","mode":384},{"from":"/etc/managed-cluster/keys/client-ca.key","to":"/var/lib/rancher/k3s/server/tls/client-ca.key","mode":384},{"from":"/etc/managed-cluster/keys/front-proxy-ca.key","to":"/var/lib/rancher/k3s/server/tls/request-header-ca.key","mode":384},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/rancher/k3s/server/tls/service.key","mode":384},{"from":"/etc/managed-cluster/keys/server-token","to":"/etc/rancher/node/password","mode":384,"digest":true}]},"server":{"kubeconfig":"/var/lib/rancher/k3s/server/cred/admin.kubeconfig","bundle":"on-gcs-bundle-98b63b9d","probePort":10280,"etcdEndpoints":["https://on-gcs-etcd-client-d366dafb.team-a.svc:2379"],"etcdTLS":true,"service":"https://on-gcs-api.team-a.svc:6443"}}'
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: on-gcs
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
                  app.kubernetes.io/instance: on-gcs
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: on-gcs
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
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
        - mountPath: /var/lib/rancher/k3s
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /run
          name: run
        - mountPath: /etc/rancher
          name: etc-rancher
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
        - server
        - --config
        - /etc/managed-cluster/config/config.yaml
        command:
        - /managed-cluster/runner
        - run
        - --
        - /bin/k3s
        env:
        - name: GOGC
          value: "40"
        - name: KUBECONFIG
          value: /var/lib/rancher/k3s/server/cred/admin.kubeconfig
        - name: HOME
          value: /tmp
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        image: docker.io/rancher/k3s:v1.34.3-k3s1
        lifecycle:
          preStop:
            exec:
              command:
              - sleep
              - "5"
        livenessProbe:
          failureThreshold: 8
          httpGet:
            path: /ping
            port: api
            scheme: HTTPS
          initialDelaySeconds: 900
          periodSeconds: 15
          timeoutSeconds: 10
        name: main
        ports:
        - containerPort: 6443
          name: api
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
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /var/lib/rancher/k3s
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /run
          name: run
        - mountPath: /etc/rancher
          name: etc-rancher
        - mountPath: /etc/managed-cluster/config
          name: config
          readOnly: true
        - mountPath: /etc/managed-cluster/keys
          name: keys
          readOnly: true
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
        - mountPath: /var/lib/rancher/k3s
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /run
          name: run
        - mountPath: /etc/rancher
          name: etc-rancher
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
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: on-gcs-helper-bc19a87e
      volumes:
      - configMap:
          name: on-gcs-config
        name: config
      - configMap:
          name: on-gcs-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: on-gcs-pod-keys-fcd9cc2e
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: on-gcs-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: on-gcs-bundle-98b63b9d
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: run
      - emptyDir: {}
        name: etc-rancher
      - name: etcd
        secret:
          defaultMode: 288
          secretName: on-gcs-etcd-client-d366dafb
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
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-compactor-poddisruptionbudget
  labels:
    app.kubernetes.io/component: cortex-compactor
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-compactor
  name: on-gcs-cortex-compactor-2538b4e7
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    job: team-a.compactor
    managedcluster.fn.crossplane.io/role: cortex-compactor
    name: compactor
  name: on-gcs-cortex-compactor-2538b4e7
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  clusterIP: None
  ports:
  - name: http
    port: 8080
    protocol: TCP
    targetPort: http
  - name: grpc
    port: 17588
    protocol: TCP
    targetPort: grpc
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-compactor
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-compactor-statefulset
    managedcluster.fn.crossplane.io/settings-hash: 497aff94
    managedcluster.fn.crossplane.io/template-hash: 64a39e50
  labels:
    app.kubernetes.io/component: cortex-compactor
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-compactor
  name: on-gcs-cortex-compactor-2538b4e7
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
      managedcluster.fn.crossplane.io/role: cortex-compactor
  serviceName: on-gcs-cortex-compactor-2538b4e7
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: b0a4cc2e
        managedcluster.fn.crossplane.io/replication-factor: "3"
      labels:
        app.kubernetes.io/component: cortex-compactor
        app.kubernetes.io/instance: on-gcs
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
                  app.kubernetes.io/instance: on-gcs
                  managedcluster.fn.crossplane.io/role: cortex-compactor
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: on-gcs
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
        - containerPort: 17588
          name: grpc
          protocol: TCP
        - containerPort: 17589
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
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: on-gcs-cortex-43d81d1b
      terminationGracePeriodSeconds: 120
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: on-gcs-cortex-config-cb27fd4a
          - configMap:
              name: on-gcs-cortex-runtime-config-31d081cd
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-compactor.data-0
  name: data-on-gcs-cortex-compactor-2538b4e7-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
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
    auth_enabled: false
    blocks_storage:
      backend: gcs
      bucket_store:
        sync_dir: /cortex/sync
        sync_interval: 1m
      gcs:
        bucket_name: team-a-metrics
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
          prefix: team-a/on-gcs/compactor.sharding_ring/
          store: memberlist
        wait_stability_min_duration: 10s
    distributor:
      ha_tracker:
        kvstore:
          prefix: team-a/on-gcs/distributor.ha_tracker/
          store: memberlist
      ring:
        kvstore:
          prefix: team-a/on-gcs/distributor.ring/
          store: memberlist
      shard_by_all_labels: true
    frontend_worker:
      frontend_address: on-gcs-cortex-frontend-discovery-703829a5.team-a.svc:17588
    ingester:
      lifecycler:
        final_sleep: 0s
        readiness_check_ring_health: false
        ring:
          kvstore:
            prefix: team-a/on-gcs/ingester.lifecycler.ring/
            store: memberlist
          replication_factor: 3
        tokens_file_path: /cortex/ingester-tokens
        unregister_on_shutdown: true
    limits:
      compactor_blocks_retention_period: 30d
      out_of_order_time_window: 10m
    memberlist:
      abort_if_cluster_join_fails: false
      advertise_port: 17589
      bind_port: 17589
      join_members:
        - on-gcs-cortex-gossip-55308288.team-a.svc:17589
      rejoin_interval: 30s
    querier:
      active_query_tracker_dir: /cortex/queries
    runtime_config:
      file: /etc/cortex/runtime-config.yaml
    server:
      grpc_listen_port: 17588
      http_listen_port: 8080
    store_gateway:
      disabled_tenants: alertmanager,alerts,rules
      sharding_enabled: true
      sharding_ring:
        kvstore:
          prefix: team-a/on-gcs/store_gateway.sharding_ring/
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-config
  name: on-gcs-cortex-config-cb27fd4a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-distributor-deployment
    managedcluster.fn.crossplane.io/settings-hash: 497aff94
    managedcluster.fn.crossplane.io/template-hash: 7c0638c5
  labels:
    app.kubernetes.io/component: cortex-distributor
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-distributor
  name: on-gcs-cortex-distributor-278f1cfb
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
      managedcluster.fn.crossplane.io/role: cortex-distributor
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: b0a4cc2e
        managedcluster.fn.crossplane.io/replication-factor: "3"
      labels:
        app.kubernetes.io/component: cortex-distributor
        app.kubernetes.io/instance: on-gcs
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
                  app.kubernetes.io/instance: on-gcs
                  managedcluster.fn.crossplane.io/role: cortex-distributor
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: on-gcs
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
        - containerPort: 17588
          name: grpc
          protocol: TCP
        - containerPort: 17589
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
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: on-gcs-cortex-43d81d1b
      terminationGracePeriodSeconds: 60
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: on-gcs-cortex-config-cb27fd4a
          - configMap:
              name: on-gcs-cortex-runtime-config-31d081cd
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-distributor
  name: on-gcs-cortex-distributor-278f1cfb
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    job: team-a.distributor
    managedcluster.fn.crossplane.io/role: cortex-distributor
    name: distributor
  name: on-gcs-cortex-distributor-278f1cfb
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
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
    app.kubernetes.io/instance: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-distributor
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-frontend-discovery-service
  labels:
    app.kubernetes.io/component: cortex-query-frontend
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-frontend-discovery
  name: on-gcs-cortex-frontend-discovery-703829a5
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  clusterIP: None
  ports:
  - name: grpc
    port: 17588
    protocol: TCP
    targetPort: grpc
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-query-frontend
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-gossip-service
  labels:
    app.kubernetes.io/component: cortex
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-gossip
  name: on-gcs-cortex-gossip-55308288
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  clusterIP: None
  ports:
  - name: gossip
    port: 17589
    protocol: TCP
    targetPort: gossip
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: on-gcs
    managedcluster.fn.crossplane.io/cortex-gossip: "true"
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-ingester-poddisruptionbudget
  labels:
    app.kubernetes.io/component: cortex-ingester
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-ingester
  name: on-gcs-cortex-ingester-4ab7a0a6
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    job: team-a.ingester
    managedcluster.fn.crossplane.io/role: cortex-ingester
    name: ingester
  name: on-gcs-cortex-ingester-4ab7a0a6
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  clusterIP: None
  ports:
  - name: http
    port: 8080
    protocol: TCP
    targetPort: http
  - name: grpc
    port: 17588
    protocol: TCP
    targetPort: grpc
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-ingester
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-ingester-statefulset
    managedcluster.fn.crossplane.io/settings-hash: 497aff94
    managedcluster.fn.crossplane.io/template-hash: 0ec3087b
  labels:
    app.kubernetes.io/component: cortex-ingester
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-ingester
  name: on-gcs-cortex-ingester-4ab7a0a6
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
      managedcluster.fn.crossplane.io/role: cortex-ingester
  serviceName: on-gcs-cortex-ingester-4ab7a0a6
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: b0a4cc2e
        managedcluster.fn.crossplane.io/replication-factor: "3"
      labels:
        app.kubernetes.io/component: cortex-ingester
        app.kubernetes.io/instance: on-gcs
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
                  app.kubernetes.io/instance: on-gcs
                  managedcluster.fn.crossplane.io/role: cortex-ingester
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: on-gcs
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
        - containerPort: 17588
          name: grpc
          protocol: TCP
        - containerPort: 17589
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
            memory: 512Mi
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
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: on-gcs-cortex-43d81d1b
      terminationGracePeriodSeconds: 1200
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: on-gcs-cortex-config-cb27fd4a
          - configMap:
              name: on-gcs-cortex-runtime-config-31d081cd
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
          storage: 10Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: cortex-ingester.data-0-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.addons.cortex=74234e98
    managedcluster.fn.crossplane.io/size: 10Gi
  labels:
    app.kubernetes.io/component: cortex-ingester
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-ingester.data-0
  name: data-on-gcs-cortex-ingester-4ab7a0a6-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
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
    crossplane.io/composition-resource-name: cortex-ingester.data-1-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.addons.cortex=74234e98
    managedcluster.fn.crossplane.io/size: 10Gi
  labels:
    app.kubernetes.io/component: cortex-ingester
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-ingester.data-1
  name: data-on-gcs-cortex-ingester-4ab7a0a6-1
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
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
    crossplane.io/composition-resource-name: cortex-ingester.data-2-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.addons.cortex=74234e98
    managedcluster.fn.crossplane.io/size: 10Gi
  labels:
    app.kubernetes.io/component: cortex-ingester
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-ingester.data-2
  name: data-on-gcs-cortex-ingester-4ab7a0a6-2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 10Gi
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-networkpolicy
  labels:
    app.kubernetes.io/component: cortex
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex
  name: on-gcs-cortex-43d81d1b
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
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
          app.kubernetes.io/instance: on-gcs
    ports:
    - port: 17588
      protocol: TCP
    - port: 17589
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
      app.kubernetes.io/instance: on-gcs
  policyTypes:
  - Ingress
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-querier-deployment
    managedcluster.fn.crossplane.io/settings-hash: 497aff94
    managedcluster.fn.crossplane.io/template-hash: e202d7d2
  labels:
    app.kubernetes.io/component: cortex-querier
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-querier
  name: on-gcs-cortex-querier-8e2004e9
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
      managedcluster.fn.crossplane.io/role: cortex-querier
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: b0a4cc2e
        managedcluster.fn.crossplane.io/replication-factor: "3"
      labels:
        app.kubernetes.io/component: cortex-querier
        app.kubernetes.io/instance: on-gcs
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
                  app.kubernetes.io/instance: on-gcs
                  managedcluster.fn.crossplane.io/role: cortex-querier
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: on-gcs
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
        - containerPort: 17588
          name: grpc
          protocol: TCP
        - containerPort: 17589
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
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: on-gcs-cortex-43d81d1b
      terminationGracePeriodSeconds: 150
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: on-gcs-cortex-config-cb27fd4a
          - configMap:
              name: on-gcs-cortex-runtime-config-31d081cd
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-querier
  name: on-gcs-cortex-querier-8e2004e9
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    job: team-a.querier
    managedcluster.fn.crossplane.io/role: cortex-querier
    name: querier
  name: on-gcs-cortex-querier-8e2004e9
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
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
    app.kubernetes.io/instance: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-querier
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-query-frontend-deployment
    managedcluster.fn.crossplane.io/settings-hash: 497aff94
    managedcluster.fn.crossplane.io/template-hash: 7c46a625
  labels:
    app.kubernetes.io/component: cortex-query-frontend
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-query-frontend
  name: on-gcs-cortex-query-frontend-78622242
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
      managedcluster.fn.crossplane.io/role: cortex-query-frontend
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: b0a4cc2e
        managedcluster.fn.crossplane.io/replication-factor: "3"
      labels:
        app.kubernetes.io/component: cortex-query-frontend
        app.kubernetes.io/instance: on-gcs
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
                  app.kubernetes.io/instance: on-gcs
                  managedcluster.fn.crossplane.io/role: cortex-query-frontend
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: on-gcs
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
        - containerPort: 17588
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
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: on-gcs-cortex-43d81d1b
      terminationGracePeriodSeconds: 150
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: on-gcs-cortex-config-cb27fd4a
          - configMap:
              name: on-gcs-cortex-runtime-config-31d081cd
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-query-frontend
  name: on-gcs-cortex-query-frontend-78622242
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    job: team-a.query-frontend
    managedcluster.fn.crossplane.io/role: cortex-query-frontend
    name: query-frontend
  name: on-gcs-cortex-query-frontend-78622242
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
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
    app.kubernetes.io/instance: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-query-frontend
---
apiVersion: v1
data:
  runtime-config.yaml: |
    {}
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-runtime-config-configmap
  labels:
    app.kubernetes.io/component: cortex
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-runtime-config
  name: on-gcs-cortex-runtime-config-31d081cd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-serviceaccount
    iam.gke.io/gcp-service-account: cortex@example-project.iam.gserviceaccount.com
  labels:
    app.kubernetes.io/component: cortex
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex
  name: on-gcs-cortex-43d81d1b
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-store-gateway-poddisruptionbudget
  labels:
    app.kubernetes.io/component: cortex-store-gateway
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-store-gateway
  name: on-gcs-cortex-store-gateway-fd724f56
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    job: team-a.store-gateway
    managedcluster.fn.crossplane.io/role: cortex-store-gateway
    name: store-gateway
  name: on-gcs-cortex-store-gateway-fd724f56
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  clusterIP: None
  ports:
  - name: http
    port: 8080
    protocol: TCP
    targetPort: http
  - name: grpc
    port: 17588
    protocol: TCP
    targetPort: grpc
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-store-gateway
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: cortex-store-gateway-statefulset
    managedcluster.fn.crossplane.io/settings-hash: 497aff94
    managedcluster.fn.crossplane.io/template-hash: 2e5840c8
  labels:
    app.kubernetes.io/component: cortex-store-gateway
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-store-gateway
  name: on-gcs-cortex-store-gateway-fd724f56
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
      managedcluster.fn.crossplane.io/role: cortex-store-gateway
  serviceName: on-gcs-cortex-store-gateway-fd724f56
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: b0a4cc2e
        managedcluster.fn.crossplane.io/replication-factor: "3"
      labels:
        app.kubernetes.io/component: cortex-store-gateway
        app.kubernetes.io/instance: on-gcs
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
                  app.kubernetes.io/instance: on-gcs
                  managedcluster.fn.crossplane.io/role: cortex-store-gateway
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: on-gcs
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
        - containerPort: 17588
          name: grpc
          protocol: TCP
        - containerPort: 17589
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
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: on-gcs-cortex-43d81d1b
      terminationGracePeriodSeconds: 120
      volumes:
      - name: config
        projected:
          sources:
          - configMap:
              name: on-gcs-cortex-config-cb27fd4a
          - configMap:
              name: on-gcs-cortex-runtime-config-31d081cd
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-store-gateway.data-0
  name: data-on-gcs-cortex-store-gateway-fd724f56-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: cortex-store-gateway.data-1
  name: data-on-gcs-cortex-store-gateway-fd724f56-1
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: etcd-client
  name: on-gcs-etcd-client-d366dafb
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-client-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: etcd-client
  name: on-gcs-etcd-client-d366dafb
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: client
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: on-gcs
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-networkpolicy
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: etcd
  name: on-gcs-etcd-a0c80768
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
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
          app.kubernetes.io/instance: on-gcs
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
          app.kubernetes.io/instance: on-gcs
    ports:
    - port: 2380
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: etcd
  name: on-gcs-etcd-a0c80768
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: etcd
  name: on-gcs-etcd-a0c80768
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: etcd
  name: on-gcs-etcd-a0c80768
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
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
    app.kubernetes.io/instance: on-gcs
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-statefulset
    managedcluster.fn.crossplane.io/settings-hash: a4041b5d
    managedcluster.fn.crossplane.io/template-hash: 6648c70b
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: etcd
  name: on-gcs-etcd-a0c80768
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
      managedcluster.fn.crossplane.io/role: etcd
  serviceName: on-gcs-etcd-a0c80768
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"on-gcs-report-caa85427","prepare":{"install":true},"etcd":{"volume":"/var/lib/etcd","peerDomain":"on-gcs-etcd-a0c80768.team-a.svc","clientURL":"https://on-gcs-etcd-client-d366dafb.team-a.svc:2379"}}'
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: on-gcs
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
                  app.kubernetes.io/instance: on-gcs
                  managedcluster.fn.crossplane.io/role: etcd
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: on-gcs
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
      serviceAccountName: on-gcs-helper-bc19a87e
      volumes:
      - name: tls
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: on-gcs-etcd-a0c80768
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: on-gcs-state
      - configMap:
          name: on-gcs-state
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: etcd.data-0
  name: data-on-gcs-etcd-a0c80768-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: helper
  name: on-gcs-helper-bc19a87e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
rules:
- apiGroups:
  - ""
  resourceNames:
  - on-gcs-report-caa85427
  resources:
  - configmaps
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resourceNames:
  - on-gcs-bundle-98b63b9d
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: helper
  name: on-gcs-helper-bc19a87e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: on-gcs-helper-bc19a87e
subjects:
- kind: ServiceAccount
  name: on-gcs-helper-bc19a87e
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: helper
  name: on-gcs-helper-bc19a87e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: on-gcs-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: v1
data:
  agent-token: (masked)
  ca.crt: (masked)
  ca.key: (masked)
  client-ca.crt: (masked)
  client-ca.key: (masked)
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: pki
  name: on-gcs-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: v1
data:
  agent-token: (masked)
  ca.crt: (masked)
  ca.key: (masked)
  client-ca.crt: (masked)
  client-ca.key: (masked)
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: pod-keys
  name: on-gcs-pod-keys-fcd9cc2e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: v1
data:
  apiservers.json: |
    [{"targets":["on-gcs-control-plane-9fe36346-0.on-gcs-control-plane-9fe36346.team-a.svc:6443"],"labels":{"instance":"on-gcs-control-plane-9fe36346-0"}}]
  prometheus.yml: |
    global:
      scrape_interval: 60s
      external_labels:
        cluster: "on-gcs"
    remote_write:
    - url: http://on-gcs-cortex-distributor-278f1cfb.team-a.svc:8080/api/v1/push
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
        server_name: on-gcs-api.team-a.svc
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
        api_server: https://on-gcs-api.team-a.svc:6443
        tls_config: *kubelet
      relabel_configs:
      - source_labels: [__meta_kubernetes_node_name]
        target_label: node
      - source_labels: [__meta_kubernetes_node_name]
        target_label: __metrics_path__
        replacement: /api/v1/nodes/$1/proxy/metrics
      - target_label: __address__
        replacement: on-gcs-api.team-a.svc:6443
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
        api_server: https://on-gcs-api.team-a.svc:6443
        tls_config: *cadvisor
      relabel_configs:
      - source_labels: [__meta_kubernetes_node_name]
        target_label: node
      - source_labels: [__meta_kubernetes_node_name]
        target_label: __metrics_path__
        replacement: /api/v1/nodes/$1/proxy/metrics/cadvisor
      - target_label: __address__
        replacement: on-gcs-api.team-a.svc:6443
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: prometheus-agent-configmap
  labels:
    app.kubernetes.io/component: prometheus-agent
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: prometheus-agent
  name: on-gcs-prometheus-agent-5462d3aa
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: prometheus-agent-deployment
    managedcluster.fn.crossplane.io/settings-hash: 6fb1944f
    managedcluster.fn.crossplane.io/template-hash: 4d643174
  labels:
    app.kubernetes.io/component: prometheus-agent
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: prometheus-agent
  name: on-gcs-prometheus-agent-5462d3aa
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: on-gcs
      managedcluster.fn.crossplane.io/role: prometheus-agent
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: e68f06ed
      labels:
        app.kubernetes.io/component: prometheus-agent
        app.kubernetes.io/instance: on-gcs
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
          name: on-gcs-prometheus-agent-5462d3aa
        name: config
      - name: identity
        secret:
          defaultMode: 288
          secretName: on-gcs-prometheus-agent-5462d3aa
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
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: prometheus-agent
  name: on-gcs-prometheus-agent-5462d3aa
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: report-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: report
  name: on-gcs-report-caa85427
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
---
apiVersion: v1
data:
  address: on-gcs-api.team-a.svc
  addressFrom: ClusterIP
  apiPort: "6443"
  bundleRevision: "1"
  clusterDomain: cluster.local
  continuousByDefault: "true"
  datastore: Etcd
  datastoreFrom: defaults
  distribution: k3s
  etcdMembers: "1"
  fixedConfig: '{"disable-cloud-controller":true}'
  joinTokenLifetime: none
  konnectivityPort: "8132"
  lineage: 2d3c5b00
  networkOverlay: UDP
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  settingsInForce: 6e9bf417
  tolerated: 4 47037c04
  tunnelMachines: none
  volume.cortex-compactor: 'claim:'
  volume.cortex-ingester: 'claim:'
  volume.cortex-store-gateway: 'claim:'
  volume.etcd: 'claim:'
  wantedVersion: v1.34.3+k3s1
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: state-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: on-gcs
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: on-gcs
    managedcluster.fn.crossplane.io/role: state
  name: on-gcs-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: on-gcs
    uid: 6ea41cd6-ed5d-5a17-99f0-2407476890c5
