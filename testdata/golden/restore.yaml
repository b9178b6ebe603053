---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: restored
  namespace: team-a
status:
  conditions:
  - message: Job restored-restore-b92554df-c6f15402 has yet to restore latest from
      claim snapshots; if this lasts, see its pod
    reason: Restoring
    status: "False"
    type: DatastoreReady
  - message: Job restored-restore-b92554df-c6f15402 has yet to restore latest from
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
  - reason: Creating
    status: "False"
    type: Ready
  endpoint: https://restored-api.team-a.svc:6443
  recorded:
    address: restored-api.team-a.svc
    addressFrom: ClusterIP
    apiPort: "6443"
    datastore: SQLite
    datastoreFrom: spec
    distribution: k0s
    konnectivityPort: "8132"
    networkFor: agents
    volume.control-plane: 'claim:'
    wantedVersion: v1.34.3+k0s.0
  rolloutPending: false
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
      konnectivity:
        agentPort: 8132
        externalAddress: restored-api.team-a.svc:8132
      network:
        clusterDomain: cluster.local
        kuberouter:
          extraArgs:
            overlay-encap: fou
            overlay-type: full
            routes-sync-period: 15s
        podCIDR: 10.52.0.0/16
        serviceCIDR: 10.53.0.0/16
      storage:
        kine:
          dataSource: sqlite://file:/var/lib/k0s/db/state.db?mode=rwc&_journal=WAL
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
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    crossplane.io/composition-resource-name: restore-b92554df-job
    managedcluster.fn.crossplane.io/template-hash: 6bae0431
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: restore-b92554df
  name: restored-restore-b92554df-c6f15402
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
      labels:
        app.kubernetes.io/component: backup
        app.kubernetes.io/instance: restored
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: restore-b92554df
    spec:
      containers:
      - command:
        - kubectl
        - patch
        - secret
        - restored-restore-b92554df-c6f15402
        - --type=merge
        - --patch-file=/work/patch.json
        - --cache-dir=/work/cache
        image: registry.k8s.io/kubectl:v1.34.3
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
        - mountPath: /work
          name: work
      enableServiceLinks: false
      initContainers:
      - command:
        - /bin/sh
        - -c
        - |
          set -eu
          cd /work
          encode() { base64 | tr -d '\n'; }
          fail() {
          echo "$1" >&2
          printf '{"data":{"error":"%s"}}' "$$(printf %s "$1" | encode)" >/work/patch.json
          exit 0
          }
          newest() {
          for file; do
          [ ! -f "$file" ] || echo "${file##*/} $file"
          done | sort | tail -n 1 | cut -d ' ' -f 2
          }
          if [ "$SNAPSHOT" = latest ]; then
          snapshot=$$(newest /backups/*/*_"$CLUSTER".tar.gz)
          if [ -z "$snapshot" ]; then
          folders=$$(for file in /backups/*/*.tar.gz; do basename "${file%/*}"; done | uniq | xargs)
          case $folders in
          *" "*) fail "no snapshot is of a cluster named $CLUSTER, and several clusters have some; set snapshot to one of: $folders" ;;
          esac
          snapshot=$$(newest /backups/*/*.tar.gz)
          fi
          elif [ -d "/backups/$SNAPSHOT" ]; then
          snapshot=$$(newest "/backups/$SNAPSHOT"/*.tar.gz)
          else
          snapshot=/backups/$SNAPSHOT
          fi
          [ -f "$snapshot" ] || fail "the claim has no such snapshot"
          name=${snapshot#/backups/}
          tar -xzf "$snapshot" || fail "$name is damaged or cannot be read"
          if [ ! -s keys/etcd-ca.crt ] || [ ! -s state/datastore ]; then fail "$name is not a snapshot of a ManagedCluster"; fi
          kind=$$(head -c 20 state/datastore)
          [ "$kind" = "$DATASTORE" ] || fail "$name is of the datastore $kind, and this cluster's is $DATASTORE; delete the ManagedCluster and create it with the snapshot's"
          rm -rf /data/restoring /data/restored
          if [ "$DATASTORE" = Etcd ]; then
          etcdutl snapshot restore etcd.db --data-dir=/data/restoring --bump-revision=1000000000 --mark-compacted \
          --name="$MEMBER" --initial-cluster="$MEMBER=$PEER_URL" --initial-advertise-peer-urls="$PEER_URL" \
          --initial-cluster-token="$$(cat /proc/sys/kernel/random/uuid)" || fail "etcd cannot restore $name; see the Job's log"
          else
          cp -r sqlite /data/restoring || fail "the database in $name cannot be copied; is the volume large enough?"
          fi
          cp keys/etcd-ca.crt /data/restoring/
          find /data/restoring -type f -exec sync {} +
          mv /data/restoring /data/restored
          sync /data
          {
          printf '{"data":{"error":null,"snapshot":"%s"' "$$(printf %s "$name" | encode)"
          for file in keys/* state/*; do
          case ${file#*/} in *[!-._a-zA-Z0-9]*) continue ;; esac
          printf ',"%s.%s":"%s"' "${file%%/*}" "${file#*/}" "$$(encode <"$file")"
          done
          printf '}}'
          } >patch.json
          echo "Unpacked $name"
        - restore
        env:
        - name: SNAPSHOT
          value: latest
        - name: CLUSTER
          value: restored
        - name: DATASTORE
          value: SQLite
        - name: MEMBER
          value: restored-etcd-71718b77-0
        - name: PEER_URL
          value: https://restored-etcd-71718b77-0.restored-etcd-71718b77.team-a.svc:2380
        image: quay.io/k0sproject/etcd:v3.7.1
        name: unpack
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
        - mountPath: /backups
          name: backups
          readOnly: true
        - mountPath: /data
          name: data
        - mountPath: /work
          name: work
      restartPolicy: OnFailure
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: restored-restore-b92554df-c6f15402
      volumes:
      - name: backups
        persistentVolumeClaim:
          claimName: snapshots
          readOnly: true
      - name: data
        persistentVolumeClaim:
          claimName: data-restored-control-plane-ca7b8d05-0
      - emptyDir: {}
        name: work
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: restore-b92554df-role
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: restore-b92554df
  name: restored-restore-b92554df-c6f15402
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
  - restored-restore-b92554df-c6f15402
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
    crossplane.io/composition-resource-name: restore-b92554df-rolebinding
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: restore-b92554df
  name: restored-restore-b92554df-c6f15402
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
  name: restored-restore-b92554df-c6f15402
subjects:
- kind: ServiceAccount
  name: restored-restore-b92554df-c6f15402
  namespace: team-a
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: restore-b92554df-secret
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: restore-b92554df
  name: restored-restore-b92554df-c6f15402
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
    crossplane.io/composition-resource-name: restore-b92554df-serviceaccount
  labels:
    app.kubernetes.io/component: backup
    app.kubernetes.io/instance: restored
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: restored
    managedcluster.fn.crossplane.io/role: restore-b92554df
  name: restored-restore-b92554df-c6f15402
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
  datastore: SQLite
  datastoreFrom: spec
  distribution: k0s
  konnectivityPort: "8132"
  networkFor: agents
  volume.control-plane: 'claim:'
  wantedVersion: v1.34.3+k0s.0
kind: ConfigMap
metadata:
  annotations:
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
