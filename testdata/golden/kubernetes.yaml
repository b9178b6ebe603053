---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: upstream
  namespace: team-a
status:
  acceptedDigest: c56ba92aeec3ce2e94cb91d29f0a795fbb4fda50c848ab607766cc4c84a610bd
  activity: Creating
  conditions:
  - reason: Available
    status: "True"
    type: SpecAccepted
  - message: no control-plane replica has reached the datastore; see ControlPlaneReady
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
  - message: the control plane, which applies the bundle, is not up
    reason: Starting
    status: "False"
    type: AddonsReady
  - message: the control plane has yet to apply the cluster's tokens and system objects
    reason: Starting
    status: "False"
    type: ManifestsApplied
  - message: 'Unready resources: control-plane-statefulset'
    reason: Creating
    status: "False"
    type: Ready
  endpoint: https://upstream.example.com:6443
  joinSecretName: upstream-join
  kubeconfigSecretName: upstream-kubeconfig
  recorded:
    address: upstream.example.com
    addressFrom: spec
    apiPort: "6443"
    bundleRevision: "1"
    clusterDomain: cluster.local
    continuousByDefault: "true"
    datastore: SQLite
    datastoreFrom: spec
    distribution: kubernetes
    fixedConfig: '{}'
    guestGeneration: "1"
    guestObjects: d1e6e21d
    joinTokenLifetime: 24h0m0s
    konnectivityPort: "8132"
    lineage: ee1f4a72
    metricsServer: default
    networkFor: agents
    networkOverlay: UDP
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    settingsInForce: 08c9fdb5
    tolerated: "4"
    volume.control-plane: 'claim:'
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
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: accepted
  name: upstream-accepted-315d7281
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: api
  name: upstream-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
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
    app.kubernetes.io/instance: upstream
    managedcluster.fn.crossplane.io/role: control-plane
  type: LoadBalancer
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
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: bundle
  name: upstream-bundle-e36143a1
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
---
apiVersion: v1
data:
  egress.yaml: |
    apiVersion: apiserver.k8s.io/v1beta1
    kind: EgressSelectorConfiguration
    egressSelections:
    - name: cluster
      connection:
        proxyProtocol: GRPC
        transport:
          uds:
            udsName: /var/lib/kubernetes/konnectivity.sock
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: config
  name: upstream-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: control-plane
  name: upstream-control-plane-ca3accc5
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: upstream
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
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: control-plane
  name: upstream-control-plane-ca3accc5
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: upstream
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: 47e97568
    managedcluster.fn.crossplane.io/template-hash: 8b76fa0f
    managedcluster.fn.crossplane.io/version: v1.37.2
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: control-plane
  name: upstream-control-plane-ca3accc5
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: upstream
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: upstream-control-plane-ca3accc5
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/config-hash: a70c6720
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"upstream-report-e5c2fc61","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/egress.yaml","sha256":"6d539dec6744bf08"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/kubernetes/pki/ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/kubernetes/pki/ca.key","mode":384},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/kubernetes/pki/front-proxy-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/sa.pub","to":"/var/lib/kubernetes/pki/sa.pub","mode":384},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/kubernetes/pki/sa.key","mode":384},{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/kubernetes/pki/signing.crt","mode":384,"firstBlock":true}],"leaves":[{"path":"/var/lib/kubernetes/pki/apiserver","authority":"/etc/managed-cluster/keys/ca","commonName":"kube-apiserver","names":["10.53.0.1","127.0.0.1","kubernetes","kubernetes.default","kubernetes.default.svc","kubernetes.default.svc.cluster.local","localhost","upstream-api","upstream-api.team-a","upstream-api.team-a.svc","upstream-api.team-a.svc.cluster.local","upstream.example.com"]},{"path":"/var/lib/kubernetes/pki/kubelet-client","authority":"/etc/managed-cluster/keys/ca","commonName":"kube-apiserver-kubelet-client"},{"path":"/var/lib/kubernetes/pki/front-proxy-client","authority":"/etc/managed-cluster/keys/front-proxy-ca","commonName":"front-proxy-client"},{"path":"/var/lib/kubernetes/pki/controller-manager","authority":"/etc/managed-cluster/keys/ca","commonName":"system:kube-controller-manager","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/scheduler","authority":"/etc/managed-cluster/keys/ca","commonName":"system:kube-scheduler","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/konnectivity","authority":"/etc/managed-cluster/keys/ca","commonName":"system:konnectivity-server","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/admin","authority":"/etc/managed-cluster/keys/ca","commonName":"managed-cluster-helper","groups":["system:masters"],"server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"}],"sqlite":{"volume":"/sqlite","mountPoint":"/var/lib/kubernetes/db"}},"server":{"kubeconfig":"/var/lib/kubernetes/pki/admin.conf","bundle":"upstream-bundle-e36143a1","probePort":10280,"components":[{"name":"kube-controller-manager","url":"https://127.0.0.1:10257/healthz"},{"name":"kube-scheduler","url":"https://127.0.0.1:10259/healthz"},{"name":"konnectivity","url":"http://127.0.0.1:8092/healthz"}],"awaitSocket":"/var/lib/kubernetes/kine.sock","kineSocket":"/var/lib/kubernetes/kine.sock","kinePort":10281,"program":"kube-apiserver","companions":[{"name":"kube-controller-manager","container":"controller-manager","afterServer":true},{"name":"kube-scheduler","container":"scheduler","afterServer":true},{"name":"konnectivity","container":"konnectivity","afterServer":true,"stopsLast":true,"gate":{"socket":"/var/lib/kubernetes/konnectivity-server.sock","link":"/var/lib/kubernetes/konnectivity.sock","readyURL":"http://127.0.0.1:8092/readyz"}},{"name":"kine","container":"kine","stopsLast":true}]}}'
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: upstream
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
                  app.kubernetes.io/instance: upstream
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: upstream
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
        - mountPath: /var/lib/kubernetes
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/managed-cluster/config
          name: config
          readOnly: true
        - mountPath: /etc/managed-cluster/keys
          name: keys
          readOnly: true
        - mountPath: /etc/managed-cluster/state
          name: state
          readOnly: true
        - mountPath: /sqlite
          name: data
      - args:
        - --advertise-address=127.0.0.1
        - --allow-privileged=true
        - --authorization-mode=Node,RBAC
        - --client-ca-file=/var/lib/kubernetes/pki/ca.crt
        - --egress-selector-config-file=/etc/managed-cluster/config/egress.yaml
        - --enable-admission-plugins=NodeRestriction
        - --enable-bootstrap-token-auth=true
        - --endpoint-reconciler-type=none
        - --etcd-servers=unix:///var/lib/kubernetes/kine.sock
        - --event-ttl=2h
        - --external-hostname=upstream.example.com:6443
        - --kubelet-certificate-authority=/var/lib/kubernetes/pki/ca.crt
        - --kubelet-client-certificate=/var/lib/kubernetes/pki/kubelet-client.crt
        - --kubelet-client-key=/var/lib/kubernetes/pki/kubelet-client.key
        - --kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname
        - --profiling=false
        - --proxy-client-cert-file=/var/lib/kubernetes/pki/front-proxy-client.crt
        - --proxy-client-key-file=/var/lib/kubernetes/pki/front-proxy-client.key
        - --requestheader-allowed-names=front-proxy-client
        - --requestheader-client-ca-file=/var/lib/kubernetes/pki/front-proxy-ca.crt
        - --requestheader-extra-headers-prefix=X-Remote-Extra-
        - --requestheader-group-headers=X-Remote-Group
        - --requestheader-username-headers=X-Remote-User
        - --secure-port=6443
        - --service-account-issuer=https://kubernetes.default.svc.cluster.local
        - --service-account-jwks-uri=https://kubernetes.default.svc.cluster.local/openid/v1/jwks
        - --service-account-key-file=/var/lib/kubernetes/pki/sa.pub
        - --service-account-signing-key-file=/var/lib/kubernetes/pki/sa.key
        - --service-cluster-ip-range=10.53.0.0/16
        - --shutdown-delay-duration=30s
        - --shutdown-send-retry-after=true
        - --tls-cert-file=/var/lib/kubernetes/pki/apiserver.crt
        - --tls-private-key-file=/var/lib/kubernetes/pki/apiserver.key
        command:
        - /managed-cluster/runner
        - run
        - --
        - /usr/local/bin/kube-apiserver
        env:
        - name: GOGC
          value: "40"
        - name: KUBECONFIG
          value: /var/lib/kubernetes/pki/admin.conf
        - name: HOME
          value: /tmp
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        image: registry.k8s.io/kube-apiserver:v1.37.2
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
            cpu: 100m
            memory: 256Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            add:
            - NET_BIND_SERVICE
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /var/lib/kubernetes
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/managed-cluster/config
          name: config
          readOnly: true
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
      - args:
        - --listen-address=unix:///var/lib/kubernetes/kine.sock
        - --metrics-bind-address=0
        command:
        - /managed-cluster/runner
        - run-companion
        - --
        - /bin/kine
        env:
        - name: KINE_ENDPOINT
          value: sqlite:///var/lib/kubernetes/db/state.db?_journal_mode=WAL&_busy_timeout=30000&_txlock=immediate&cache=shared
        - name: GOGC
          value: "50"
        - name: KINE_COMPACT_MIN_RETAIN
          value: "0"
        - name: KINE_WATCH_PROGRESS_NOTIFY_INTERVAL
          value: 1m
        - name: CONTAINER_NAME
          value: kine
        image: ghcr.io/k3s-io/kine:v0.17.8
        name: kine
        resources:
          requests:
            cpu: 20m
            memory: 48Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /var/lib/kubernetes
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
        - mountPath: /var/lib/kubernetes/db
          name: data
      - args:
        - --allocate-node-cidrs=true
        - --authentication-kubeconfig=/var/lib/kubernetes/pki/controller-manager.conf
        - --authorization-kubeconfig=/var/lib/kubernetes/pki/controller-manager.conf
        - --client-ca-file=/var/lib/kubernetes/pki/ca.crt
        - --cluster-cidr=10.52.0.0/16
        - --cluster-name=upstream
        - --cluster-signing-cert-file=/var/lib/kubernetes/pki/signing.crt
        - --cluster-signing-key-file=/var/lib/kubernetes/pki/ca.key
        - --controllers=*,bootstrapsigner,tokencleaner
        - --flex-volume-plugin-dir=/tmp/volume-plugins
        - --kube-api-burst=200
        - --kubeconfig=/var/lib/kubernetes/pki/controller-manager.conf
        - --leader-elect=false
        - --profiling=false
        - --requestheader-client-ca-file=/var/lib/kubernetes/pki/front-proxy-ca.crt
        - --root-ca-file=/var/lib/kubernetes/pki/ca.crt
        - --service-account-private-key-file=/var/lib/kubernetes/pki/sa.key
        - --service-cluster-ip-range=10.53.0.0/16
        - --tls-cert-file=/var/lib/kubernetes/pki/apiserver.crt
        - --tls-private-key-file=/var/lib/kubernetes/pki/apiserver.key
        - --use-service-account-credentials=true
        command:
        - /managed-cluster/runner
        - run-companion
        - --
        - /usr/local/bin/kube-controller-manager
        env:
        - name: GOGC
          value: "25"
        - name: CONTAINER_NAME
          value: controller-manager
        image: registry.k8s.io/kube-controller-manager:v1.37.2
        livenessProbe:
          failureThreshold: 10
          httpGet:
            path: /healthz
            port: controllers
            scheme: HTTPS
          periodSeconds: 60
          timeoutSeconds: 30
        name: controller-manager
        ports:
        - containerPort: 10257
          name: controllers
          protocol: TCP
        resources:
          requests:
            cpu: 20m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /var/lib/kubernetes
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
      - args:
        - --authentication-kubeconfig=/var/lib/kubernetes/pki/scheduler.conf
        - --authorization-kubeconfig=/var/lib/kubernetes/pki/scheduler.conf
        - --client-ca-file=/var/lib/kubernetes/pki/ca.crt
        - --kubeconfig=/var/lib/kubernetes/pki/scheduler.conf
        - --leader-elect=false
        - --profiling=false
        - --requestheader-client-ca-file=/var/lib/kubernetes/pki/front-proxy-ca.crt
        - --tls-cert-file=/var/lib/kubernetes/pki/apiserver.crt
        - --tls-private-key-file=/var/lib/kubernetes/pki/apiserver.key
        command:
        - /managed-cluster/runner
        - run-companion
        - --
        - /usr/local/bin/kube-scheduler
        env:
        - name: GOGC
          value: "25"
        - name: CONTAINER_NAME
          value: scheduler
        image: registry.k8s.io/kube-scheduler:v1.37.2
        livenessProbe:
          failureThreshold: 10
          httpGet:
            path: /healthz
            port: scheduler
            scheme: HTTPS
          periodSeconds: 60
          timeoutSeconds: 30
        name: scheduler
        ports:
        - containerPort: 10259
          name: scheduler
          protocol: TCP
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
        - mountPath: /var/lib/kubernetes
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
      - args:
        - --agent-namespace=kube-system
        - --agent-port=8132
        - --agent-service-account=konnectivity-agent
        - --authentication-audience=system:konnectivity-server
        - --cluster-cert=/var/lib/kubernetes/pki/apiserver.crt
        - --cluster-key=/var/lib/kubernetes/pki/apiserver.key
        - --enable-lease-controller=true
        - --keepalive-time=35s
        - --kubeconfig=/var/lib/kubernetes/pki/konnectivity.conf
        - --mode=grpc
        - --proxy-strategies=destHost,defaultRoute,default
        - --server-port=0
        - --uds-name=/var/lib/kubernetes/konnectivity-server.sock
        command:
        - /managed-cluster/runner
        - run-companion
        - --
        - /proxy-server
        env:
        - name: GOGC
          value: "50"
        - name: CONTAINER_NAME
          value: konnectivity
        image: registry.k8s.io/kas-network-proxy/proxy-server:v0.36.0
        livenessProbe:
          failureThreshold: 10
          httpGet:
            path: /healthz
            port: tunnel-health
          periodSeconds: 60
          timeoutSeconds: 30
        name: konnectivity
        ports:
        - containerPort: 8132
          name: konnectivity
          protocol: TCP
        - containerPort: 8092
          name: tunnel-health
          protocol: TCP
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
        - mountPath: /var/lib/kubernetes
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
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
        - mountPath: /var/lib/kubernetes
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /etc/managed-cluster/bundle
          name: bundle
          readOnly: true
        - mountPath: /etc/managed-cluster/kine
          name: kine-tls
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
        seLinuxOptions:
          level: s0:c295,c671,c770
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: upstream-helper-72029621
      terminationGracePeriodSeconds: 55
      volumes:
      - configMap:
          name: upstream-config
        name: config
      - configMap:
          name: upstream-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: upstream-pod-keys-601b8464
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: upstream-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: upstream-bundle-e36143a1
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - name: kine-tls
        secret:
          defaultMode: 288
          optional: true
          secretName: upstream-kine-tls-8ac1d516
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
        crossplane.io/composition-resource-name: control-plane.data-unadopted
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
    crossplane.io/composition-resource-name: control-plane.data-0-persistentvolumeclaim
    managedcluster.fn.crossplane.io/size: 4Gi
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: control-plane.data-0
  name: data-upstream-control-plane-ca3accc5-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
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
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: helper
  name: upstream-helper-72029621
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
rules:
- apiGroups:
  - ""
  resourceNames:
  - upstream-report-e5c2fc61
  resources:
  - configmaps
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resourceNames:
  - upstream-bundle-e36143a1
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
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: helper
  name: upstream-helper-72029621
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: upstream-helper-72029621
subjects:
- kind: ServiceAccount
  name: upstream-helper-72029621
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
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: helper
  name: upstream-helper-72029621
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
---
apiVersion: v1
data:
  command: (masked)
  server: (masked)
  token: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: join-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: join
  name: upstream-join
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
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
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: upstream-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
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
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: pki
  name: upstream-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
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
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: pod-keys
  name: upstream-pod-keys-601b8464
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: report-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: report
  name: upstream-report-e5c2fc61
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
---
apiVersion: v1
data:
  address: upstream.example.com
  addressFrom: spec
  apiPort: "6443"
  bundleRevision: "1"
  clusterDomain: cluster.local
  continuousByDefault: "true"
  datastore: SQLite
  datastoreFrom: spec
  distribution: kubernetes
  fixedConfig: '{}'
  guestGeneration: "1"
  guestObjects: d1e6e21d
  joinTokenLifetime: 24h0m0s
  konnectivityPort: "8132"
  lineage: ee1f4a72
  metricsServer: default
  networkFor: agents
  networkOverlay: UDP
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  settingsInForce: 08c9fdb5
  tolerated: "4"
  volume.control-plane: 'claim:'
  wantedVersion: v1.37.2
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: state-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: upstream
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: upstream
    managedcluster.fn.crossplane.io/role: state
  name: upstream-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: upstream
    uid: 51f51289-519a-5f33-ae4e-6b8159ced4cd
