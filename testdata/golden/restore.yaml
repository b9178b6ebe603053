---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: restored
  namespace: team-a
status:
  acceptedDigest: 9d8f6a006823f7f63f633c0fde684e7056d75dd591c1187f967b30f2c15773c3
  activity: Restoring
  conditions:
  - reason: Available
    status: "True"
    type: SpecAccepted
  - message: Job restored-restore-d36812fb-c0006ca3 has yet to restore latest from
      claim snapshots; if this lasts, see its pod
    reason: Restoring
    status: "False"
    type: DatastoreReady
  - message: Job restored-restore-d36812fb-c0006ca3 has yet to restore latest from
      claim snapshots; if this lasts, see its pod
    reason: Restoring
    status: "False"
    type: ControlPlaneReady
  - reason: Available
    status: "True"
    type: AgentsReady
  - reason: Available
    status: "True"
    type: AddonsReady
  - message: the control plane, which applies the manifests, is not up
    reason: Starting
    status: "False"
    type: ManifestsApplied
  - reason: Creating
    status: "False"
    type: Ready
  endpoint: https://restored-api.team-a.svc:6443
  recorded:
    address: restored-api.team-a.svc
    addressFrom: ClusterIP
    apiPort: "6443"
    continuousByDefault: "true"
    datastore: SQLite
    datastoreFrom: spec
    distribution: k0s
    konnectivityPort: "8132"
    lineage: e99bfce9
    networkFor: agents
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
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: accepted
  name: restored-accepted-3001444f
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: api
  name: restored-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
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
    app.kubernetes.io/instance: restored
    managedcluster.fn.crossplane.io/role: control-plane
  type: ClusterIP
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
        externalAddress: restored-api.team-a.svc:6443
        port: 6443
        sans:
          - restored-api
          - restored-api.team-a
          - restored-api.team-a.svc
          - restored-api.team-a.svc.cluster.local
      controllerManager:
        extraArgs:
          kube-api-burst: "200"
          leader-elect: "false"
      konnectivity:
        agentPort: 8132
        externalAddress: restored-api.team-a.svc:8132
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
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: config
  name: restored-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: control-plane
  name: restored-control-plane-ca7b8d05
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: restored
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
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: control-plane
  name: restored-control-plane-ca7b8d05
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: restored
    managedcluster.fn.crossplane.io/role: control-plane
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
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: control-plane.data-0
  name: data-restored-control-plane-ca7b8d05-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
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
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: helper
  name: restored-helper-4542053e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
rules:
- apiGroups:
  - ""
  resourceNames:
  - restored-report-d0c5a97e
  resources:
  - configmaps
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resourceNames:
  - restored-bundle-59f4975b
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
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: helper
  name: restored-helper-4542053e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: restored-helper-4542053e
subjects:
- kind: ServiceAccount
  name: restored-helper-4542053e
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
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: helper
  name: restored-helper-4542053e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: report-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: report
  name: restored-report-d0c5a97e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    crossplane.io/composition-resource-name: restore-d36812fb-job
    managedcluster.fn.crossplane.io/template-hash: bb9d3b1d
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: restore-d36812fb
  name: restored-restore-d36812fb-c0006ca3
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
spec:
  backoffLimit: 20
  template:
    metadata:
      annotations:
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":4,"prepare":{"install":true},"restore":{"dir":"/backups","workDir":"/scratch","snapshot":"latest","cluster":"restored_team-a_e3b0c442","datastore":"SQLite","volume":"/data","secret":"restored-restore-d36812fb-c0006ca3"}}'
      labels:
        app.kubernetes.io/component: backup
        app.kubernetes.io/instance: restored
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        istio.io/dataplane-mode: none
        managedcluster.fn.crossplane.io/role: restore-d36812fb
        managedcluster.fn.crossplane.io/snapshots-claim: snapshots
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  managedcluster.fn.crossplane.io/snapshots-claim: snapshots
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - command:
        - /managed-cluster/helper
        - restore
        - --
        image: registry.invalid/function-managed-cluster:own-image
        name: main
        resources:
          requests:
            cpu: 50m
            memory: 64Mi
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
        - mountPath: /backups
          name: backups
          readOnly: true
        - mountPath: /data
          name: data
        - mountPath: /etc/managed-cluster/host
          name: helper-token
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
      restartPolicy: OnFailure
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
      serviceAccountName: restored-restore-d36812fb-c0006ca3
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
      - name: backups
        persistentVolumeClaim:
          claimName: snapshots
          readOnly: true
      - name: data
        persistentVolumeClaim:
          claimName: data-restored-control-plane-ca7b8d05-0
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
    crossplane.io/composition-resource-name: restore-d36812fb-role
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: restore-d36812fb
  name: restored-restore-d36812fb-c0006ca3
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
rules:
- apiGroups:
  - ""
  resourceNames:
  - restored-restore-d36812fb-c0006ca3
  resources:
  - secrets
  verbs:
  - get
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    crossplane.io/composition-resource-name: restore-d36812fb-rolebinding
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: restore-d36812fb
  name: restored-restore-d36812fb-c0006ca3
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: restored-restore-d36812fb-c0006ca3
subjects:
- kind: ServiceAccount
  name: restored-restore-d36812fb-c0006ca3
  namespace: team-a
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: restore-d36812fb-secret
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: restore-d36812fb
  name: restored-restore-d36812fb-c0006ca3
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: restore-d36812fb-serviceaccount
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: restore-d36812fb
  name: restored-restore-d36812fb-c0006ca3
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
---
apiVersion: v1
data:
  address: restored-api.team-a.svc
  addressFrom: ClusterIP
  apiPort: "6443"
  continuousByDefault: "true"
  datastore: SQLite
  datastoreFrom: spec
  distribution: k0s
  konnectivityPort: "8132"
  lineage: e99bfce9
  networkFor: agents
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
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: state
  name: restored-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: restored
    uid: 1de03a6b-9409-5650-8324-7c9a52a3f549
