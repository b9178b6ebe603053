---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: postgres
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
  - reason: Available
    status: "True"
    type: AddonsReady
  - message: 'Unready resources: control-plane-statefulset'
    reason: Creating
    status: "False"
    type: Ready
  endpoint: https://postgres-api.team-a.svc:6443
  kubeconfigSecretName: postgres-kubeconfig
  recorded:
    address: postgres-api.team-a.svc
    addressFrom: ClusterIP
    apiPort: "6443"
    clusterDomain: cluster.local
    dataSourcePlace: 9d6d8a2a
    datastore: SQL
    datastoreFrom: spec
    datastoreSource: '{"kine":{"dataSourceSecretRef":{"name":"postgres-credentials","key":"uri"}}}'
    distribution: k0s
    fixedConfig: '{}'
    konnectivityPort: "8132"
    networkFor: agents
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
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
    app.kubernetes.io/instance: postgres
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: postgres
    managedcluster.fn.crossplane.io/role: api
  name: postgres-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: postgres
    uid: 5a8621ac-3a9f-5d4b-8fcb-700ec03b3047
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
    app.kubernetes.io/instance: postgres
    managedcluster.fn.crossplane.io/role: control-plane
  type: ClusterIP
---
apiVersion: v1
data:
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
    app.kubernetes.io/instance: postgres
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: postgres
    managedcluster.fn.crossplane.io/role: bundle
  name: postgres-bundle-02d27873
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: postgres
    uid: 5a8621ac-3a9f-5d4b-8fcb-700ec03b3047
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
        externalAddress: postgres-api.team-a.svc:6443
        port: 6443
        sans:
          - postgres-api
          - postgres-api.team-a
          - postgres-api.team-a.svc
          - postgres-api.team-a.svc.cluster.local
      konnectivity:
        agentPort: 8132
        externalAddress: postgres-api.team-a.svc:8132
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
          dataSource: placeholder://replaced-when-the-pod-starts
        type: kine
      telemetry:
        enabled: false
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: postgres
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: postgres
    managedcluster.fn.crossplane.io/role: config
  name: postgres-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: postgres
    uid: 5a8621ac-3a9f-5d4b-8fcb-700ec03b3047
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: postgres
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: postgres
    managedcluster.fn.crossplane.io/role: control-plane
  name: postgres-control-plane-480c8d50
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: postgres
    uid: 5a8621ac-3a9f-5d4b-8fcb-700ec03b3047
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: postgres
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
    app.kubernetes.io/instance: postgres
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: postgres
    managedcluster.fn.crossplane.io/role: control-plane
  name: postgres-control-plane-480c8d50
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: postgres
    uid: 5a8621ac-3a9f-5d4b-8fcb-700ec03b3047
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: postgres
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: 831150a5
    managedcluster.fn.crossplane.io/template-hash: 3c0a5d2d
    managedcluster.fn.crossplane.io/version: v1.34.3+k0s.0
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: postgres
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: postgres
    managedcluster.fn.crossplane.io/role: control-plane
  name: postgres-control-plane-480c8d50
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: postgres
    uid: 5a8621ac-3a9f-5d4b-8fcb-700ec03b3047
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: postgres
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: postgres-control-plane-480c8d50
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: aadb0ebb
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: postgres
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
                  app.kubernetes.io/instance: postgres
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: postgres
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
          value: 16744357e3dc7c1c
        - name: KEYS_DIR
          value: /etc/managed-cluster/keys
        - name: SERVICE_HOST
          value: postgres-api.team-a.svc
        - name: SERVICE_PORT
          value: :8132
        - name: PLACEHOLDER
          value: placeholder://replaced-when-the-pod-starts
        - name: DATA_SOURCE
          valueFrom:
            secretKeyRef:
              key: dataSource
              name: postgres-data-source-1d55794f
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
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      volumes:
      - configMap:
          name: postgres-config
        name: config
      - configMap:
          name: postgres-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: postgres-pod-keys-69b1b807
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: postgres-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: postgres-bundle-02d27873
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
---
apiVersion: v1
data:
  dataSource: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: data-source-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: postgres
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: postgres
    managedcluster.fn.crossplane.io/role: data-source
  name: postgres-data-source-1d55794f
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: postgres
    uid: 5a8621ac-3a9f-5d4b-8fcb-700ec03b3047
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
    app.kubernetes.io/instance: postgres
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: postgres
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: postgres-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: postgres
    uid: 5a8621ac-3a9f-5d4b-8fcb-700ec03b3047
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
    app.kubernetes.io/instance: postgres
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: postgres
    managedcluster.fn.crossplane.io/role: pki
  name: postgres-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: postgres
    uid: 5a8621ac-3a9f-5d4b-8fcb-700ec03b3047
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
    app.kubernetes.io/instance: postgres
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: postgres
    managedcluster.fn.crossplane.io/role: pod-keys
  name: postgres-pod-keys-69b1b807
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: postgres
    uid: 5a8621ac-3a9f-5d4b-8fcb-700ec03b3047
---
apiVersion: v1
data:
  address: postgres-api.team-a.svc
  addressFrom: ClusterIP
  apiPort: "6443"
  clusterDomain: cluster.local
  dataSourcePlace: 9d6d8a2a
  datastore: SQL
  datastoreFrom: spec
  datastoreSource: '{"kine":{"dataSourceSecretRef":{"name":"postgres-credentials","key":"uri"}}}'
  distribution: k0s
  fixedConfig: '{}'
  konnectivityPort: "8132"
  networkFor: agents
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  wantedVersion: v1.34.3+k0s.0
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: state-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: postgres
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: postgres
    managedcluster.fn.crossplane.io/role: state
  name: postgres-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: postgres
    uid: 5a8621ac-3a9f-5d4b-8fcb-700ec03b3047
