---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: nodeport
  namespace: team-a
status:
  acceptedDigest: aa58c17a2d20f99a2df668f9f34bb9eb49e00f34487c24ef77c8203ddd520e57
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
  endpoint: https://203.0.113.12:30043
  kubeconfigSecretName: nodeport-kubeconfig
  recorded:
    address: 203.0.113.12
    addressFrom: NodePort
    addressNode: edge-2
    apiPort: "30043"
    bundleRevision: "1"
    clusterDomain: cluster.local
    clusterIP: 10.96.14.2
    continuousByDefault: "true"
    datastore: SQLite
    datastoreFrom: spec
    distribution: k0s
    fixedConfig: '{}'
    joinTokenLifetime: none
    konnectivityPort: "30032"
    lineage: 373f3fb1
    networkOverlay: UDP
    nodePorts: 30043,30032
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    settingsInForce: c59c652b
    tolerated: "4"
    volume.control-plane: 'claim:'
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
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: accepted
  name: nodeport-accepted-5c5f8799
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: api
  name: nodeport-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
spec:
  ports:
  - name: api
    nodePort: 30043
    port: 6443
    protocol: TCP
    targetPort: api
  - name: konnectivity
    nodePort: 30032
    port: 8132
    protocol: TCP
    targetPort: konnectivity
  selector:
    app.kubernetes.io/instance: nodeport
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
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: bundle
  name: nodeport-bundle-6fe51a24
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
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
        externalAddress: 203.0.113.12:30043
        port: 6443
        sans:
          - 203.0.113.12
          - nodeport-api
          - nodeport-api.team-a
          - nodeport-api.team-a.svc
          - nodeport-api.team-a.svc.cluster.local
      controllerManager:
        extraArgs:
          kube-api-burst: "200"
          leader-elect: "false"
      konnectivity:
        agentPort: 8132
        externalAddress: 203.0.113.12:30032
      network:
        clusterDomain: cluster.local
        kuberouter:
          autoMTU: false
          extraArgs:
            gobgp-admin-port: "0"
            overlay-encap: fou
            overlay-type: full
          mtu: 1380
        podCIDR: 10.52.0.0/16
        serviceCIDR: 10.53.0.0/16
      scheduler:
        extraArgs:
          leader-elect: "false"
      storage:
        kine:
          dataSource: sqlite://file:/var/lib/k0s/db/state.db?mode=rwc&_journal=WAL&_busy_timeout=30000&_txlock=immediate
        type: kine
      telemetry:
        enabled: false
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: config
  name: nodeport-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: control-plane
  name: nodeport-control-plane-ccec31ce
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: nodeport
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
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: control-plane
  name: nodeport-control-plane-ccec31ce
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: nodeport
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: 8b7ae26f
    managedcluster.fn.crossplane.io/template-hash: 520abd3a
    managedcluster.fn.crossplane.io/version: v1.34.3+k0s.0
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: control-plane
  name: nodeport-control-plane-ccec31ce
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: nodeport
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: nodeport-control-plane-ccec31ce
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/config-hash: ab054786
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"nodeport-report-33771685","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/k0s.yaml","sha256":"e19ec1e1f6adb5e9"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/k0s/pki/ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/k0s/pki/ca.key","mode":416},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/k0s/pki/front-proxy-ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/front-proxy-ca.key","to":"/var/lib/k0s/pki/front-proxy-ca.key","mode":416},{"from":"/etc/managed-cluster/keys/sa.pub","to":"/var/lib/k0s/pki/sa.pub","mode":420},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/k0s/pki/sa.key","mode":416}],"config":{"from":"/etc/managed-cluster/config/k0s.yaml","to":"/var/lib/k0s/k0s.yaml"},"sqlite":{"volume":"/sqlite","mountPoint":"/var/lib/k0s/db"},"guards":[{"dir":"/var/lib/k0s/manifests/helm","files":1},{"dir":"/var/lib/k0s/manifests/autopilot","files":3},{"dir":"/var/lib/k0s/manifests/kuberouter","files":1,"steady":{"dir":"/var/lib/k0s/manifests/kuberouter-steady"}},{"dir":"/var/lib/k0s/manifests/coredns","files":1},{"dir":"/var/lib/k0s/manifests/kubeproxy","files":1,"steady":{"dir":"/var/lib/k0s/manifests/kubeproxy-steady"}},{"dir":"/var/lib/k0s/manifests/konnectivity","files":1,"steady":{"dir":"/var/lib/k0s/manifests/konnectivity-steady","agentCountsLeases":true}},{"dir":"/var/lib/k0s/manifests/metricserver","files":1}]},"server":{"kubeconfig":"/var/lib/k0s/pki/admin.conf","bundle":"nodeport-bundle-6fe51a24","probePort":10280,"components":[{"name":"kube-controller-manager","url":"https://127.0.0.1:10257/healthz"},{"name":"kube-scheduler","url":"https://127.0.0.1:10259/healthz"}],"kineSocket":"/run/k0s/kine/kine.sock:2379","kinePort":10281}}'
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: nodeport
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
                  app.kubernetes.io/instance: nodeport
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: nodeport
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
        - mountPath: /sqlite
          name: data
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
        - name: KINE_KINE_COMPACT_MIN_RETAIN
          value: "0"
        - name: KINE_KINE_WATCH_PROGRESS_NOTIFY_INTERVAL
          value: 1m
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
        - mountPath: /var/lib/k0s/db
          name: data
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
            add:
            - DAC_OVERRIDE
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
        runAsGroup: 0
        runAsUser: 0
        seLinuxOptions:
          level: s0:c295,c671,c770
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: nodeport-helper-5fc38b47
      volumes:
      - configMap:
          name: nodeport-config
        name: config
      - configMap:
          name: nodeport-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: nodeport-pod-keys-994bc6d2
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: nodeport-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: nodeport-bundle-6fe51a24
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: run
      - name: kine-tls
        secret:
          defaultMode: 288
          optional: true
          secretName: nodeport-kine-tls-d7fd60ab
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
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: control-plane.data-0
  name: data-nodeport-control-plane-ccec31ce-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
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
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: helper
  name: nodeport-helper-5fc38b47
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
rules:
- apiGroups:
  - ""
  resourceNames:
  - nodeport-report-33771685
  resources:
  - configmaps
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resourceNames:
  - nodeport-bundle-6fe51a24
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
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: helper
  name: nodeport-helper-5fc38b47
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: nodeport-helper-5fc38b47
subjects:
- kind: ServiceAccount
  name: nodeport-helper-5fc38b47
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
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: helper
  name: nodeport-helper-5fc38b47
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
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
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: nodeport-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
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
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: pki
  name: nodeport-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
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
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: pod-keys
  name: nodeport-pod-keys-994bc6d2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: report-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: report
  name: nodeport-report-33771685
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
---
apiVersion: v1
data:
  address: 203.0.113.12
  addressFrom: NodePort
  addressNode: edge-2
  apiPort: "30043"
  bundleRevision: "1"
  clusterDomain: cluster.local
  clusterIP: 10.96.14.2
  continuousByDefault: "true"
  datastore: SQLite
  datastoreFrom: spec
  distribution: k0s
  fixedConfig: '{}'
  joinTokenLifetime: none
  konnectivityPort: "30032"
  lineage: 373f3fb1
  networkOverlay: UDP
  nodePorts: 30043,30032
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  settingsInForce: c59c652b
  tolerated: "4"
  volume.control-plane: 'claim:'
  wantedVersion: v1.34.3+k0s.0
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: state-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: nodeport
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: nodeport
    managedcluster.fn.crossplane.io/role: state
  name: nodeport-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: nodeport
    uid: d38dfd4a-c08e-5900-b22b-34d920c00a91
