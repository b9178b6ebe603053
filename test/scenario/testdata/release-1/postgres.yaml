# What commit 7fa51fb composed for this spec, without what is made from the keys. Never regenerate it.
resources:
  api-service:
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
        managedcluster.fn.crossplane.io/role: api
      name: demo-api
      namespace: team-a
    spec:
      clusterIP: 10.96.0.18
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
  bundle-secret:
    apiVersion: v1
    data:
      addons.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4K
      endpoints-port: NjQ0Mw==
      manifests-from.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4K
      manifests.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4K
    kind: Secret
    metadata:
      annotations:
        crossplane.io/composition-resource-name: bundle-secret
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: bundle
      name: demo-bundle-9b7778d6
      namespace: team-a
    type: Opaque
  config-configmap:
    apiVersion: v1
    data:
      k0s.yaml: |
        apiVersion: k0s.k0sproject.io/v1beta1
        kind: ClusterConfig
        metadata:
          name: k0s
        spec:
          api:
            externalAddress: demo-api.team-a.svc:6443
            port: 6443
            sans:
              - demo-api
              - demo-api.team-a
              - demo-api.team-a.svc
              - demo-api.team-a.svc.cluster.local
          konnectivity:
            agentPort: 8132
            externalAddress: demo-api.team-a.svc:8132
          network:
            clusterDomain: cluster.local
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
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: config
      name: demo-config
      namespace: team-a
  control-plane-poddisruptionbudget:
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
        managedcluster.fn.crossplane.io/role: control-plane
      name: demo-control-plane-a77e5234
      namespace: team-a
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: control-plane
      unhealthyPodEvictionPolicy: AlwaysAllow
  control-plane-service:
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
        managedcluster.fn.crossplane.io/role: control-plane
      name: demo-control-plane-a77e5234
      namespace: team-a
    spec:
      clusterIP: None
      publishNotReadyAddresses: true
      selector:
        app.kubernetes.io/instance: demo
        managedcluster.fn.crossplane.io/role: control-plane
  control-plane-statefulset:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      annotations:
        crossplane.io/composition-resource-name: control-plane-statefulset
        managedcluster.fn.crossplane.io/template-hash: a7c680cb
        managedcluster.fn.crossplane.io/version: v1.34.3+k0s.0
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: control-plane
      name: demo-control-plane-a77e5234
      namespace: team-a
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
            managedcluster.fn.crossplane.io/config-hash: e925a7a1
            managedcluster.fn.crossplane.io/secrets-hash: 4120ae46
          labels:
            app.kubernetes.io/component: control-plane
            app.kubernetes.io/instance: demo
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
          - args:
            - k0s
            - controller
            - --config=/var/lib/k0s/k0s.yaml
            - --disable-components=control-api,update-prober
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
              value: 819ec94096090626
            - name: KEYS_DIR
              value: /etc/managed-cluster/keys
            - name: SERVICE_HOST
              value: demo-api.team-a.svc
            - name: SERVICE_PORT
              value: :8132
            - name: PLACEHOLDER
              value: placeholder://replaced-when-the-pod-starts
            - name: DATA_SOURCE
              valueFrom:
                secretKeyRef:
                  key: url
                  name: db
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
          schedulerName: default-scheduler
          securityContext:
            seccompProfile:
              type: RuntimeDefault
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
          - emptyDir: {}
            name: run
      updateStrategy:
        rollingUpdate:
          partition: 0
        type: RollingUpdate
  state-configmap:
    apiVersion: v1
    data:
      address: demo-api.team-a.svc
      addressFrom: ClusterIP
      apiPort: "6443"
      clusterDomain: cluster.local
      clusterIP: 10.96.0.18
      datastore: SQL
      datastoreFrom: spec
      datastoreSource: '{"kine":{"dataSourceSecretRef":{"name":"db","key":"url"}}}'
      distribution: k0s
      fixedConfig: '{}'
      konnectivityPort: "8132"
      podCIDR: 10.52.0.0/16
      serversReady: "1"
      serviceCIDR: 10.53.0.0/16
      startedVersion: v1.34.3+k0s.0
      version: v1.34.3+k0s.0
      wantedVersion: v1.34.3+k0s.0
    kind: ConfigMap
    metadata:
      annotations:
        crossplane.io/composition-resource-name: state-configmap
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: state
      name: demo-state
      namespace: team-a
spec:
  datastore:
    kine:
      dataSourceSecretRef:
        key: url
        name: db
  distribution: k0s
  version: 1.34.3
