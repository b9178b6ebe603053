---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: edge
  namespace: team-a
status:
  conditions:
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
  - message: 'Unready resources: control-plane-statefulset'
    reason: Creating
    status: "False"
    type: Ready
  endpoint: https://edge.example.com:6443
  joinSecretName: edge-join
  kubeconfigSecretName: edge-kubeconfig
  recorded:
    address: edge.example.com
    addressFrom: spec
    apiPort: "6443"
    clusterDomain: cluster.local
    datastore: SQLite
    datastoreFrom: spec
    distribution: k0s
    fixedConfig: '{}'
    guestGeneration: "1"
    guestObjects: 7316087f
    konnectivityPort: "8132"
    networkFor: agents
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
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
    app.kubernetes.io/instance: edge
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: edge
    managedcluster.fn.crossplane.io/role: api
  name: edge-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: edge
    uid: a54fd191-a8ce-5f1c-b675-4aefb5320f74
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
    app.kubernetes.io/instance: edge
    managedcluster.fn.crossplane.io/role: control-plane
  type: LoadBalancer
---
apiVersion: v1
data:
  addon-objects: (masked)
  addons.yaml: (masked)
  endpoints-port: (masked)
  manifests-from.yaml: (masked)
  manifests.yaml: (masked)
  system.yaml: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: bundle-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: edge
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: edge
    managedcluster.fn.crossplane.io/role: bundle
  name: edge-bundle-306582a8
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: edge
    uid: a54fd191-a8ce-5f1c-b675-4aefb5320f74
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
        externalAddress: edge.example.com:6443
        port: 6443
        sans:
          - edge-api
          - edge-api.team-a
          - edge-api.team-a.svc
          - edge-api.team-a.svc.cluster.local
          - edge.example.com
      konnectivity:
        agentPort: 8132
        externalAddress: edge.example.com:8132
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
    app.kubernetes.io/instance: edge
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: edge
    managedcluster.fn.crossplane.io/role: config
  name: edge-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: edge
    uid: a54fd191-a8ce-5f1c-b675-4aefb5320f74
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: edge
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: edge
    managedcluster.fn.crossplane.io/role: control-plane
  name: edge-control-plane-e180caf5
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: edge
    uid: a54fd191-a8ce-5f1c-b675-4aefb5320f74
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: edge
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
    app.kubernetes.io/instance: edge
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: edge
    managedcluster.fn.crossplane.io/role: control-plane
  name: edge-control-plane-e180caf5
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: edge
    uid: a54fd191-a8ce-5f1c-b675-4aefb5320f74
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: edge
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: 0bfe9a0a
    managedcluster.fn.crossplane.io/template-hash: d8ac1890
    managedcluster.fn.crossplane.io/version: v1.34.3+k0s.0
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: edge
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: edge
    managedcluster.fn.crossplane.io/role: control-plane
  name: edge-control-plane-e180caf5
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: edge
    uid: a54fd191-a8ce-5f1c-b675-4aefb5320f74
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: edge
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: edge-control-plane-e180caf5
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: d78534e6
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: edge
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: control-plane
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: edge
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: edge
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - args:
        - k0s
        - controller
        - --config=/var/lib/k0s/k0s.yaml
        - --disable-components=control-api,update-prober
        command:
        - /sbin/tini
        - --
        env:
        - name: KUBECONFIG
          value: /var/lib/k0s/pki/admin.conf
        - name: HOME
          value: /tmp
        image: quay.io/k0sproject/k0s:v1.34.3-k0s.0
        lifecycle:
          preStop:
            exec:
              command:
              - sleep
              - "5"
        livenessProbe:
          exec:
            command:
            - k0s
            - status
          failureThreshold: 5
          periodSeconds: 60
          timeoutSeconds: 30
        name: main
        ports:
        - containerPort: 6443
          name: api
          protocol: TCP
        - containerPort: 8132
          name: konnectivity
          protocol: TCP
        readinessProbe:
          exec:
            command:
            - k0s
            - kubectl
            - get
            - --raw=/readyz
          failureThreshold: 2
          periodSeconds: 10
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
        startupProbe:
          exec:
            command:
            - k0s
            - kubectl
            - get
            - --raw=/readyz
          failureThreshold: 450
          periodSeconds: 2
          timeoutSeconds: 10
        volumeMounts:
        - mountPath: /var/lib/k0s
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /run
          name: run
        - mountPath: /var/lib/k0s/db
          name: data
      - command:
        - /bin/sh
        - -c
        - |
          set -u
          trap 'exit 0' TERM
          bundle=/etc/managed-cluster/bundle
          staging=${MANIFESTS_DIR%/*}/managed-cluster-staging
          guest() {
          timeout 60 $KUBECTL --cache-dir=/tmp/sync "$@"
          }
          copy_stacks() {
          for source in "$bundle"/*.yaml; do
          name=managed-cluster-$$(basename "$source" .yaml)
          if [ "$1" = all ] || ! cmp -s "$source" "$MANIFESTS_DIR/$name/$name.yaml"; then
          mkdir -p "$staging" "$MANIFESTS_DIR"
          (umask 077 && cat "$source" >"$staging/$name.yaml") || continue
          if [ -d "$MANIFESTS_DIR/$name" ]; then
          mv "$staging/$name.yaml" "$MANIFESTS_DIR/$name/"
          else
          mv "$staging" "$MANIFESTS_DIR/$name"
          fi
          fi
          done
          }
          prune_addons() {
          [ -s $bundle/addon-objects ] || return 0
          wanted=$$(cat $bundle/addon-objects)
          [ "$wanted" != "${pruned:-}" ] || return 0
          generation=$$(echo "$wanted" | head -n 1)
          found=$$(guest get "$ADDON_KINDS" --all-namespaces --selector="$GENERATION_LABEL<$generation" \
          --output='jsonpath={range .items[*]}{.kind}/{.metadata.name}/{.metadata.namespace}{"\n"}{end}') || return
          for object in $found; do
          echo "$wanted" | grep -qxF "$object" ||
          guest delete "${object%/*}" --namespace="${object##*/}" --ignore-not-found --wait=false || return
          done
          pruned=$wanted
          }
          remove_stale_nodes() {
          [ -e $bundle/pools ] || return 0
          label=$$(echo "$POOL_LABEL" | sed 's/\./\\./g')
          nodes=$$(guest get nodes --selector="$POOL_LABEL" \
          --output="jsonpath={range .items[*]}{.metadata.name} {.metadata.labels.$label} {.status.conditions[?(@.type=='Ready')].status}{'\n'}{end}") || return
          for node in $$(echo "$nodes" | awk -v pools=$bundle/pools '
          BEGIN { while ((getline <pools) > 0) { replicas[$1] = $2; statefulSet[$1] = $3 } }
          $3 == "True" { ready[$2]++ }
          $3 == "Unknown" { silent[$1] = $2 }
          END {
          for (node in silent) {
          pool = silent[node]
          ordinal = substr(node, length(statefulSet[pool]) + 2)
          if (statefulSet[pool] == "") gone = ready[pool] + 0 >= replicas[pool] + 0
          else gone = ordinal !~ /^[0-9]+$/ || ordinal + 0 >= replicas[pool] + 0
          if (gone) print node
          }
          }'); do
          guest delete node "$node" --ignore-not-found --wait=false
          done
          }
          correct_endpoints() {
          [ -s $bundle/endpoints-port ] || return 0
          port=$$(cat $bundle/endpoints-port)
          actual=$$(guest get endpoints kubernetes --namespace=default --output='jsonpath={.subsets[0].ports[0].port}' 2>/dev/null) || return
          [ "${actual:-$port}" = "$port" ] || guest patch endpoints kubernetes --namespace=default --type=json \
          --patch="[{\"op\": \"replace\", \"path\": \"/subsets/0/ports/0/port\", \"value\": $port}]"
          }
          ticks=0
          while :; do
          ticks=$$((ticks + 1))
          if [ $$((ticks % 150)) = 0 ]; then copy_stacks all; else copy_stacks changed; fi
          if [ -e "$KUBECONFIG" ]; then
          [ $$((ticks % 5)) != 0 ] || prune_addons
          [ $$((ticks % 30)) != 0 ] || { remove_stale_nodes; correct_endpoints; }
          fi
          sleep 2 &
          wait $!
          done
        - sync
        env:
        - name: KUBECTL
          value: k0s kubectl
        - name: KUBECONFIG
          value: /var/lib/k0s/pki/admin.conf
        - name: MANIFESTS_DIR
          value: /var/lib/k0s/manifests
        - name: ADDON_KINDS
          value: daemonsets,deployments,services,configmaps,secrets,rolebindings,roles,clusterrolebindings,clusterroles,serviceaccounts,namespaces
        - name: GENERATION_LABEL
          value: managedcluster.fn.crossplane.io/generation
        - name: POOL_LABEL
          value: managedcluster.fn.crossplane.io/pool
        image: quay.io/k0sproject/k0s:v1.34.3-k0s.0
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
        - mountPath: /var/lib/k0s
          name: lib
        - mountPath: /tmp
          name: tmp
        - mountPath: /run
          name: run
        - mountPath: /etc/managed-cluster/bundle
          name: bundle
          readOnly: true
      enableServiceLinks: false
      initContainers:
      - command:
        - /bin/sh
        - -c
        - |
          set -eu
          trap 'exit 1' TERM
          for _ in $$(seq 90); do
          [ "$$(sha256sum <"$CONFIG_FILE" | cut -c 1-16)" != "$CONFIG_SHA256" ] || break
          sleep 1
          done
          if [ -n "${SQLITE_DIR:-}" ]; then
          mkdir -p "$SQLITE_DIR"
          if [ ! -e /sqlite/state.db ] && cmp -s /sqlite/restored/etcd-ca.crt "$KEYS_DIR/etcd-ca.crt"; then
          chown "$$(id -u):$$(id -g)" /sqlite/restored/state.db*
          chmod 660 /sqlite/restored/state.db*
          [ ! -e /sqlite/restored/state.db-wal ] || mv /sqlite/restored/state.db-wal /sqlite/
          mv /sqlite/restored/state.db /sqlite/
          rm -r /sqlite/restored
          fi
          if [ "$EPHEMERAL" = false ] && [ ! -e /sqlite/state.db ] && [ -e /etc/managed-cluster/state/startedVersion ]; then
          echo "The database is gone from its volume. Restore a snapshot into a new ManagedCluster." | tee /dev/termination-log
          exit 1
          fi
          fi
          mkdir -p /var/lib/k0s/pki
          for file in ca.crt front-proxy-ca.crt sa.pub; do
          cp -L "$KEYS_DIR/$file" /var/lib/k0s/pki/
          chmod 644 "/var/lib/k0s/pki/$file"
          done
          for file in ca.key front-proxy-ca.key sa.key; do
          cp -L "$KEYS_DIR/$file" /var/lib/k0s/pki/
          chmod 640 "/var/lib/k0s/pki/$file"
          done
          if [ -n "${SERVICE_HOST:-}" ]; then
          for _ in $$(seq 60); do
          ip=$$(ping -c 1 -W 1 "$SERVICE_HOST" 2>/dev/null | sed -n '1s/^PING [^(]*(\([0-9a-f.:]*\)).*/\1/p')
          [ -z "$ip" ] || break
          sleep 0.5
          done
          export SERVICE_IP="$ip"
          case $ip in *:*) [ -z "$SERVICE_PORT" ] || ip="[$ip]" ;; esac
          export NAMED_ADDRESS="$SERVICE_HOST$SERVICE_PORT" RESOLVED_ADDRESS="${ip:-$SERVICE_HOST}$SERVICE_PORT"
          fi
          (
          umask 077
          awk -v quote="'" '
          function put(value) {
          gsub(quote, quote quote, value)
          print substr($0, 1, index($0, ":")), quote value quote
          }
          NF == 2 && $1 == "dataSource:" && $2 == ENVIRON["PLACEHOLDER"] { put(ENVIRON["DATA_SOURCE"]); next }
          NF == 2 && $1 == "externalAddress:" && $2 == ENVIRON["NAMED_ADDRESS"] { put(ENVIRON["RESOLVED_ADDRESS"]); next }
          NF == 2 && $1 == "-" && $2 == ENVIRON["SERVICE_HOST"] && ENVIRON["SERVICE_IP"] != "" {
          print substr($0, 1, index($0, "-")), quote ENVIRON["SERVICE_IP"] quote
          }
          { print }
          ' "$CONFIG_FILE" >/var/lib/k0s/k0s.yaml
          )
          if [ -n "${ETCD_HOST:-}" ]; then
          until nc -w 1 "$ETCD_HOST" "$ETCD_PORT" </dev/null >/dev/null 2>&1; do sleep 0.5; done
          fi
        - prepare
        env:
        - name: CONFIG_FILE
          value: /etc/managed-cluster/config/k0s.yaml
        - name: CONFIG_SHA256
          value: d27b98cb68907198
        - name: KEYS_DIR
          value: /etc/managed-cluster/keys
        - name: SQLITE_DIR
          value: /var/lib/k0s/db
        - name: EPHEMERAL
          value: "false"
        image: quay.io/k0sproject/k0s:v1.34.3-k0s.0
        name: prepare
        resources:
          requests:
            cpu: 10m
            memory: 16Mi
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
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      volumes:
      - configMap:
          name: edge-config
        name: config
      - configMap:
          name: edge-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: edge-pod-keys-05bcce77
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: edge-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: edge-bundle-306582a8
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: run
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
    crossplane.io/composition-resource-name: control-plane.data-0-persistentvolumeclaim
    managedcluster.fn.crossplane.io/size: 4Gi
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: edge
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: edge
    managedcluster.fn.crossplane.io/role: control-plane.data-0
  name: data-edge-control-plane-e180caf5-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: edge
    uid: a54fd191-a8ce-5f1c-b675-4aefb5320f74
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 4Gi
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
    app.kubernetes.io/instance: edge
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: edge
    managedcluster.fn.crossplane.io/role: join
  name: edge-join
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: edge
    uid: a54fd191-a8ce-5f1c-b675-4aefb5320f74
---
apiVersion: v1
data:
  ca.crt: (masked)
  internal: (masked)
  kubeconfig: (masked)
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
    app.kubernetes.io/instance: edge
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: edge
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: edge-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: edge
    uid: a54fd191-a8ce-5f1c-b675-4aefb5320f74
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
    crossplane.io/composition-resource-name: pki-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: edge
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: edge
    managedcluster.fn.crossplane.io/role: pki
  name: edge-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: edge
    uid: a54fd191-a8ce-5f1c-b675-4aefb5320f74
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
    crossplane.io/composition-resource-name: pod-keys-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: edge
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: edge
    managedcluster.fn.crossplane.io/role: pod-keys
  name: edge-pod-keys-05bcce77
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: edge
    uid: a54fd191-a8ce-5f1c-b675-4aefb5320f74
---
apiVersion: v1
data:
  address: edge.example.com
  addressFrom: spec
  apiPort: "6443"
  clusterDomain: cluster.local
  datastore: SQLite
  datastoreFrom: spec
  distribution: k0s
  fixedConfig: '{}'
  guestGeneration: "1"
  guestObjects: 7316087f
  konnectivityPort: "8132"
  networkFor: agents
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  volume.control-plane: 'claim:'
  wantedVersion: v1.34.3+k0s.0
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: state-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: edge
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: edge
    managedcluster.fn.crossplane.io/role: state
  name: edge-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: edge
    uid: a54fd191-a8ce-5f1c-b675-4aefb5320f74
