---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: shared
  namespace: team-a
status:
  acceptedDigest: 7215420778107f9e50f18d1313b5edc866a841d2bc5181015dacd9134c7ae0cf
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
  - reason: Available
    status: "True"
    type: AddonsReady
  - message: the control plane has yet to apply the cluster's tokens and system objects
    reason: Starting
    status: "False"
    type: ManifestsApplied
  - message: 'Unready resources: control-plane-statefulset'
    reason: Creating
    status: "False"
    type: Ready
  endpoint: https://shared-api.team-a.svc:6443
  kubeconfigSecretName: shared-kubeconfig
  recorded:
    address: shared-api.team-a.svc
    addressFrom: ClusterIP
    apiPort: "6443"
    bundleRevision: "1"
    clusterDomain: cluster.local
    continuousByDefault: "true"
    datastore: ExternalEtcd
    datastoreFrom: spec
    datastoreSource: '{"etcd":{"external":{"endpoints":["https://etcd-0.example.com:2379","https://etcd-1.example.com:2379","https://etcd-2.example.com:2379"],"secretName":"etcd-client","prefix":"team-a-shared"}}}'
    distribution: k0s
    etcdPrefix: team-a-shared
    fixedConfig: '{}'
    joinTokenLifetime: none
    konnectivityPort: "8132"
    lineage: 33d148ae
    networkFor: agents
    networkOverlay: UDP
    ownerUID: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    settingsInForce: c59c652b
    tolerated: "4"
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
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: accepted
  name: shared-accepted-149db15f
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: api
  name: shared-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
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
    app.kubernetes.io/instance: shared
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
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: bundle
  name: shared-bundle-052e7653
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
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
        externalAddress: shared-api.team-a.svc:6443
        port: 6443
        sans:
          - shared-api
          - shared-api.team-a
          - shared-api.team-a.svc
          - shared-api.team-a.svc.cluster.local
      controllerManager:
        extraArgs:
          kube-api-burst: "200"
      konnectivity:
        agentPort: 8132
        externalAddress: shared-api.team-a.svc:8132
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
              - https://etcd-0.example.com:2379
              - https://etcd-1.example.com:2379
              - https://etcd-2.example.com:2379
            etcdPrefix: team-a-shared
        type: etcd
      telemetry:
        enabled: false
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: config
  name: shared-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: control-plane
  name: shared-control-plane-5f7e0709
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: shared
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
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: control-plane
  name: shared-control-plane-5f7e0709
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: shared
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: 6f588796
    managedcluster.fn.crossplane.io/template-hash: b40b9b9a
    managedcluster.fn.crossplane.io/version: v1.34.3+k0s.0
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: control-plane
  name: shared-control-plane-5f7e0709
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: shared
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: shared-control-plane-5f7e0709
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/config-hash: 327b4b02
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"shared-report-07ecf8ce","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/k0s.yaml","sha256":"fd5c1ad13d6cc99f"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/k0s/pki/ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/k0s/pki/ca.key","mode":416},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/k0s/pki/front-proxy-ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/front-proxy-ca.key","to":"/var/lib/k0s/pki/front-proxy-ca.key","mode":416},{"from":"/etc/managed-cluster/keys/sa.pub","to":"/var/lib/k0s/pki/sa.pub","mode":420},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/k0s/pki/sa.key","mode":416}],"config":{"from":"/etc/managed-cluster/config/k0s.yaml","to":"/var/lib/k0s/k0s.yaml","service":{"host":"shared-api.team-a.svc","replace":"spec.konnectivity.externalAddress","append":"spec.api.sans"}},"guards":[{"dir":"/var/lib/k0s/manifests/helm","files":1},{"dir":"/var/lib/k0s/manifests/autopilot","files":3},{"dir":"/var/lib/k0s/manifests/kuberouter","files":1,"steady":{"dir":"/var/lib/k0s/manifests/kuberouter-steady"}},{"dir":"/var/lib/k0s/manifests/coredns","files":1},{"dir":"/var/lib/k0s/manifests/kubeproxy","files":1,"steady":{"dir":"/var/lib/k0s/manifests/kubeproxy-steady"}},{"dir":"/var/lib/k0s/manifests/konnectivity","files":1,"steady":{"dir":"/var/lib/k0s/manifests/konnectivity-steady","agentCountsLeases":true}},{"dir":"/var/lib/k0s/manifests/metricserver","files":1}]},"server":{"kubeconfig":"/var/lib/k0s/pki/admin.conf","bundle":"shared-bundle-052e7653","probePort":10280,"components":[{"name":"kube-controller-manager","url":"https://127.0.0.1:10257/healthz"},{"name":"kube-scheduler","url":"https://127.0.0.1:10259/healthz"}],"etcdEndpoints":["https://etcd-0.example.com:2379","https://etcd-1.example.com:2379","https://etcd-2.example.com:2379"],"etcdTLS":true,"service":"https://shared-api.team-a.svc:6443","ownership":{"namespace":"team-a","name":"shared","statefulSet":"shared-control-plane-5f7e0709","service":"shared-api","container":"main","etcdPrefix":"team-a-shared"}}}'
        managedcluster.fn.crossplane.io/secrets-hash: 57865f38
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: shared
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
                  app.kubernetes.io/instance: shared
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: shared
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
      serviceAccountName: shared-helper-e88bb63a
      volumes:
      - configMap:
          name: shared-config
        name: config
      - configMap:
          name: shared-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: shared-pod-keys-b6157f14
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: shared-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: shared-bundle-052e7653
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: run
      - name: etcd
        secret:
          defaultMode: 288
          secretName: etcd-client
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
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: helper-role
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: helper
  name: shared-helper-e88bb63a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
rules:
- apiGroups:
  - ""
  resourceNames:
  - shared-report-07ecf8ce
  resources:
  - configmaps
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resourceNames:
  - shared-bundle-052e7653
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
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: helper
  name: shared-helper-e88bb63a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: shared-helper-e88bb63a
subjects:
- kind: ServiceAccount
  name: shared-helper-e88bb63a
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
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: helper
  name: shared-helper-e88bb63a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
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
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: shared-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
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
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: pki
  name: shared-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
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
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: pod-keys
  name: shared-pod-keys-b6157f14
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: report-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: report
  name: shared-report-07ecf8ce
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
---
apiVersion: v1
data:
  address: shared-api.team-a.svc
  addressFrom: ClusterIP
  apiPort: "6443"
  bundleRevision: "1"
  clusterDomain: cluster.local
  continuousByDefault: "true"
  datastore: ExternalEtcd
  datastoreFrom: spec
  datastoreSource: '{"etcd":{"external":{"endpoints":["https://etcd-0.example.com:2379","https://etcd-1.example.com:2379","https://etcd-2.example.com:2379"],"secretName":"etcd-client","prefix":"team-a-shared"}}}'
  distribution: k0s
  etcdPrefix: team-a-shared
  fixedConfig: '{}'
  joinTokenLifetime: none
  konnectivityPort: "8132"
  lineage: 33d148ae
  networkFor: agents
  networkOverlay: UDP
  ownerUID: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  settingsInForce: c59c652b
  tolerated: "4"
  wantedVersion: v1.34.3+k0s.0
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: state-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: shared
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: shared
    managedcluster.fn.crossplane.io/role: state
  name: shared-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: shared
    uid: 80bb38b9-de9b-5d6f-a55e-0ea52a0ba22d
