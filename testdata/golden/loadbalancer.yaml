---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: public
  namespace: team-a
status:
  conditions:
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
  - reason: Available
    status: "True"
    type: AddonsReady
  - message: 'Unready resources: control-plane-statefulset, etcd-statefulset'
    reason: Creating
    status: "False"
    type: Ready
  endpoint: https://203.0.113.7:6443
  kubeconfigSecretName: public-kubeconfig
  recorded:
    address: 203.0.113.7
    addressFrom: LoadBalancer
    apiPort: "6443"
    clusterDomain: cluster.local
    clusterIP: 10.96.14.2
    datastore: Etcd
    datastoreFrom: defaults
    distribution: k0s
    etcdMembers: "1"
    fixedConfig: '{}'
    konnectivityPort: "8132"
    networkFor: agents
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    volume.etcd: 'claim:'
    wantedVersion: v1.34.3+k0s.0
  rolloutPending: false
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
    external-dns.alpha.kubernetes.io/hostname: api.public.example.com
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: api
  name: public-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
spec:
  loadBalancerSourceRanges:
  - 198.51.100.0/24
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
    app.kubernetes.io/instance: public
    managedcluster.fn.crossplane.io/role: control-plane
  type: LoadBalancer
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
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: bundle
  name: public-bundle-18407b4e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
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
        externalAddress: 203.0.113.7:6443
        port: 6443
        sans:
          - 203.0.113.7
          - api.public.example.com
          - public-api
          - public-api.team-a
          - public-api.team-a.svc
          - public-api.team-a.svc.cluster.local
      konnectivity:
        agentPort: 8132
        externalAddress: 203.0.113.7:8132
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
        etcd:
          externalCluster:
            caFile: /etc/managed-cluster/etcd/ca.crt
            clientCertFile: /etc/managed-cluster/etcd/tls.crt
            clientKeyFile: /etc/managed-cluster/etcd/tls.key
            endpoints:
              - https://public-etcd-client-c1a89aad.team-a.svc:2379
            etcdPrefix: /registry
        type: etcd
      telemetry:
        enabled: false
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: config
  name: public-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: control-plane
  name: public-control-plane-752a0ac6
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: public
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
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: control-plane
  name: public-control-plane-752a0ac6
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: public
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: 957a78a1
    managedcluster.fn.crossplane.io/template-hash: 5474016f
    managedcluster.fn.crossplane.io/version: v1.34.3+k0s.0
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: control-plane
  name: public-control-plane-752a0ac6
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: public
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: public-control-plane-752a0ac6
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: df3bea8d
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: public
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
                  app.kubernetes.io/instance: public
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: public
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
        - mountPath: /etc/managed-cluster/etcd
          name: etcd
          readOnly: true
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
          value: 2c082452ffb5fc91
        - name: KEYS_DIR
          value: /etc/managed-cluster/keys
        - name: ETCD_HOST
          value: public-etcd-client-c1a89aad.team-a.svc
        - name: ETCD_PORT
          value: "2379"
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
          name: public-config
        name: config
      - configMap:
          name: public-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: public-pod-keys-6f437125
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: public-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: public-bundle-18407b4e
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: run
      - name: etcd
        secret:
          defaultMode: 288
          secretName: public-etcd-client-c1a89aad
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
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: etcd-client
  name: public-etcd-client-c1a89aad
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-client-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: etcd-client
  name: public-etcd-client-c1a89aad
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
spec:
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: client
  selector:
    app.kubernetes.io/instance: public
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-networkpolicy
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: etcd
  name: public-etcd-db40e381
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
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
          app.kubernetes.io/instance: public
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
          app.kubernetes.io/instance: public
    ports:
    - port: 2380
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: public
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
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: etcd
  name: public-etcd-db40e381
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: public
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
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: etcd
  name: public-etcd-db40e381
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: etcd
  name: public-etcd-db40e381
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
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
    app.kubernetes.io/instance: public
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-statefulset
    managedcluster.fn.crossplane.io/settings-hash: 9058d86a
    managedcluster.fn.crossplane.io/template-hash: "0e508355"
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: etcd
  name: public-etcd-db40e381
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: public
      managedcluster.fn.crossplane.io/role: etcd
  serviceName: public-etcd-db40e381
  template:
    metadata:
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: public
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: etcd
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: public
                  managedcluster.fn.crossplane.io/role: etcd
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: public
                  managedcluster.fn.crossplane.io/role: etcd
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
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
        - /bin/sh
        - -c
        - |
          set -eu
          volume=/var/lib/etcd
          data=$volume/data
          peer_url=https://$POD_NAME.$PEER_DOMAIN:2380
          ordinal=${POD_NAME##*-}
          ctl() {
          etcdctl --cacert=/etc/etcd/tls/ca.crt --cert=/etc/etcd/tls/tls.crt --key=/etc/etcd/tls/tls.key "$@"
          }
          ask() {
          ctl --endpoints="$CLIENT_URL" --dial-timeout=1s --command-timeout="${patience:-5s}" "$@"
          }
          own_entry() {
          echo "$1" | grep -F ", $peer_url," || true
          }
          join() {
          stale=$$(own_entry "$1")
          if [ -n "$stale" ]; then
          ask member remove "${stale%%,*}" || return 1
          fi
          added=$$(ask member add "$POD_NAME" --learner --peer-urls="$peer_url" 2>/dev/null) || return 1
          ETCD_INITIAL_CLUSTER=$$(echo "$added" | sed -n 's/^ETCD_INITIAL_CLUSTER="\(.*\)"$/\1/p')
          export ETCD_INITIAL_CLUSTER ETCD_INITIAL_CLUSTER_STATE=existing
          }
          may_found() {
          [ "$ordinal" = 0 ] || return 1
          [ ! -e /etc/etcd/state/etcdJoined ] || { [ "$EPHEMERAL" = true ] && [ "$silences" -ge 10 ]; }
          }
          found() {
          ETCD_INITIAL_CLUSTER_TOKEN=$$(cat /proc/sys/kernel/random/uuid)
          export ETCD_INITIAL_CLUSTER_TOKEN ETCD_INITIAL_CLUSTER="$POD_NAME=$peer_url" ETCD_INITIAL_CLUSTER_STATE=new
          }
          promote() {
          while sleep 1; do
          entry=$$(own_entry "$$(ask member list 2>/dev/null || true)")
          case $entry in
          *", false") return ;;
          *", true") if ask member promote "${entry%%,*}" 2>/dev/null; then return; fi ;;
          esac
          done
          }
          defragment() {
          while sleep 3600; do
          [ $$(($$(date +%s) / 3600 % 24)) = "$ordinal" ] || continue
          ctl --endpoints=https://localhost:2379 endpoint status --write-out=fields |
          awk '/"DBSize"/ { size = $3 } /"DBSizeInUse"/ { used = $3 } END { exit !(size - used > size / 3) }' || continue
          ctl --endpoints=https://localhost:2379 --command-timeout=10m defrag || continue
          ask alarm disarm || true
          done
          }
          if [ ! -d $data/member/wal ] && cmp -s $volume/restored/etcd-ca.crt /etc/etcd/tls/ca.crt; then
          rm -rf $data
          mv $volume/restored $data
          fi
          if [ ! -d $data/member/wal ]; then
          rm -rf $data
          trap 'exit 0' TERM
          silences=0
          while :; do
          if members=$$(patience=1s && ask member list 2>/dev/null); then
          silences=0
          if join "$members"; then break; fi
          elif may_found; then
          found
          break
          else
          silences=$$((silences + 1))
          [ $$((silences % 30)) != 1 ] || echo "This member has no data, and waits for the others."
          fi
          sleep 0.5
          done
          trap - TERM
          fi
          { promote && defragment; } &
          exec etcd --name="$POD_NAME" --data-dir=$data \
          --advertise-client-urls="https://$POD_NAME.$PEER_DOMAIN:2379" --initial-advertise-peer-urls="$peer_url" "$@"
        - etcd
        env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: PEER_DOMAIN
          value: public-etcd-db40e381.team-a.svc
        - name: CLIENT_URL
          value: https://public-etcd-client-c1a89aad.team-a.svc:2379
        - name: EPHEMERAL
          value: "false"
        - name: ETCD_PEER_SKIP_CLIENT_SAN_VERIFICATION
          value: "true"
        - name: ETCD_AUTO_COMPACTION_MODE
          value: periodic
        - name: ETCD_AUTO_COMPACTION_RETENTION
          value: 30m
        image: quay.io/k0sproject/etcd:v3.7.1
        livenessProbe:
          failureThreshold: 20
          httpGet:
            path: /livez
            port: metrics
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
          failureThreshold: 3
          httpGet:
            path: /readyz
            port: metrics
          periodSeconds: 2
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
        startupProbe:
          failureThreshold: 86400
          httpGet:
            path: /livez
            port: metrics
          periodSeconds: 1
        volumeMounts:
        - mountPath: /var/lib/etcd
          name: data
        - mountPath: /etc/etcd/tls
          name: tls
          readOnly: true
        - mountPath: /etc/etcd/state
          name: state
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
      volumes:
      - name: tls
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: public-etcd-db40e381
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: public-state
      - configMap:
          name: public-state
        name: state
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
    crossplane.io/composition-resource-name: etcd.data-0-persistentvolumeclaim
    managedcluster.fn.crossplane.io/size: 4Gi
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: etcd.data-0
  name: data-public-etcd-db40e381-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 4Gi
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
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: public-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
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
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: pki
  name: public-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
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
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: pod-keys
  name: public-pod-keys-6f437125
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
---
apiVersion: v1
data:
  address: 203.0.113.7
  addressFrom: LoadBalancer
  apiPort: "6443"
  clusterDomain: cluster.local
  clusterIP: 10.96.14.2
  datastore: Etcd
  datastoreFrom: defaults
  distribution: k0s
  etcdMembers: "1"
  fixedConfig: '{}'
  konnectivityPort: "8132"
  networkFor: agents
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  volume.etcd: 'claim:'
  wantedVersion: v1.34.3+k0s.0
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: state-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: public
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: public
    managedcluster.fn.crossplane.io/role: state
  name: public-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: public
    uid: fb0db4eb-be06-54a3-b006-01dbc71bffa2
