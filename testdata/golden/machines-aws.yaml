---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: aws
  namespace: team-a
status:
  acceptedDigest: e0093250b30cd6fa4e22bba881c2a5f1e10f0bbdd01edeb0e3d559ac3efdd294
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
  - message: companion cloud-controller is being created
    reason: Starting
    status: "False"
    type: CompanionsReady
  - reason: Available
    status: "True"
    type: AgentsReady
  - message: machine pool general is being created; if this lasts, see the ManagedCluster's
      events
    reason: Starting
    status: "False"
    type: MachinesReady
  - message: the control plane, which applies the bundle, is not up
    reason: Starting
    status: "False"
    type: AddonsReady
  - message: the control plane has yet to apply the cluster's tokens and system objects
    reason: Starting
    status: "False"
    type: ManifestsApplied
  - message: 'Unready resources: companion-cloud-controller-deployment, control-plane-statefulset,
      and etcd-statefulset'
    reason: Creating
    status: "False"
    type: Ready
  endpoint: https://aws.k8s.example.com:6443
  kubeconfigSecretName: aws-kubeconfig
  recorded:
    address: aws.k8s.example.com
    addressFrom: spec
    apiPort: "6443"
    bundleRevision: "1"
    clusterAPI: "true"
    clusterDomain: cluster.local
    continuousByDefault: "true"
    datastore: Etcd
    datastoreFrom: defaults
    distribution: kubernetes
    etcdMembers: "1"
    fixedConfig: '{}'
    granted: 1,0,4Gi,4
    guestGeneration: "1"
    guestObjects: 56e9ff89
    joinTokenLifetime: none
    konnectivityPort: "8132"
    lineage: 0952e5df
    metricsServer: default
    networkOverlay: UDP
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    settingsInForce: 44b184df
    tolerated: "4"
    volume.etcd: 'claim:'
    wantedVersion: v1.34.3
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: accepted
  name: aws-accepted-2052198f
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: api
  name: aws-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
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
    app.kubernetes.io/instance: aws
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: bundle
  name: aws-bundle-6ea7617a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
---
apiVersion: v1
data:
  tls.crt: (masked)
  tls.key: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: ca-secret
  labels:
    app.kubernetes.io/component: machines
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    cluster.x-k8s.io/cluster-name: aws
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: ca
  name: aws-ca
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
type: cluster.x-k8s.io/secret
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: companion-cloud-controller-deployment
    managedcluster.fn.crossplane.io/settings-hash: e33d573a
    managedcluster.fn.crossplane.io/template-hash: 784b284f
  labels:
    app.kubernetes.io/component: companion
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: companion-cloud-controller
  name: aws-companion-cloud-controller-27db27bf
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  minReadySeconds: 10
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: aws
      managedcluster.fn.crossplane.io/role: companion-cloud-controller
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        example.com/cloud-config: |
          [Global]
          Region = eu-west-1
          VPC = vpc-0123456789abcdef0
          SubnetID = subnet-0123456789abcdef0
          KubernetesClusterID = aws
        managedcluster.fn.crossplane.io/config-hash: e3aa9ec5
        managedcluster.fn.crossplane.io/secrets-hash: ab5a659f
      labels:
        app.kubernetes.io/component: companion
        app.kubernetes.io/instance: aws
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: companion-cloud-controller
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: aws
                  managedcluster.fn.crossplane.io/role: companion-cloud-controller
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: aws
                  managedcluster.fn.crossplane.io/role: companion-cloud-controller
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - args:
        - --cloud-provider=aws
        - --cloud-config=/etc/aws/cloud.conf
        - --cluster-name=aws
        - --kubeconfig=$(KUBECONFIG)
        - --configure-cloud-routes=false
        - --secure-port=0
        - --webhook-secure-port=0
        env:
        - name: KUBECONFIG
          value: /etc/managed-cluster/guest/kubeconfig
        envFrom:
        - secretRef:
            name: aws-cloud-controller
        image: registry.k8s.io/provider-aws/cloud-controller-manager:v1.34.0
        name: main
        resources:
          requests:
            cpu: 10m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /etc/aws
          name: cloud-config
        - mountPath: /etc/managed-cluster/guest
          name: guest-kubeconfig
          readOnly: true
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
      volumes:
      - downwardAPI:
          items:
          - fieldRef:
              fieldPath: metadata.annotations['example.com/cloud-config']
            path: cloud.conf
        name: cloud-config
      - name: guest-kubeconfig
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: aws-companion-cloud-controller-27db27bf
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: aws-state
      - emptyDir: {}
        name: tmp
---
apiVersion: v1
data:
  ca.crt: (masked)
  kubeconfig: (masked)
  tls.crt: (masked)
  tls.key: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: companion-cloud-controller-secret
  labels:
    app.kubernetes.io/component: companion
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: companion-cloud-controller
  name: aws-companion-cloud-controller-27db27bf
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    crossplane.io/composition-resource-name: companions-networkpolicy
  labels:
    app.kubernetes.io/component: companion
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: companions
  name: aws-companions-6b7267e5
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  podSelector:
    matchExpressions:
    - key: managedcluster.fn.crossplane.io/role
      operator: In
      values:
      - companion-cloud-controller
    matchLabels:
      app.kubernetes.io/instance: aws
  policyTypes:
  - Ingress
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: config
  name: aws-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: control-plane
  name: aws-control-plane-6c70d512
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: aws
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: control-plane
  name: aws-control-plane-6c70d512
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: aws
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: 834700a9
    managedcluster.fn.crossplane.io/template-hash: 6d93118c
    managedcluster.fn.crossplane.io/version: v1.34.3
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: control-plane
  name: aws-control-plane-6c70d512
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: aws
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: aws-control-plane-6c70d512
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/config-hash: a70c6720
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"aws-report-283dd33d","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/egress.yaml","sha256":"6d539dec6744bf08"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/kubernetes/pki/ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/kubernetes/pki/ca.key","mode":384},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/kubernetes/pki/front-proxy-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/sa.pub","to":"/var/lib/kubernetes/pki/sa.pub","mode":384},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/kubernetes/pki/sa.key","mode":384},{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/kubernetes/pki/signing.crt","mode":384,"firstBlock":true}],"leaves":[{"path":"/var/lib/kubernetes/pki/apiserver","authority":"/etc/managed-cluster/keys/ca","commonName":"kube-apiserver","names":["10.53.0.1","127.0.0.1","aws-api","aws-api.team-a","aws-api.team-a.svc","aws-api.team-a.svc.cluster.local","aws.k8s.example.com","kubernetes","kubernetes.default","kubernetes.default.svc","kubernetes.default.svc.cluster.local","localhost"]},{"path":"/var/lib/kubernetes/pki/kubelet-client","authority":"/etc/managed-cluster/keys/ca","commonName":"kube-apiserver-kubelet-client"},{"path":"/var/lib/kubernetes/pki/front-proxy-client","authority":"/etc/managed-cluster/keys/front-proxy-ca","commonName":"front-proxy-client"},{"path":"/var/lib/kubernetes/pki/controller-manager","authority":"/etc/managed-cluster/keys/ca","commonName":"system:kube-controller-manager","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/scheduler","authority":"/etc/managed-cluster/keys/ca","commonName":"system:kube-scheduler","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/konnectivity","authority":"/etc/managed-cluster/keys/ca","commonName":"system:konnectivity-server","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/admin","authority":"/etc/managed-cluster/keys/ca","commonName":"managed-cluster-helper","groups":["system:masters"],"server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"}]},"server":{"kubeconfig":"/var/lib/kubernetes/pki/admin.conf","bundle":"aws-bundle-6ea7617a","probePort":10280,"components":[{"name":"kube-controller-manager","url":"https://127.0.0.1:10257/healthz"},{"name":"kube-scheduler","url":"https://127.0.0.1:10259/healthz"},{"name":"konnectivity","url":"http://127.0.0.1:8092/healthz"}],"etcdEndpoints":["https://aws-etcd-client-8e2dae7b.team-a.svc:2379"],"etcdTLS":true,"awaitEtcd":true,"service":"https://aws-api.team-a.svc:6443","program":"kube-apiserver","companions":[{"name":"kube-controller-manager","container":"controller-manager","afterServer":true},{"name":"kube-scheduler","container":"scheduler","afterServer":true},{"name":"konnectivity","container":"konnectivity","afterServer":true,"stopsLast":true,"gate":{"socket":"/var/lib/kubernetes/konnectivity-server.sock","link":"/var/lib/kubernetes/konnectivity.sock","readyURL":"http://127.0.0.1:8092/readyz"}}]}}'
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: aws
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
                  app.kubernetes.io/instance: aws
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: aws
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
        - --etcd-servers=https://aws-etcd-client-8e2dae7b.team-a.svc:2379
        - --external-hostname=aws.k8s.example.com:6443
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
        - --cluster-name=aws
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
      serviceAccountName: aws-helper-9d34ed5a
      terminationGracePeriodSeconds: 55
      volumes:
      - configMap:
          name: aws-config
        name: config
      - configMap:
          name: aws-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: aws-pod-keys-f3cdacda
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: aws-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: aws-bundle-6ea7617a
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - name: etcd
        secret:
          defaultMode: 288
          secretName: aws-etcd-client-8e2dae7b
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: etcd-client
  name: aws-etcd-client-8e2dae7b
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-client-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: etcd-client
  name: aws-etcd-client-8e2dae7b
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: client
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: aws
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-networkpolicy
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: etcd
  name: aws-etcd-7b357313
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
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
          app.kubernetes.io/instance: aws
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
          app.kubernetes.io/instance: aws
    ports:
    - port: 2380
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: aws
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: etcd
  name: aws-etcd-7b357313
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: aws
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: etcd
  name: aws-etcd-7b357313
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: etcd
  name: aws-etcd-7b357313
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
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
    app.kubernetes.io/instance: aws
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-statefulset
    managedcluster.fn.crossplane.io/settings-hash: a4041b5d
    managedcluster.fn.crossplane.io/template-hash: "00169372"
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: etcd
  name: aws-etcd-7b357313
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: aws
      managedcluster.fn.crossplane.io/role: etcd
  serviceName: aws-etcd-7b357313
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"aws-report-283dd33d","prepare":{"install":true},"etcd":{"volume":"/var/lib/etcd","peerDomain":"aws-etcd-7b357313.team-a.svc","clientURL":"https://aws-etcd-client-8e2dae7b.team-a.svc:2379"}}'
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: aws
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
                  app.kubernetes.io/instance: aws
                  managedcluster.fn.crossplane.io/role: etcd
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: aws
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
      serviceAccountName: aws-helper-9d34ed5a
      volumes:
      - name: tls
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: aws-etcd-7b357313
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: aws-state
      - configMap:
          name: aws-state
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: etcd.data-0
  name: data-aws-etcd-7b357313-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: helper
  name: aws-helper-9d34ed5a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
rules:
- apiGroups:
  - ""
  resourceNames:
  - aws-report-283dd33d
  resources:
  - configmaps
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resourceNames:
  - aws-bundle-6ea7617a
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: helper
  name: aws-helper-9d34ed5a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: aws-helper-9d34ed5a
subjects:
- kind: ServiceAccount
  name: aws-helper-9d34ed5a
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: helper
  name: aws-helper-9d34ed5a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    cluster.x-k8s.io/cluster-name: aws
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: aws-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSCluster
metadata:
  annotations:
    crossplane.io/composition-resource-name: machine-infrastructure-awscluster
  labels:
    app.kubernetes.io/component: machines
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    cluster.x-k8s.io/cluster-name: aws
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: machine-infrastructure
  name: aws
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  controlPlaneEndpoint:
    host: aws.k8s.example.com
    port: 6443
  controlPlaneLoadBalancer:
    loadBalancerType: disabled
  identityRef:
    kind: AWSClusterRoleIdentity
    name: team-a
  network:
    cni:
      cniIngressRules:
      - description: kube-router BGP
        fromPort: 179
        protocol: tcp
        toPort: 179
      - description: kube-router tunnel
        fromPort: 5555
        protocol: udp
        toPort: 5555
    subnets:
    - id: subnet-0123456789abcdef0
    - id: subnet-0123456789abcdef1
    vpc:
      id: vpc-0123456789abcdef0
  region: eu-west-1
  sshKeyName: ""
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  annotations:
    crossplane.io/composition-resource-name: machines-cluster
  labels:
    app.kubernetes.io/component: machines
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    cluster.x-k8s.io/cluster-name: aws
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: machines
  name: aws
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  clusterNetwork:
    pods:
      cidrBlocks:
      - 10.52.0.0/16
    serviceDomain: cluster.local
    services:
      cidrBlocks:
      - 10.53.0.0/16
  controlPlaneEndpoint:
    host: aws.k8s.example.com
    port: 6443
  controlPlaneRef:
    apiGroup: controlplane.cluster.x-k8s.io
    kind: ManagedClusterControlPlane
    name: aws
  infrastructureRef:
    apiGroup: infrastructure.cluster.x-k8s.io
    kind: AWSCluster
    name: aws
---
apiVersion: controlplane.cluster.x-k8s.io/v1alpha1
kind: ManagedClusterControlPlane
metadata:
  annotations:
    crossplane.io/composition-resource-name: machines-managedclustercontrolplane
  labels:
    app.kubernetes.io/component: machines
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    cluster.x-k8s.io/cluster-name: aws
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: machines
  name: aws
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: pki
  name: aws-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: pod-keys
  name: aws-pod-keys-f3cdacda
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: pool-flatcar-machinedeployment
  labels:
    app.kubernetes.io/component: machines
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    cluster.x-k8s.io/cluster-name: aws
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/machine-pool: flatcar
    managedcluster.fn.crossplane.io/role: pool-flatcar
  name: aws-pool-flatcar-82d35561
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  clusterName: aws
  remediation:
    maxInFlight: 1
  replicas: 2
  rollout:
    strategy:
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
      type: RollingUpdate
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: aws
      managedcluster.fn.crossplane.io/machine-pool: flatcar
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: aws
        managedcluster.fn.crossplane.io/machine-pool: flatcar
    spec:
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: aws-pool-flatcar-15024dd4-2fbc577a
      clusterName: aws
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: aws-pool-flatcar-a76a9c6c-51810eed
      minReadySeconds: 10
      version: v1.34.3
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  annotations:
    cluster.x-k8s.io/paused: "true"
    crossplane.io/composition-resource-name: pool-flatcar-machinehealthcheck
  labels:
    app.kubernetes.io/component: machines
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    cluster.x-k8s.io/cluster-name: aws
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/machine-pool: flatcar
    managedcluster.fn.crossplane.io/role: pool-flatcar
  name: aws-pool-flatcar-82d35561
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  checks:
    nodeStartupTimeoutSeconds: 1200
    unhealthyNodeConditions:
    - status: Unknown
      timeoutSeconds: 600
      type: Ready
  clusterName: aws
  remediation:
    triggerIf:
      unhealthyLessThanOrEqualTo: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: aws
      managedcluster.fn.crossplane.io/machine-pool: flatcar
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  annotations:
    crossplane.io/composition-resource-name: pool-flatcar.15024dd4-kubeadmconfigtemplate
  labels:
    app.kubernetes.io/component: machines
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    cluster.x-k8s.io/cluster-name: aws
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/machine-pool: flatcar
    managedcluster.fn.crossplane.io/role: pool-flatcar.15024dd4
  name: aws-pool-flatcar-15024dd4-2fbc577a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  template:
    spec:
      format: ignition
      ignition:
        containerLinuxConfig:
          additionalConfig: |
            systemd:
              units:
              - name: locksmithd.service
                mask: true
              - name: kubeadm.service
                dropins:
                - name: 10-managed-cluster.conf
                  contents: |
                    [Unit]
                    Wants=network-online.target containerd.service
                    After=network-online.target containerd.service
                    [Service]
                    Environment=PATH=/opt/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
          - name: cloud-provider
            value: external
          - name: node-labels
            value: managedcluster.fn.crossplane.io/machine-pool=flatcar,x-kubernetes.io/distribution=flatcar
      preKubeadmCommands:
      - systemctl start coreos-metadata.service
      - source <(cat /run/metadata/*)
      - hostnamectl set-hostname "$COREOS_EC2_HOSTNAME"
      - systemctl unmask update-engine.service
      - systemctl enable --now update-engine.service
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  annotations:
    crossplane.io/composition-resource-name: pool-flatcar.a76a9c6c-awsmachinetemplate
  labels:
    app.kubernetes.io/component: machines
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    cluster.x-k8s.io/cluster-name: aws
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/machine-pool: flatcar
    managedcluster.fn.crossplane.io/role: pool-flatcar.a76a9c6c
  name: aws-pool-flatcar-a76a9c6c-51810eed
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  template:
    spec:
      iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
      ignition:
        storageType: UnencryptedUserData
      imageLookupBaseOS: flatcar-stable
      instanceMetadataOptions:
        httpTokens: required
      instanceType: m6i.large
      rootVolume:
        size: 40
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: pool-general-machinedeployment
  labels:
    app.kubernetes.io/component: machines
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    cluster.x-k8s.io/cluster-name: aws
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/machine-pool: general
    managedcluster.fn.crossplane.io/role: pool-general
  name: aws-pool-general-11879ca0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  clusterName: aws
  remediation:
    maxInFlight: 1
  replicas: 2
  rollout:
    strategy:
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 0
      type: RollingUpdate
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: aws
      managedcluster.fn.crossplane.io/machine-pool: general
  template:
    metadata:
      labels:
        cluster.x-k8s.io/cluster-name: aws
        managedcluster.fn.crossplane.io/machine-pool: general
    spec:
      bootstrap:
        configRef:
          apiGroup: bootstrap.cluster.x-k8s.io
          kind: KubeadmConfigTemplate
          name: aws-pool-general-69a34c56-9bd8d6a1
      clusterName: aws
      infrastructureRef:
        apiGroup: infrastructure.cluster.x-k8s.io
        kind: AWSMachineTemplate
        name: aws-pool-general-a77586fe-59435a4e
      minReadySeconds: 10
      version: v1.34.3
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  annotations:
    cluster.x-k8s.io/paused: "true"
    crossplane.io/composition-resource-name: pool-general-machinehealthcheck
  labels:
    app.kubernetes.io/component: machines
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    cluster.x-k8s.io/cluster-name: aws
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/machine-pool: general
    managedcluster.fn.crossplane.io/role: pool-general
  name: aws-pool-general-11879ca0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  checks:
    nodeStartupTimeoutSeconds: 1200
    unhealthyNodeConditions:
    - status: Unknown
      timeoutSeconds: 300
      type: Ready
  clusterName: aws
  remediation:
    triggerIf:
      unhealthyLessThanOrEqualTo: 1
  selector:
    matchLabels:
      cluster.x-k8s.io/cluster-name: aws
      managedcluster.fn.crossplane.io/machine-pool: general
---
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  annotations:
    crossplane.io/composition-resource-name: pool-general.69a34c56-kubeadmconfigtemplate
  labels:
    app.kubernetes.io/component: machines
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    cluster.x-k8s.io/cluster-name: aws
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/machine-pool: general
    managedcluster.fn.crossplane.io/role: pool-general.69a34c56
  name: aws-pool-general-69a34c56-9bd8d6a1
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  template:
    spec:
      format: cloud-config
      joinConfiguration:
        nodeRegistration:
          kubeletExtraArgs:
          - name: cloud-provider
            value: external
          - name: node-labels
            value: managedcluster.fn.crossplane.io/machine-pool=general
          name: '{{ ds.meta_data.local_hostname }}'
---
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  annotations:
    crossplane.io/composition-resource-name: pool-general.a77586fe-awsmachinetemplate
  labels:
    app.kubernetes.io/component: machines
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    cluster.x-k8s.io/cluster-name: aws
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/machine-pool: general
    managedcluster.fn.crossplane.io/role: pool-general.a77586fe
  name: aws-pool-general-a77586fe-59435a4e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
spec:
  template:
    spec:
      iamInstanceProfile: nodes.cluster-api-provider-aws.sigs.k8s.io
      imageLookupBaseOS: ubuntu-24.04
      instanceMetadataOptions:
        httpTokens: required
      instanceType: m6i.large
      rootVolume:
        size: 40
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: report-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: report
  name: aws-report-283dd33d
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
---
apiVersion: v1
data:
  address: aws.k8s.example.com
  addressFrom: spec
  apiPort: "6443"
  bundleRevision: "1"
  clusterAPI: "true"
  clusterDomain: cluster.local
  continuousByDefault: "true"
  datastore: Etcd
  datastoreFrom: defaults
  distribution: kubernetes
  etcdMembers: "1"
  fixedConfig: '{}'
  granted: 1,0,4Gi,4
  guestGeneration: "1"
  guestObjects: 56e9ff89
  joinTokenLifetime: none
  konnectivityPort: "8132"
  lineage: 0952e5df
  metricsServer: default
  networkOverlay: UDP
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  settingsInForce: 44b184df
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
    app.kubernetes.io/instance: aws
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: aws
    managedcluster.fn.crossplane.io/role: state
  name: aws-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: aws
    uid: 4aa47639-77a1-5e92-87ec-874e381099de
