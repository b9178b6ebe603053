# Warning: overridden by what the platform enforces: spec.addons.monitoring.enabled, spec.controlPlane.config.apiServer.extraArgs.profiling
---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: demo
  namespace: team-a
status:
  acceptedDigest: 4e5cea91b95bac1f75418032824a787aad9bc3b263e1af94f2895d500646f437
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
  - message: the control plane, which applies the bundle, is not up
    reason: Starting
    status: "False"
    type: AddonsReady
  - message: the control plane has yet to apply the cluster's tokens and system objects
    reason: Starting
    status: "False"
    type: ManifestsApplied
  - reason: Available
    status: "True"
    type: DeletionProtected
  - message: 'Unready resources: control-plane-statefulset, etcd-statefulset'
    reason: Creating
    status: "False"
    type: Ready
  deletionProtection: Enforced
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
    distribution: kubernetes
    etcdMembers: "1"
    fixedConfig: '{}'
    granted: 1,0,4Gi
    guestGeneration: "1"
    guestObjects: d1e6e21d
    joinTokenLifetime: none
    konnectivityPort: "8132"
    lineage: 1e472e2f
    metricsServer: default
    networkOverlay: UDP
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    settingsInForce: b88bb3f0
    tolerated: "4"
    volume.etcd: 'claim:'
    wantedVersion: v1.34.3
  rolloutPending: false
  warnings:
  - 'overridden by what the platform enforces: spec.addons.monitoring.enabled, spec.controlPlane.config.apiServer.extraArgs.profiling'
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
    managedcluster.fn.crossplane.io/settings-hash: e65a865a
    managedcluster.fn.crossplane.io/template-hash: 6cb6cfac
    managedcluster.fn.crossplane.io/version: v1.34.3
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
        managedcluster.fn.crossplane.io/config-hash: a70c6720
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"demo-report-63f461db","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/egress.yaml","sha256":"6d539dec6744bf08"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/kubernetes/pki/ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/kubernetes/pki/ca.key","mode":384},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/kubernetes/pki/front-proxy-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/sa.pub","to":"/var/lib/kubernetes/pki/sa.pub","mode":384},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/kubernetes/pki/sa.key","mode":384},{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/kubernetes/pki/signing.crt","mode":384,"firstBlock":true}],"leaves":[{"path":"/var/lib/kubernetes/pki/apiserver","authority":"/etc/managed-cluster/keys/ca","commonName":"kube-apiserver","names":["10.53.0.1","127.0.0.1","demo-api","demo-api.team-a","demo-api.team-a.svc","demo-api.team-a.svc.cluster.local","kubernetes","kubernetes.default","kubernetes.default.svc","kubernetes.default.svc.cluster.local","localhost"]},{"path":"/var/lib/kubernetes/pki/kubelet-client","authority":"/etc/managed-cluster/keys/ca","commonName":"kube-apiserver-kubelet-client"},{"path":"/var/lib/kubernetes/pki/front-proxy-client","authority":"/etc/managed-cluster/keys/front-proxy-ca","commonName":"front-proxy-client"},{"path":"/var/lib/kubernetes/pki/controller-manager","authority":"/etc/managed-cluster/keys/ca","commonName":"system:kube-controller-manager","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/scheduler","authority":"/etc/managed-cluster/keys/ca","commonName":"system:kube-scheduler","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/konnectivity","authority":"/etc/managed-cluster/keys/ca","commonName":"system:konnectivity-server","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/admin","authority":"/etc/managed-cluster/keys/ca","commonName":"managed-cluster-helper","groups":["system:masters"],"server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"}]},"server":{"kubeconfig":"/var/lib/kubernetes/pki/admin.conf","bundle":"demo-bundle-9b7778d6","probePort":10280,"components":[{"name":"kube-controller-manager","url":"https://127.0.0.1:10257/healthz"},{"name":"kube-scheduler","url":"https://127.0.0.1:10259/healthz"},{"name":"konnectivity","url":"http://127.0.0.1:8092/healthz"}],"etcdEndpoints":["https://demo-etcd-client-2806ea6d.team-a.svc:2379"],"etcdTLS":true,"awaitEtcd":true,"service":"https://demo-api.team-a.svc:6443","program":"kube-apiserver","companions":[{"name":"kube-controller-manager","container":"controller-manager","afterServer":true},{"name":"kube-scheduler","container":"scheduler","afterServer":true},{"name":"konnectivity","container":"konnectivity","afterServer":true,"stopsLast":true,"gate":{"socket":"/var/lib/kubernetes/konnectivity-server.sock","link":"/var/lib/kubernetes/konnectivity.sock","readyURL":"http://127.0.0.1:8092/readyz"}}]}}'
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
      - args:
        - --advertise-address=127.0.0.1
        - --allow-privileged=true
        - --authorization-mode=Node,RBAC
        - --client-ca-file=/var/lib/kubernetes/pki/ca.crt
        - --egress-selector-config-file=/etc/managed-cluster/config/egress.yaml
        - --enable-admission-plugins=NodeRestriction
        - --enable-bootstrap-token-auth=true
        - --endpoint-reconciler-type=none
        - --etcd-cafile=/etc/managed-cluster/etcd/ca.crt
        - --etcd-certfile=/etc/managed-cluster/etcd/tls.crt
        - --etcd-keyfile=/etc/managed-cluster/etcd/tls.key
        - --etcd-prefix=/registry
        - --etcd-servers=https://demo-etcd-client-2806ea6d.team-a.svc:2379
        - --event-ttl=30m
        - --external-hostname=demo-api.team-a.svc:6443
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
        - --shutdown-delay-duration=5s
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
        image: registry.k8s.io/kube-apiserver:v1.34.3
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
        - mountPath: /etc/managed-cluster/etcd
          name: etcd
          readOnly: true
      - args:
        - --allocate-node-cidrs=true
        - --authentication-kubeconfig=/var/lib/kubernetes/pki/controller-manager.conf
        - --authorization-kubeconfig=/var/lib/kubernetes/pki/controller-manager.conf
        - --client-ca-file=/var/lib/kubernetes/pki/ca.crt
        - --cluster-cidr=10.52.0.0/16
        - --cluster-name=demo
        - --cluster-signing-cert-file=/var/lib/kubernetes/pki/signing.crt
        - --cluster-signing-key-file=/var/lib/kubernetes/pki/ca.key
        - --controllers=*,bootstrapsigner,tokencleaner
        - --flex-volume-plugin-dir=/tmp/volume-plugins
        - --kube-api-burst=200
        - --kubeconfig=/var/lib/kubernetes/pki/controller-manager.conf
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
        image: registry.k8s.io/kube-controller-manager:v1.34.3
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
        image: registry.k8s.io/kube-scheduler:v1.34.3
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
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: metrics-control-plane-service
  labels:
    app.kubernetes.io/component: monitoring
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: metrics-control-plane
  name: demo-metrics-control-plane-10582560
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
  - name: apiserver
    port: 6443
    protocol: TCP
    targetPort: api
  - name: controller-manager
    port: 10257
    protocol: TCP
    targetPort: 10257
  - name: scheduler
    port: 10259
    protocol: TCP
    targetPort: 10259
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: demo
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    crossplane.io/composition-resource-name: metrics-etcd-networkpolicy
  labels:
    app.kubernetes.io/component: monitoring
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: metrics-etcd
  name: demo-metrics-etcd-9037e54f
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
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: monitoring
    ports:
    - port: 2381
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: demo
      managedcluster.fn.crossplane.io/role: etcd
  policyTypes:
  - Ingress
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: metrics-etcd-service
  labels:
    app.kubernetes.io/component: monitoring
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: metrics-etcd
  name: demo-metrics-etcd-9037e54f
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
  - name: etcd
    port: 2381
    protocol: TCP
    targetPort: 2381
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: demo
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: v1
data:
  ca.crt: (masked)
  tls.crt: (masked)
  tls.key: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: metrics-secret
  labels:
    app.kubernetes.io/component: monitoring
    app.kubernetes.io/instance: demo
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: demo
    managedcluster.fn.crossplane.io/role: metrics
  name: demo-metrics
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
  distribution: kubernetes
  etcdMembers: "1"
  fixedConfig: '{}'
  granted: 1,0,4Gi
  guestGeneration: "1"
  guestObjects: d1e6e21d
  joinTokenLifetime: none
  konnectivityPort: "8132"
  lineage: 1e472e2f
  metricsServer: default
  networkOverlay: UDP
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  settingsInForce: b88bb3f0
  tolerated: "4"
  volume.etcd: 'claim:'
  wantedVersion: v1.34.3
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
