---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: dedicated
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
  - message: agent pool default is being created
    reason: Starting
    status: "False"
    type: AgentsReady
  - message: the Flatcar update agent is being created
    reason: Starting
    status: "False"
    type: AddonsReady
  - message: 'Unready resources: agent-default-statefulset, control-plane-statefulset,
      etcd-statefulset, and 2 more'
    reason: Creating
    status: "False"
    type: Ready
  endpoint: https://dedicated-api.team-a.svc:6443
  kubeconfigSecretName: dedicated-kubeconfig
  recorded:
    address: dedicated-api.team-a.svc
    addressFrom: ClusterIP
    apiPort: "6443"
    clusterDomain: cluster.local
    datastore: Etcd
    datastoreFrom: defaults
    distribution: k0s
    etcdMembers: "1"
    fixedConfig: '{}'
    konnectivityPort: "8132"
    networkFor: agents
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    volume.agent-default: ephemeral
    volume.etcd: 'claim:'
    wantedVersion: v1.34.3+k0s.0
  rolloutPending: false
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-default-poddisruptionbudget
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: agent-default
  name: dedicated-agent-default-66bc8ed0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
      managedcluster.fn.crossplane.io/role: agent-default
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-default-service
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: agent-default
  name: dedicated-agent-default-66bc8ed0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: dedicated
    managedcluster.fn.crossplane.io/role: agent-default
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-default-statefulset
    managedcluster.fn.crossplane.io/settings-hash: a5db10ba
    managedcluster.fn.crossplane.io/template-hash: 1ba215bd
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: agent-default
  name: dedicated-agent-default-66bc8ed0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  minReadySeconds: 15
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
      managedcluster.fn.crossplane.io/role: agent-default
  serviceName: dedicated-agent-default-66bc8ed0
  template:
    metadata:
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: dedicated
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-default
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: dedicated
                  managedcluster.fn.crossplane.io/role: agent-default
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: dedicated
                  managedcluster.fn.crossplane.io/role: agent-default
              topologyKey: topology.kubernetes.io/zone
            weight: 50
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                app.kubernetes.io/instance: dedicated
                managedcluster.fn.crossplane.io/role: agent-default
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - args:
        - --token-file=/etc/managed-cluster/agent/token
        - --labels=managedcluster.fn.crossplane.io/pool=default
        command:
        - /bin/sh
        - -c
        - |
          set -eu
          mount --make-rshared /
          cgroup=$$(sed -n 's/^0:://p' /proc/self/cgroup)
          cgroup=${cgroup%/*}
          if [ -n "$cgroup" ]; then
          export K0S_ENTRYPOINT_ENABLE_CGROUPV2_NESTING=0
          KUBELET_ARGS="--cgroup-root=$cgroup --kubelet-cgroups=$cgroup/kubelet $KUBELET_ARGS"
          fi
          [ ! -f /var/lib/k0s/kubelet.conf ] || sed -i "s|server: .*|server: $SERVER|" /var/lib/k0s/kubelet.conf
          exec /sbin/tini -- /entrypoint.sh k0s worker --kubelet-extra-args="$KUBELET_ARGS" "$@"
        - agent
        env:
        - name: SERVER
          value: https://dedicated-api.team-a.svc:6443
        - name: KUBELET_ARGS
        - name: K0S_ENTRYPOINT_ROLE
          value: worker
        - name: K0S_ENTRYPOINT_DNS_FIXUP
          value: "0"
        image: quay.io/k0sproject/k0s:v1.34.3-k0s.0
        livenessProbe:
          exec:
            command:
            - wget
            - -q
            - -Y
            - "off"
            - -O
            - /dev/null
            - http://127.0.0.1:10248/healthz
          failureThreshold: 10
          periodSeconds: 30
          timeoutSeconds: 10
        name: main
        readinessProbe:
          exec:
            command:
            - wget
            - -q
            - -Y
            - "off"
            - -O
            - /dev/null
            - http://127.0.0.1:10248/healthz
          periodSeconds: 10
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 250m
            memory: 512Mi
        securityContext:
          privileged: true
        startupProbe:
          exec:
            command:
            - wget
            - -q
            - -Y
            - "off"
            - -O
            - /dev/null
            - http://127.0.0.1:10248/healthz
          failureThreshold: 1200
          periodSeconds: 3
          timeoutSeconds: 3
        volumeMounts:
        - mountPath: /etc/managed-cluster/agent
          name: join
          readOnly: true
        - mountPath: /var/lib/k0s
          name: data
        - mountPath: /var/lib/k0s/kubelet
          name: kubelet
        - mountPath: /run
          name: run
        - mountPath: /var/run
          name: run
        - mountPath: /var/lib/cni
          name: cni
        - mountPath: /var/log
          name: log
        - mountPath: /lib/modules
          name: modules
          readOnly: true
      enableServiceLinks: false
      nodeSelector:
        example.com/dedicated: team-a
      volumes:
      - emptyDir: {}
        name: data
      - emptyDir: {}
        name: kubelet
      - name: join
        secret:
          defaultMode: 288
          secretName: dedicated-agents-0c5ce585
      - emptyDir:
          medium: Memory
        name: run
      - emptyDir: {}
        name: cni
      - emptyDir: {}
        name: log
      - hostPath:
          path: /lib/modules
        name: modules
  updateStrategy:
    rollingUpdate:
      partition: 0
    type: RollingUpdate
---
apiVersion: v1
data:
  token: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: agents-secret
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: agents
  name: dedicated-agents-0c5ce585
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: api
  name: dedicated-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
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
    app.kubernetes.io/instance: dedicated
    managedcluster.fn.crossplane.io/role: control-plane
  type: ClusterIP
---
apiVersion: v1
data:
  addons.yaml: (masked)
  endpoints-port: (masked)
  manifests-from.yaml: (masked)
  manifests.yaml: (masked)
  pools: (masked)
  system.yaml: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: bundle-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: bundle
  name: dedicated-bundle-69aa09d3
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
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
        externalAddress: dedicated-api.team-a.svc:6443
        port: 6443
        sans:
          - dedicated-api
          - dedicated-api.team-a
          - dedicated-api.team-a.svc
          - dedicated-api.team-a.svc.cluster.local
      konnectivity:
        agentPort: 8132
        externalAddress: dedicated-api.team-a.svc:8132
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
              - https://dedicated-etcd-client-b575b011.team-a.svc:2379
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: config
  name: dedicated-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: control-plane
  name: dedicated-control-plane-15bd5679
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: control-plane
  name: dedicated-control-plane-15bd5679
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: dedicated
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: a213312f
    managedcluster.fn.crossplane.io/template-hash: 3c9cd345
    managedcluster.fn.crossplane.io/version: v1.34.3+k0s.0
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: control-plane
  name: dedicated-control-plane-15bd5679
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: dedicated-control-plane-15bd5679
  template:
    metadata:
      annotations:
        managedcluster.fn.crossplane.io/config-hash: d952eb07
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: dedicated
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
                  app.kubernetes.io/instance: dedicated
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: dedicated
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
          value: 77b7ff3af219bf8b
        - name: KEYS_DIR
          value: /etc/managed-cluster/keys
        - name: SERVICE_HOST
          value: dedicated-api.team-a.svc
        - name: SERVICE_PORT
          value: :8132
        - name: ETCD_HOST
          value: dedicated-etcd-client-b575b011.team-a.svc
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
          name: dedicated-config
        name: config
      - configMap:
          name: dedicated-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: dedicated-pod-keys-609559f6
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: dedicated-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: dedicated-bundle-69aa09d3
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: run
      - name: etcd
        secret:
          defaultMode: 288
          secretName: dedicated-etcd-client-b575b011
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd-client
  name: dedicated-etcd-client-b575b011
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-client-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd-client
  name: dedicated-etcd-client-b575b011
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: client
  selector:
    app.kubernetes.io/instance: dedicated
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-networkpolicy
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd
  name: dedicated-etcd-978a9ddd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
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
          app.kubernetes.io/instance: dedicated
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
          app.kubernetes.io/instance: dedicated
    ports:
    - port: 2380
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd
  name: dedicated-etcd-978a9ddd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd
  name: dedicated-etcd-978a9ddd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd
  name: dedicated-etcd-978a9ddd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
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
    app.kubernetes.io/instance: dedicated
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-statefulset
    managedcluster.fn.crossplane.io/settings-hash: 9058d86a
    managedcluster.fn.crossplane.io/template-hash: e9a2666c
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd
  name: dedicated-etcd-978a9ddd
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
      managedcluster.fn.crossplane.io/role: etcd
  serviceName: dedicated-etcd-978a9ddd
  template:
    metadata:
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: dedicated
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
                  app.kubernetes.io/instance: dedicated
                  managedcluster.fn.crossplane.io/role: etcd
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: dedicated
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
          value: dedicated-etcd-978a9ddd.team-a.svc
        - name: CLIENT_URL
          value: https://dedicated-etcd-client-b575b011.team-a.svc:2379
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
              name: dedicated-etcd-978a9ddd
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: dedicated-state
      - configMap:
          name: dedicated-state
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: etcd.data-0
  name: data-dedicated-etcd-978a9ddd-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 4Gi
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-agent-daemonset
    managedcluster.fn.crossplane.io/settings-hash: 9ac4b575
    managedcluster.fn.crossplane.io/template-hash: 9a1e255a
  labels:
    app.kubernetes.io/component: flatcar-update-agent
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: flatcar-update-agent
  name: dedicated-flatcar-update-agent-5faae8ec
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
      managedcluster.fn.crossplane.io/role: flatcar-update-agent
  template:
    metadata:
      labels:
        app.kubernetes.io/component: flatcar-update-agent
        app.kubernetes.io/instance: dedicated
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-agent
    spec:
      containers:
      - args:
        - --grace-period=600
        command:
        - /bin/update-agent
        env:
        - name: UPDATE_AGENT_NODE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: spec.nodeName
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        image: ghcr.io/flatcar/flatcar-linux-update-operator:v0.10.0-rc2
        name: main
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /var/run/dbus
          name: var-run-dbus
        - mountPath: /etc/flatcar
          name: etc-flatcar
          readOnly: true
        - mountPath: /usr/share/flatcar
          name: usr-share-flatcar
          readOnly: true
        - mountPath: /etc/os-release
          name: etc-os-release
          readOnly: true
      nodeSelector:
        example.com/dedicated: team-a
      securityContext:
        runAsUser: 0
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: dedicated-flatcar-update-agent-5faae8ec
      tolerations:
      - effect: NoSchedule
        operator: Exists
      - effect: NoExecute
        operator: Exists
      volumes:
      - hostPath:
          path: /var/run/dbus
        name: var-run-dbus
      - hostPath:
          path: /etc/flatcar
        name: etc-flatcar
      - hostPath:
          path: /usr/share/flatcar
        name: usr-share-flatcar
      - hostPath:
          path: /etc/os-release
        name: etc-os-release
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 1
    type: RollingUpdate
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-agent-serviceaccount
  labels:
    app.kubernetes.io/component: flatcar-update-agent
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: flatcar-update-agent
  name: dedicated-flatcar-update-agent-5faae8ec
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-deployment
    managedcluster.fn.crossplane.io/settings-hash: 9ac4b575
    managedcluster.fn.crossplane.io/template-hash: f2cf18eb
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: flatcar-update-operator
  name: dedicated-flatcar-update-operator-b2d74acf
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: dedicated
      managedcluster.fn.crossplane.io/role: flatcar-update-operator
  template:
    metadata:
      labels:
        app.kubernetes.io/component: flatcar-update-operator
        app.kubernetes.io/instance: dedicated
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-operator
    spec:
      containers:
      - args:
        - --reboot-window-start=02:00
        - --reboot-window-length=2h
        command:
        - /bin/update-operator
        env:
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        image: ghcr.io/flatcar/flatcar-linux-update-operator:v0.10.0-rc2
        name: main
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
      securityContext:
        fsGroup: 65534
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 65534
        runAsNonRoot: true
        runAsUser: 65534
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: dedicated-flatcar-update-operator-b2d74acf
      tolerations:
      - effect: NoSchedule
        key: node.kubernetes.io/unschedulable
        operator: Exists
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-role
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: flatcar-update-operator
  name: dedicated-flatcar-update-operator-b2d74acf
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  verbs:
  - create
- apiGroups:
  - ""
  resourceNames:
  - flatcar-linux-update-operator-lock
  resources:
  - configmaps
  verbs:
  - get
  - update
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - flatcar-linux-update-operator-lock
  resources:
  - leases
  verbs:
  - get
  - update
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-rolebinding
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: flatcar-update-operator
  name: dedicated-flatcar-update-operator-b2d74acf
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: dedicated-flatcar-update-operator-b2d74acf
subjects:
- kind: ServiceAccount
  name: dedicated-flatcar-update-operator-b2d74acf
  namespace: team-a
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: flatcar-update-operator-serviceaccount
  labels:
    app.kubernetes.io/component: flatcar-update-operator
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: flatcar-update-operator
  name: dedicated-flatcar-update-operator-b2d74acf
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: dedicated-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: pki
  name: dedicated-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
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
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: pod-keys
  name: dedicated-pod-keys-609559f6
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
---
apiVersion: v1
data:
  address: dedicated-api.team-a.svc
  addressFrom: ClusterIP
  apiPort: "6443"
  clusterDomain: cluster.local
  datastore: Etcd
  datastoreFrom: defaults
  distribution: k0s
  etcdMembers: "1"
  fixedConfig: '{}'
  konnectivityPort: "8132"
  networkFor: agents
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  volume.agent-default: ephemeral
  volume.etcd: 'claim:'
  wantedVersion: v1.34.3+k0s.0
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: state-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: dedicated
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: dedicated
    managedcluster.fn.crossplane.io/role: state
  name: dedicated-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: dedicated
    uid: d7fe392c-1400-557a-86e0-7ade54abafc0
