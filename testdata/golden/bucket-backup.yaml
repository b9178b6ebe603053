---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: safe
  namespace: team-a
status:
  acceptedDigest: d8539eefa981958097a793a28764336c2400c474c402d766b58b0c642cc9bfa6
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
  - message: the continuous backup begins once the control plane serves
    reason: NoBackupYet
    status: "False"
    type: BackedUp
  - message: 'Unready resources: control-plane-statefulset, etcd-statefulset'
    reason: Creating
    status: "False"
    type: Ready
  endpoint: https://safe-api.team-a.svc:6443
  kubeconfigSecretName: safe-kubeconfig
  recorded:
    address: safe-api.team-a.svc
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
    guestGeneration: "1"
    guestObjects: d1e6e21d
    joinTokenLifetime: none
    konnectivityPort: "8132"
    lineage: fab09794
    metricsServer: default
    networkFor: agents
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: accepted
  name: safe-accepted-7dee9642
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: api
  name: safe-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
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
    app.kubernetes.io/instance: safe
    managedcluster.fn.crossplane.io/role: control-plane
  type: ClusterIP
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    crossplane.io/composition-resource-name: backup-cronjob
    managedcluster.fn.crossplane.io/template-hash: cb342a7b
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: backup
  name: safe-backup-e92b70ec
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
spec:
  concurrencyPolicy: Forbid
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      annotations:
        linkerd.io/inject: disabled
      labels:
        app.kubernetes.io/component: backup
        app.kubernetes.io/instance: safe
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        istio.io/dataplane-mode: none
        managedcluster.fn.crossplane.io/role: backup
        sidecar.istio.io/inject: "false"
    spec:
      activeDeadlineSeconds: 3600
      backoffLimit: 3
      template:
        metadata:
          annotations:
            linkerd.io/inject: disabled
            managedcluster.fn.crossplane.io/orders: '{"version":4,"prepare":{"install":true},"backup":{"dir":"","bucketURL":"s3://acme-snapshots/team-a?region=eu-west-1","workDir":"/scratch","cluster":"safe_team-a_e3b0c442_00010101T000000Z","keep":28,"reportTo":"safe-backup-report-164ed8a8","encryptTo":["age1ql3z7hjy54pw3hyww5ayyfg7zqgvc7w3j2elw8zmrj2kg5sfn9aqmcac8p"],"keyspace":{"urls":["https://safe-etcd-client-c74c7b9a.team-a.svc:2379"],"tls":true}}}'
          labels:
            app.kubernetes.io/component: backup
            app.kubernetes.io/instance: safe
            app.kubernetes.io/managed-by: function-managed-cluster
            app.kubernetes.io/name: managed-cluster
            istio.io/dataplane-mode: none
            managedcluster.fn.crossplane.io/role: backup
            sidecar.istio.io/inject: "false"
        spec:
          automountServiceAccountToken: false
          containers:
          - command:
            - /managed-cluster/helper
            - backup
            - --
            env:
            - name: SSL_CERT_FILE
              value: /etc/managed-cluster/bucket/ca.crt
            image: registry.invalid/function-managed-cluster:own-image
            name: main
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
            volumeMounts:
            - mountPath: /scratch
              name: work
            - mountPath: /etc/managed-cluster/orders
              name: helper-orders
              readOnly: true
            - mountPath: /managed-cluster
              name: helper
            - mountPath: /etc/managed-cluster/bucket
              name: bucket
              readOnly: true
            - mountPath: /etc/managed-cluster/keys
              name: keys
              readOnly: true
            - mountPath: /etc/managed-cluster/state
              name: state
              readOnly: true
            - mountPath: /etc/managed-cluster/host
              name: helper-token
              readOnly: true
            - mountPath: /etc/managed-cluster/etcd
              name: tls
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
          restartPolicy: Never
          securityContext:
            fsGroup: 1001
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 1001
            runAsNonRoot: true
            runAsUser: 1001
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: safe-backup-report-164ed8a8
          volumes:
          - emptyDir: {}
            name: work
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
          - name: bucket
            secret:
              defaultMode: 288
              secretName: snapshots
          - name: keys
            projected:
              defaultMode: 288
              sources:
              - secret:
                  name: safe-pod-keys-3c175618
              - configMap:
                  items:
                  - key: caFingerprint
                    path: .caFingerprint
                  name: safe-state
          - configMap:
              name: safe-state
            name: state
          - name: tls
            secret:
              defaultMode: 288
              secretName: safe-etcd-client-c74c7b9a
          - downwardAPI:
              items:
              - fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.annotations['managedcluster.fn.crossplane.io/orders']
                path: orders.json
            name: helper-orders
          - emptyDir: {}
            name: helper
  schedule: 0 */6 * * *
  successfulJobsHistoryLimit: 1
  timeZone: Etc/UTC
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: backup-report-configmap
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: backup-report
  name: safe-backup-report-164ed8a8
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: backup-report-role
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: backup-report
  name: safe-backup-report-164ed8a8
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
rules:
- apiGroups:
  - ""
  resourceNames:
  - safe-backup-report-164ed8a8
  resources:
  - configmaps
  verbs:
  - get
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    crossplane.io/composition-resource-name: backup-report-rolebinding
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: backup-report
  name: safe-backup-report-164ed8a8
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: safe-backup-report-164ed8a8
subjects:
- kind: ServiceAccount
  name: safe-backup-report-164ed8a8
  namespace: team-a
---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: backup-report-serviceaccount
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: backup-report
  name: safe-backup-report-164ed8a8
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: bundle
  name: safe-bundle-9cc0d8e3
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: config
  name: safe-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: control-plane
  name: safe-control-plane-7e1f00ee
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: safe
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: control-plane
  name: safe-control-plane-7e1f00ee
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: safe
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: 8d16fff9
    managedcluster.fn.crossplane.io/template-hash: 70fd3f15
    managedcluster.fn.crossplane.io/version: v1.34.3
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: control-plane
  name: safe-control-plane-7e1f00ee
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: safe
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: safe-control-plane-7e1f00ee
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/config-hash: a70c6720
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"safe-report-91eaf699","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/egress.yaml","sha256":"6d539dec6744bf08"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/kubernetes/pki/ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/kubernetes/pki/ca.key","mode":384},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/kubernetes/pki/front-proxy-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/sa.pub","to":"/var/lib/kubernetes/pki/sa.pub","mode":384},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/kubernetes/pki/sa.key","mode":384},{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/kubernetes/pki/signing.crt","mode":384,"firstBlock":true}],"leaves":[{"path":"/var/lib/kubernetes/pki/apiserver","authority":"/etc/managed-cluster/keys/ca","commonName":"kube-apiserver","names":["10.53.0.1","127.0.0.1","kubernetes","kubernetes.default","kubernetes.default.svc","kubernetes.default.svc.cluster.local","localhost","safe-api","safe-api.team-a","safe-api.team-a.svc","safe-api.team-a.svc.cluster.local"]},{"path":"/var/lib/kubernetes/pki/kubelet-client","authority":"/etc/managed-cluster/keys/ca","commonName":"kube-apiserver-kubelet-client"},{"path":"/var/lib/kubernetes/pki/front-proxy-client","authority":"/etc/managed-cluster/keys/front-proxy-ca","commonName":"front-proxy-client"},{"path":"/var/lib/kubernetes/pki/controller-manager","authority":"/etc/managed-cluster/keys/ca","commonName":"system:kube-controller-manager","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/scheduler","authority":"/etc/managed-cluster/keys/ca","commonName":"system:kube-scheduler","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/konnectivity","authority":"/etc/managed-cluster/keys/ca","commonName":"system:konnectivity-server","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/admin","authority":"/etc/managed-cluster/keys/ca","commonName":"managed-cluster-helper","groups":["system:masters"],"server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"}]},"server":{"kubeconfig":"/var/lib/kubernetes/pki/admin.conf","bundle":"safe-bundle-9cc0d8e3","probePort":10280,"components":[{"name":"kube-controller-manager","url":"https://127.0.0.1:10257/healthz"},{"name":"kube-scheduler","url":"https://127.0.0.1:10259/healthz"},{"name":"konnectivity","url":"http://127.0.0.1:8092/healthz"}],"etcdEndpoints":["https://safe-etcd-client-c74c7b9a.team-a.svc:2379"],"etcdTLS":true,"awaitEtcd":true,"service":"https://safe-api.team-a.svc:6443","program":"kube-apiserver","companions":[{"name":"kube-controller-manager","container":"controller-manager","afterServer":true},{"name":"kube-scheduler","container":"scheduler","afterServer":true},{"name":"konnectivity","container":"konnectivity","afterServer":true,"stopsLast":true,"gate":{"socket":"/var/lib/kubernetes/konnectivity-server.sock","link":"/var/lib/kubernetes/konnectivity.sock","readyURL":"http://127.0.0.1:8092/readyz"}}]}}'
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: safe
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
                  app.kubernetes.io/instance: safe
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: safe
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
        - --etcd-servers=https://safe-etcd-client-c74c7b9a.team-a.svc:2379
        - --external-hostname=safe-api.team-a.svc:6443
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
        - --cluster-name=safe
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
      serviceAccountName: safe-helper-f98db0c9
      volumes:
      - configMap:
          name: safe-config
        name: config
      - configMap:
          name: safe-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: safe-pod-keys-3c175618
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: safe-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: safe-bundle-9cc0d8e3
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - name: etcd
        secret:
          defaultMode: 288
          secretName: safe-etcd-client-c74c7b9a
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: etcd-client
  name: safe-etcd-client-c74c7b9a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-client-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: etcd-client
  name: safe-etcd-client-c74c7b9a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
spec:
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: client
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: safe
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-networkpolicy
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: etcd
  name: safe-etcd-668c1cdd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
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
          - follower
        matchLabels:
          app.kubernetes.io/instance: safe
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
          app.kubernetes.io/instance: safe
    ports:
    - port: 2380
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: safe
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: etcd
  name: safe-etcd-668c1cdd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: safe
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: etcd
  name: safe-etcd-668c1cdd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: etcd
  name: safe-etcd-668c1cdd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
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
    app.kubernetes.io/instance: safe
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-statefulset
    managedcluster.fn.crossplane.io/settings-hash: a4041b5d
    managedcluster.fn.crossplane.io/template-hash: 92199bda
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: etcd
  name: safe-etcd-668c1cdd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: safe
      managedcluster.fn.crossplane.io/role: etcd
  serviceName: safe-etcd-668c1cdd
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"safe-report-91eaf699","prepare":{"install":true},"etcd":{"volume":"/var/lib/etcd","peerDomain":"safe-etcd-668c1cdd.team-a.svc","clientURL":"https://safe-etcd-client-c74c7b9a.team-a.svc:2379"}}'
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: safe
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
                  app.kubernetes.io/instance: safe
                  managedcluster.fn.crossplane.io/role: etcd
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: safe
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
      serviceAccountName: safe-helper-f98db0c9
      volumes:
      - name: tls
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: safe-etcd-668c1cdd
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: safe-state
      - configMap:
          name: safe-state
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: etcd.data-0
  name: data-safe-etcd-668c1cdd-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 4Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: follower-deployment
    managedcluster.fn.crossplane.io/settings-hash: f372ff33
    managedcluster.fn.crossplane.io/template-hash: df580b77
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: follower
  name: safe-follower-4c1d4e6c
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: safe
      managedcluster.fn.crossplane.io/role: follower
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":4,"prepare":{"install":true},"backup":{"dir":"","bucketURL":"s3://acme-snapshots/team-a?region=eu-west-1","workDir":"/scratch","cluster":"safe_team-a_e3b0c442_00010101T000000Z","keep":28,"reportTo":"safe-backup-report-164ed8a8","encryptTo":["age1ql3z7hjy54pw3hyww5ayyfg7zqgvc7w3j2elw8zmrj2kg5sfn9aqmcac8p"],"keyspace":{"urls":["https://safe-etcd-client-c74c7b9a.team-a.svc:2379"],"tls":true},"follow":true}}'
        managedcluster.fn.crossplane.io/secrets-hash: ab5a659f
      labels:
        app.kubernetes.io/component: backup
        app.kubernetes.io/instance: safe
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        istio.io/dataplane-mode: none
        managedcluster.fn.crossplane.io/role: follower
        sidecar.istio.io/inject: "false"
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - /managed-cluster/helper
        - backup
        - --
        env:
        - name: SSL_CERT_FILE
          value: /etc/managed-cluster/bucket/ca.crt
        - name: POD_UID
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.uid
        image: registry.invalid/function-managed-cluster:own-image
        name: main
        ports:
        - containerPort: 10280
          name: probe
          protocol: TCP
        readinessProbe:
          httpGet:
            path: /readyz
            port: probe
          periodSeconds: 10
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 10m
            memory: 48Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 300
          httpGet:
            path: /readyz
            port: probe
          periodSeconds: 1
        volumeMounts:
        - mountPath: /scratch
          name: work
        - mountPath: /etc/managed-cluster/orders
          name: helper-orders
          readOnly: true
        - mountPath: /managed-cluster
          name: helper
        - mountPath: /etc/managed-cluster/bucket
          name: bucket
          readOnly: true
        - mountPath: /etc/managed-cluster/keys
          name: keys
          readOnly: true
        - mountPath: /etc/managed-cluster/state
          name: state
          readOnly: true
        - mountPath: /etc/managed-cluster/host
          name: helper-token
          readOnly: true
        - mountPath: /etc/managed-cluster/etcd
          name: tls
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
      restartPolicy: Always
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: safe-backup-report-164ed8a8
      volumes:
      - emptyDir: {}
        name: work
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
      - name: bucket
        secret:
          defaultMode: 288
          secretName: snapshots
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: safe-pod-keys-3c175618
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: safe-state
      - configMap:
          name: safe-state
        name: state
      - name: tls
        secret:
          defaultMode: 288
          secretName: safe-etcd-client-c74c7b9a
      - downwardAPI:
          items:
          - fieldRef:
              apiVersion: v1
              fieldPath: metadata.annotations['managedcluster.fn.crossplane.io/orders']
            path: orders.json
        name: helper-orders
      - emptyDir: {}
        name: helper
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: helper-role
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: helper
  name: safe-helper-f98db0c9
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
rules:
- apiGroups:
  - ""
  resourceNames:
  - safe-report-91eaf699
  resources:
  - configmaps
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resourceNames:
  - safe-bundle-9cc0d8e3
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: helper
  name: safe-helper-f98db0c9
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: safe-helper-f98db0c9
subjects:
- kind: ServiceAccount
  name: safe-helper-f98db0c9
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: helper
  name: safe-helper-f98db0c9
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: safe-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: pki
  name: safe-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: pod-keys
  name: safe-pod-keys-3c175618
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: report-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: report
  name: safe-report-91eaf699
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
---
apiVersion: v1
data:
  address: safe-api.team-a.svc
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
  guestGeneration: "1"
  guestObjects: d1e6e21d
  joinTokenLifetime: none
  konnectivityPort: "8132"
  lineage: fab09794
  metricsServer: default
  networkFor: agents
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
    app.kubernetes.io/instance: safe
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: safe
    managedcluster.fn.crossplane.io/role: state
  name: safe-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: safe
    uid: c028d4b9-5ac7-560c-9041-d92084502998
