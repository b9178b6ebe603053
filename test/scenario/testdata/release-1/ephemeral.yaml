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
      selector:
        app.kubernetes.io/instance: demo
        managedcluster.fn.crossplane.io/role: control-plane
      type: ClusterIP
  bundle-secret:
    apiVersion: v1
    data:
      addons.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4K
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
      config.yaml: |
        agent-token-file: /etc/managed-cluster/keys/agent-token
        cluster-cidr: 10.52.0.0/16
        cluster-domain: cluster.local
        data-dir: /var/lib/rancher/k3s
        disable:
          - servicelb
          - traefik
        disable-agent: true
        egress-selector-mode: cluster
        https-listen-port: 6443
        service-cidr: 10.53.0.0/16
        tls-san:
          - demo-api
          - demo-api.team-a
          - demo-api.team-a.svc
          - demo-api.team-a.svc.cluster.local
        token-file: /etc/managed-cluster/keys/server-token
        write-kubeconfig: /etc/rancher/k3s/k3s.yaml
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
        managedcluster.fn.crossplane.io/template-hash: 5094d5ae
        managedcluster.fn.crossplane.io/version: v1.34.3+k3s1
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
            managedcluster.fn.crossplane.io/config-hash: c23c00d4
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
            - server
            - --config
            - /etc/managed-cluster/config/config.yaml
            command:
            - /bin/k3s
            env:
            - name: KUBECONFIG
              value: /var/lib/rancher/k3s/server/cred/admin.kubeconfig
            - name: HOME
              value: /tmp
            image: docker.io/rancher/k3s:v1.34.3-k3s1
            lifecycle:
              preStop:
                exec:
                  command:
                  - sleep
                  - "5"
            livenessProbe:
              failureThreshold: 8
              httpGet:
                path: /ping
                port: api
                scheme: HTTPS
              periodSeconds: 15
              timeoutSeconds: 10
            name: main
            ports:
            - containerPort: 6443
              name: api
              protocol: TCP
            readinessProbe:
              exec:
                command:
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
                drop:
                - ALL
              readOnlyRootFilesystem: true
            startupProbe:
              exec:
                command:
                - kubectl
                - get
                - --raw=/readyz
              failureThreshold: 450
              periodSeconds: 2
              timeoutSeconds: 10
            volumeMounts:
            - mountPath: /var/lib/rancher/k3s
              name: lib
            - mountPath: /tmp
              name: tmp
            - mountPath: /run
              name: run
            - mountPath: /etc/rancher
              name: etc-rancher
            - mountPath: /etc/managed-cluster/config
              name: config
              readOnly: true
            - mountPath: /etc/managed-cluster/keys
              name: keys
              readOnly: true
            - mountPath: /var/lib/rancher/k3s/server/db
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
              value: kubectl
            - name: KUBECONFIG
              value: /var/lib/rancher/k3s/server/cred/admin.kubeconfig
            - name: MANIFESTS_DIR
              value: /var/lib/rancher/k3s/server/manifests
            - name: ADDON_KINDS
              value: daemonsets,deployments,services,configmaps,secrets,rolebindings,roles,clusterrolebindings,clusterroles,serviceaccounts,namespaces
            - name: GENERATION_LABEL
              value: managedcluster.fn.crossplane.io/generation
            - name: POOL_LABEL
              value: managedcluster.fn.crossplane.io/pool
            image: docker.io/rancher/k3s:v1.34.3-k3s1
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
            - mountPath: /var/lib/rancher/k3s
              name: lib
            - mountPath: /tmp
              name: tmp
            - mountPath: /run
              name: run
            - mountPath: /etc/rancher
              name: etc-rancher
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
              tls=/var/lib/rancher/k3s/server/tls
              mkdir -p $tls /etc/rancher/node
              put() {
              cp -L "$KEYS_DIR/$1" "$tls/$2"
              chmod 600 "$tls/$2"
              }
              for half in crt key; do
              put ca.$half server-ca.$half
              put client-ca.$half client-ca.$half
              put front-proxy-ca.$half request-header-ca.$half
              done
              put sa.key service.key
              sha256sum <"$KEYS_DIR/server-token" | cut -c 1-32 >/etc/rancher/node/password
            - prepare
            env:
            - name: CONFIG_FILE
              value: /etc/managed-cluster/config/config.yaml
            - name: CONFIG_SHA256
              value: 7705de56277286d8
            - name: KEYS_DIR
              value: /etc/managed-cluster/keys
            - name: SQLITE_DIR
              value: /var/lib/rancher/k3s/server/db
            - name: EPHEMERAL
              value: "true"
            image: docker.io/rancher/k3s:v1.34.3-k3s1
            name: prepare
            resources:
              requests:
                cpu: 10m
                memory: 16Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
            - mountPath: /var/lib/rancher/k3s
              name: lib
            - mountPath: /tmp
              name: tmp
            - mountPath: /run
              name: run
            - mountPath: /etc/rancher
              name: etc-rancher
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
          schedulerName: default-scheduler
          securityContext:
            fsGroup: 1001
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 1001
            runAsNonRoot: true
            runAsUser: 1001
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
          - emptyDir: {}
            name: etc-rancher
          - emptyDir: {}
            name: data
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
      datastore: SQLite
      datastoreFrom: spec
      distribution: k3s
      fixedConfig: '{}'
      konnectivityPort: "8132"
      podCIDR: 10.52.0.0/16
      serversReady: "1"
      serviceCIDR: 10.53.0.0/16
      startedVersion: v1.34.3+k3s1
      version: v1.34.3+k3s1
      volume.control-plane: ephemeral
      wantedVersion: v1.34.3+k3s1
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
      storage:
        ephemeral: true
  distribution: k3s
  version: 1.34.3
