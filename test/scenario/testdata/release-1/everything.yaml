# What commit 7fa51fb composed for this spec, without what is made from the keys. Never regenerate it.
resources:
  agent-burst-deployment:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        crossplane.io/composition-resource-name: agent-burst-deployment
        managedcluster.fn.crossplane.io/template-hash: b821eca1
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-burst
      name: demo-agent-burst-66c15762
      namespace: team-a
    spec:
      replicas: 1
      selector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: agent-burst
      strategy:
        rollingUpdate:
          maxSurge: 0
          maxUnavailable: 1
        type: RollingUpdate
      template:
        metadata:
          labels:
            app.kubernetes.io/component: agent
            app.kubernetes.io/instance: demo
            app.kubernetes.io/managed-by: function-managed-cluster
            app.kubernetes.io/name: managed-cluster
            managedcluster.fn.crossplane.io/role: agent-burst
        spec:
          affinity:
            podAntiAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      app.kubernetes.io/instance: demo
                      managedcluster.fn.crossplane.io/role: agent-burst
                  topologyKey: kubernetes.io/hostname
                weight: 100
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      app.kubernetes.io/instance: demo
                      managedcluster.fn.crossplane.io/role: agent-burst
                  topologyKey: topology.kubernetes.io/zone
                weight: 50
          automountServiceAccountToken: false
          containers:
          - args:
            - --token-file=/etc/managed-cluster/agent/token
            - --labels=managedcluster.fn.crossplane.io/pool=burst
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
              value: https://demo-api.team-a.svc:6443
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
          schedulerName: default-scheduler
          volumes:
          - emptyDir: {}
            name: data
          - emptyDir: {}
            name: kubelet
          - name: join
            secret:
              defaultMode: 288
              secretName: demo-agents-df669ce1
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
  agent-burst-poddisruptionbudget:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        crossplane.io/composition-resource-name: agent-burst-poddisruptionbudget
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-burst
      name: demo-agent-burst-66c15762
      namespace: team-a
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: agent-burst
      unhealthyPodEvictionPolicy: AlwaysAllow
  agent-default-poddisruptionbudget:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        crossplane.io/composition-resource-name: agent-default-poddisruptionbudget
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-default
      name: demo-agent-default-6a5cae1b
      namespace: team-a
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: agent-default
      unhealthyPodEvictionPolicy: AlwaysAllow
  agent-default-service:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        crossplane.io/composition-resource-name: agent-default-service
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-default
      name: demo-agent-default-6a5cae1b
      namespace: team-a
    spec:
      clusterIP: None
      publishNotReadyAddresses: true
      selector:
        app.kubernetes.io/instance: demo
        managedcluster.fn.crossplane.io/role: agent-default
  agent-default-statefulset:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      annotations:
        crossplane.io/composition-resource-name: agent-default-statefulset
        managedcluster.fn.crossplane.io/template-hash: 3e8a77b2
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-default
      name: demo-agent-default-6a5cae1b
      namespace: team-a
    spec:
      podManagementPolicy: Parallel
      replicas: 2
      selector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: agent-default
      serviceName: demo-agent-default-6a5cae1b
      template:
        metadata:
          labels:
            app.kubernetes.io/component: agent
            app.kubernetes.io/instance: demo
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
                      app.kubernetes.io/instance: demo
                      managedcluster.fn.crossplane.io/role: agent-default
                  topologyKey: kubernetes.io/hostname
                weight: 100
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      app.kubernetes.io/instance: demo
                      managedcluster.fn.crossplane.io/role: agent-default
                  topologyKey: topology.kubernetes.io/zone
                weight: 50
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
              value: https://demo-api.team-a.svc:6443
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
          schedulerName: default-scheduler
          volumes:
          - name: join
            secret:
              defaultMode: 288
              secretName: demo-agents-df669ce1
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
      volumeClaimTemplates:
      - metadata:
          annotations:
            crossplane.io/composition-resource-name: agent-default.data-unadopted
          name: data
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 10Gi
      - metadata:
          annotations:
            crossplane.io/composition-resource-name: agent-default.kubelet-unadopted
          name: kubelet
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 10Gi
  agent-default.data-0-persistentvolumeclaim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        crossplane.io/composition-resource-name: agent-default.data-0-persistentvolumeclaim
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-default.data-0
      name: data-demo-agent-default-6a5cae1b-0
      namespace: team-a
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
      storageClassName: standard
  agent-default.data-1-persistentvolumeclaim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        crossplane.io/composition-resource-name: agent-default.data-1-persistentvolumeclaim
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-default.data-1
      name: data-demo-agent-default-6a5cae1b-1
      namespace: team-a
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
      storageClassName: standard
  agent-default.kubelet-0-persistentvolumeclaim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        crossplane.io/composition-resource-name: agent-default.kubelet-0-persistentvolumeclaim
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-default.kubelet-0
      name: kubelet-demo-agent-default-6a5cae1b-0
      namespace: team-a
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
      storageClassName: standard
  agent-default.kubelet-1-persistentvolumeclaim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        crossplane.io/composition-resource-name: agent-default.kubelet-1-persistentvolumeclaim
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-default.kubelet-1
      name: kubelet-demo-agent-default-6a5cae1b-1
      namespace: team-a
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
      storageClassName: standard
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
      clusterIP: 10.96.0.37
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
  backup-cronjob:
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      annotations:
        crossplane.io/composition-resource-name: backup-cronjob
        managedcluster.fn.crossplane.io/template-hash: 198012ed
      labels:
        app.kubernetes.io/component: backup
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: backup
      name: demo-backup-8d895334
      namespace: team-a
    spec:
      concurrencyPolicy: Forbid
      failedJobsHistoryLimit: 1
      jobTemplate:
        metadata:
          labels:
            app.kubernetes.io/component: backup
            app.kubernetes.io/instance: demo
            app.kubernetes.io/managed-by: function-managed-cluster
            app.kubernetes.io/name: managed-cluster
            managedcluster.fn.crossplane.io/role: backup
        spec:
          activeDeadlineSeconds: 3600
          backoffLimit: 3
          template:
            metadata:
              labels:
                app.kubernetes.io/component: backup
                app.kubernetes.io/instance: demo
                app.kubernetes.io/managed-by: function-managed-cluster
                app.kubernetes.io/name: managed-cluster
                managedcluster.fn.crossplane.io/role: backup
            spec:
              automountServiceAccountToken: false
              containers:
              - command:
                - /bin/sh
                - -c
                - |
                  set -eu
                  umask 007
                  folder=/backups/$$(cat /etc/state/caFingerprint)
                  cd /work
                  rm -rf keys state sqlite etcd.db
                  mkdir keys state
                  cp -L /etc/keys/* keys/
                  cp -L /etc/state/* state/
                  generation() {
                  if [ -s /data/state.db-wal ]; then
                  head -c 32 /data/state.db-wal | sha256sum
                  else
                  stat -c '%s %y' /data/state.db
                  fi
                  }
                  copy_sqlite() {
                  for _ in 1 2 3 4 5 6 7 8 9 10; do
                  rm -rf sqlite
                  mkdir sqlite
                  before=$$(generation)
                  cp /data/state.db sqlite/
                  [ ! -e /data/state.db-wal ] || cp /data/state.db-wal sqlite/
                  [ "$before" != "$$(generation)" ] || return 0
                  sleep 1
                  done
                  echo "The database changed during every attempt to copy it." >&2
                  exit 1
                  }
                  if [ -n "${CLIENT_URL:-}" ]; then
                  etcdctl --endpoints="$CLIENT_URL" --cacert=/etc/tls/ca.crt --cert=/etc/tls/tls.crt --key=/etc/tls/tls.key \
                  --command-timeout=30m snapshot save etcd.db
                  else
                  copy_sqlite
                  fi
                  mkdir -p "$folder"
                  partial=$folder/.partial_$CLUSTER
                  snapshot=$folder/$$(date -u +%Y%m%dT%H%M%SZ)_$CLUSTER.tar.gz
                  trap 'rm -f "$partial"' EXIT
                  tar -czf "$partial" -- *
                  sync "$partial"
                  mv "$partial" "$snapshot"
                  sync "$folder"
                  echo "Wrote $snapshot"
                  set -- "$folder"/*_"$CLUSTER".tar.gz
                  while [ $# -gt "$KEEP" ]; do
                  [ "$1" = "$snapshot" ] || rm "$1"
                  shift
                  done
                - backup
                env:
                - name: CLUSTER
                  value: demo
                - name: KEEP
                  value: "7"
                - name: CLIENT_URL
                  value: https://demo-etcd-client-2806ea6d.team-a.svc:2379
                image: quay.io/k0sproject/etcd:v3.7.1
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
                - mountPath: /backups
                  name: backups
                - mountPath: /work
                  name: work
                - mountPath: /etc/keys
                  name: keys
                  readOnly: true
                - mountPath: /etc/state
                  name: state
                  readOnly: true
                - mountPath: /etc/tls
                  name: tls
                  readOnly: true
              enableServiceLinks: false
              restartPolicy: Never
              securityContext:
                fsGroup: 1001
                fsGroupChangePolicy: OnRootMismatch
                runAsGroup: 1001
                runAsNonRoot: true
                runAsUser: 1001
                seccompProfile:
                  type: RuntimeDefault
              volumes:
              - name: backups
                persistentVolumeClaim:
                  claimName: snapshots
              - emptyDir: {}
                name: work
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
              - configMap:
                  name: demo-state
                name: state
              - name: tls
                secret:
                  defaultMode: 288
                  secretName: demo-etcd-client-2806ea6d
      schedule: 0 3 * * *
      successfulJobsHistoryLimit: 1
      timeZone: Etc/UTC
  bundle-secret:
    apiVersion: v1
    data:
      addon-objects: MQpOYW1lc3BhY2UvZmxhdGNhci11cGRhdGUtYWdlbnQvClNlcnZpY2VBY2NvdW50L2ZsYXRjYXItdXBkYXRlLWFnZW50L2ZsYXRjYXItdXBkYXRlLWFnZW50CkNsdXN0ZXJSb2xlL2Z1bmN0aW9uLW1hbmFnZWQtY2x1c3RlcjpmbGF0Y2FyLXVwZGF0ZS1hZ2VudC8KQ2x1c3RlclJvbGVCaW5kaW5nL2Z1bmN0aW9uLW1hbmFnZWQtY2x1c3RlcjpmbGF0Y2FyLXVwZGF0ZS1hZ2VudC8KU2VydmljZUFjY291bnQvZmxhdGNhci11cGRhdGUtb3BlcmF0b3IvZmxhdGNhci11cGRhdGUtYWdlbnQKQ2x1c3RlclJvbGUvZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyOmZsYXRjYXItdXBkYXRlLW9wZXJhdG9yLwpDbHVzdGVyUm9sZUJpbmRpbmcvZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyOmZsYXRjYXItdXBkYXRlLW9wZXJhdG9yLwpSb2xlL2ZsYXRjYXItdXBkYXRlLW9wZXJhdG9yL2ZsYXRjYXItdXBkYXRlLWFnZW50ClJvbGVCaW5kaW5nL2ZsYXRjYXItdXBkYXRlLW9wZXJhdG9yL2ZsYXRjYXItdXBkYXRlLWFnZW50CkRhZW1vblNldC9mbGF0Y2FyLXVwZGF0ZS1hZ2VudC9mbGF0Y2FyLXVwZGF0ZS1hZ2VudApEZXBsb3ltZW50L2ZsYXRjYXItdXBkYXRlLW9wZXJhdG9yL2ZsYXRjYXItdXBkYXRlLWFnZW50Ck5hbWVzcGFjZS9hcGVydHVyZS1hZ2VudC8KU2VydmljZUFjY291bnQvYXBlcnR1cmUtYWdlbnQvYXBlcnR1cmUtYWdlbnQKQ2x1c3RlclJvbGUvZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyOmFwZXJ0dXJlLWFnZW50LwpDbHVzdGVyUm9sZUJpbmRpbmcvZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyOmFwZXJ0dXJlLWFnZW50LwpDb25maWdNYXAvYXBlcnR1cmUtYWdlbnQvYXBlcnR1cmUtYWdlbnQKU2VydmljZS9hcGVydHVyZS1hZ2VudC9hcGVydHVyZS1hZ2VudApEYWVtb25TZXQvYXBlcnR1cmUtYWdlbnQvYXBlcnR1cmUtYWdlbnQK
      addons.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwia2luZCI6Ik5hbWVzcGFjZSIsIm1ldGFkYXRhIjp7ImxhYmVscyI6eyJhcHAua3ViZXJuZXRlcy5pby9jb21wb25lbnQiOiJhcGVydHVyZS1hZ2VudCIsImFwcC5rdWJlcm5ldGVzLmlvL2luc3RhbmNlIjoiZGVtbyIsImFwcC5rdWJlcm5ldGVzLmlvL21hbmFnZWQtYnkiOiJmdW5jdGlvbi1tYW5hZ2VkLWNsdXN0ZXIiLCJhcHAua3ViZXJuZXRlcy5pby9uYW1lIjoibWFuYWdlZC1jbHVzdGVyIiwibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9nZW5lcmF0aW9uIjoiMSIsIm1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vcm9sZSI6ImFwZXJ0dXJlLWFnZW50IiwicG9kLXNlY3VyaXR5Lmt1YmVybmV0ZXMuaW8vZW5mb3JjZSI6ImJhc2VsaW5lIn0sIm5hbWUiOiJhcGVydHVyZS1hZ2VudCJ9fQotLS0KeyJhcGlWZXJzaW9uIjoidjEiLCJraW5kIjoiU2VydmljZUFjY291bnQiLCJtZXRhZGF0YSI6eyJsYWJlbHMiOnsiYXBwLmt1YmVybmV0ZXMuaW8vY29tcG9uZW50IjoiYXBlcnR1cmUtYWdlbnQiLCJhcHAua3ViZXJuZXRlcy5pby9pbnN0YW5jZSI6ImRlbW8iLCJhcHAua3ViZXJuZXRlcy5pby9tYW5hZ2VkLWJ5IjoiZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyIiwiYXBwLmt1YmVybmV0ZXMuaW8vbmFtZSI6Im1hbmFnZWQtY2x1c3RlciIsIm1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vZ2VuZXJhdGlvbiI6IjEiLCJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL3JvbGUiOiJhcGVydHVyZS1hZ2VudCJ9LCJuYW1lIjoiYXBlcnR1cmUtYWdlbnQiLCJuYW1lc3BhY2UiOiJhcGVydHVyZS1hZ2VudCJ9fQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJDbHVzdGVyUm9sZSIsIm1ldGFkYXRhIjp7ImxhYmVscyI6eyJhcHAua3ViZXJuZXRlcy5pby9jb21wb25lbnQiOiJhcGVydHVyZS1hZ2VudCIsImFwcC5rdWJlcm5ldGVzLmlvL2luc3RhbmNlIjoiZGVtbyIsImFwcC5rdWJlcm5ldGVzLmlvL21hbmFnZWQtYnkiOiJmdW5jdGlvbi1tYW5hZ2VkLWNsdXN0ZXIiLCJhcHAua3ViZXJuZXRlcy5pby9uYW1lIjoibWFuYWdlZC1jbHVzdGVyIiwibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9nZW5lcmF0aW9uIjoiMSIsIm1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vcm9sZSI6ImFwZXJ0dXJlLWFnZW50In0sIm5hbWUiOiJmdW5jdGlvbi1tYW5hZ2VkLWNsdXN0ZXI6YXBlcnR1cmUtYWdlbnQifSwicnVsZXMiOlt7ImFwaUdyb3VwcyI6WyIiXSwicmVzb3VyY2VzIjpbImNvbXBvbmVudHN0YXR1c2VzIiwiZW5kcG9pbnRzIiwiZXZlbnRzIiwibmFtZXNwYWNlcyIsIm5vZGVzIiwicG9kcyIsInNlcnZpY2VzIl0sInZlcmJzIjpbImdldCIsImxpc3QiLCJ3YXRjaCJdfSx7ImFwaUdyb3VwcyI6WyIiXSwicmVzb3VyY2VzIjpbIm5vZGVzL21ldHJpY3MiLCJub2Rlcy9zcGVjIiwibm9kZXMvc3RhdHMiXSwidmVyYnMiOlsiZ2V0Il19LHsibm9uUmVzb3VyY2VVUkxzIjpbIi9oZWFsdGh6IiwiL21ldHJpY3MiLCIvdmVyc2lvbiJdLCJ2ZXJicyI6WyJnZXQiXX1dfQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJDbHVzdGVyUm9sZUJpbmRpbmciLCJtZXRhZGF0YSI6eyJsYWJlbHMiOnsiYXBwLmt1YmVybmV0ZXMuaW8vY29tcG9uZW50IjoiYXBlcnR1cmUtYWdlbnQiLCJhcHAua3ViZXJuZXRlcy5pby9pbnN0YW5jZSI6ImRlbW8iLCJhcHAua3ViZXJuZXRlcy5pby9tYW5hZ2VkLWJ5IjoiZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyIiwiYXBwLmt1YmVybmV0ZXMuaW8vbmFtZSI6Im1hbmFnZWQtY2x1c3RlciIsIm1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vZ2VuZXJhdGlvbiI6IjEiLCJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL3JvbGUiOiJhcGVydHVyZS1hZ2VudCJ9LCJuYW1lIjoiZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyOmFwZXJ0dXJlLWFnZW50In0sInJvbGVSZWYiOnsiYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6IkNsdXN0ZXJSb2xlIiwibmFtZSI6ImZ1bmN0aW9uLW1hbmFnZWQtY2x1c3RlcjphcGVydHVyZS1hZ2VudCJ9LCJzdWJqZWN0cyI6W3sia2luZCI6IlNlcnZpY2VBY2NvdW50IiwibmFtZSI6ImFwZXJ0dXJlLWFnZW50IiwibmFtZXNwYWNlIjoiYXBlcnR1cmUtYWdlbnQifV19Ci0tLQp7ImFwaVZlcnNpb24iOiJ2MSIsImRhdGEiOnsiYXBlcnR1cmUtYWdlbnQueWFtbCI6ImV0Y2Q6XG4gIGVuZHBvaW50czpcbiAgICAtIGV0Y2Q6MjM3OVxuZmx1eG5pbmphOlxuICBpbnN0YWxsYXRpb25fbW9kZTogS1VCRVJORVRFU19EQUVNT05TRVRcbnByb21ldGhldXM6XG4gIGFkZHJlc3M6IGh0dHA6Ly9wcm9tZXRoZXVzXG5zZW50cnk6XG4gIGRpc2FibGVkOiB0cnVlXG4ifSwia2luZCI6IkNvbmZpZ01hcCIsIm1ldGFkYXRhIjp7ImxhYmVscyI6eyJhcHAua3ViZXJuZXRlcy5pby9jb21wb25lbnQiOiJhcGVydHVyZS1hZ2VudCIsImFwcC5rdWJlcm5ldGVzLmlvL2luc3RhbmNlIjoiZGVtbyIsImFwcC5rdWJlcm5ldGVzLmlvL21hbmFnZWQtYnkiOiJmdW5jdGlvbi1tYW5hZ2VkLWNsdXN0ZXIiLCJhcHAua3ViZXJuZXRlcy5pby9uYW1lIjoibWFuYWdlZC1jbHVzdGVyIiwibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9nZW5lcmF0aW9uIjoiMSIsIm1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vcm9sZSI6ImFwZXJ0dXJlLWFnZW50In0sIm5hbWUiOiJhcGVydHVyZS1hZ2VudCIsIm5hbWVzcGFjZSI6ImFwZXJ0dXJlLWFnZW50In19Ci0tLQp7ImFwaVZlcnNpb24iOiJ2MSIsImtpbmQiOiJTZXJ2aWNlIiwibWV0YWRhdGEiOnsibGFiZWxzIjp7ImFwcC5rdWJlcm5ldGVzLmlvL2NvbXBvbmVudCI6ImFwZXJ0dXJlLWFnZW50IiwiYXBwLmt1YmVybmV0ZXMuaW8vaW5zdGFuY2UiOiJkZW1vIiwiYXBwLmt1YmVybmV0ZXMuaW8vbWFuYWdlZC1ieSI6ImZ1bmN0aW9uLW1hbmFnZWQtY2x1c3RlciIsImFwcC5rdWJlcm5ldGVzLmlvL25hbWUiOiJtYW5hZ2VkLWNsdXN0ZXIiLCJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL2dlbmVyYXRpb24iOiIxIiwibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9yb2xlIjoiYXBlcnR1cmUtYWdlbnQifSwibmFtZSI6ImFwZXJ0dXJlLWFnZW50IiwibmFtZXNwYWNlIjoiYXBlcnR1cmUtYWdlbnQifSwic3BlYyI6eyJpbnRlcm5hbFRyYWZmaWNQb2xpY3kiOiJMb2NhbCIsInBvcnRzIjpbeyJuYW1lIjoic2VydmVyIiwicG9ydCI6ODA4MCwicHJvdG9jb2wiOiJUQ1AiLCJ0YXJnZXRQb3J0Ijoic2VydmVyIn0seyJuYW1lIjoiZGlzdC1jYWNoZSIsInBvcnQiOjMzMjAsInByb3RvY29sIjoiVENQIiwidGFyZ2V0UG9ydCI6ImRpc3QtY2FjaGUifSx7Im5hbWUiOiJtZW1iZXJsaXN0IiwicG9ydCI6MzMyMiwicHJvdG9jb2wiOiJUQ1AiLCJ0YXJnZXRQb3J0IjoibWVtYmVybGlzdCJ9LHsibmFtZSI6Im1lbWJlcmxpc3QtdWRwIiwicG9ydCI6MzMyMiwicHJvdG9jb2wiOiJVRFAiLCJ0YXJnZXRQb3J0IjoibWVtYmVybGlzdC11ZHAifV0sInNlbGVjdG9yIjp7ImFwcC5rdWJlcm5ldGVzLmlvL2luc3RhbmNlIjoiZGVtbyIsIm1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vcm9sZSI6ImFwZXJ0dXJlLWFnZW50In19fQotLS0KeyJhcGlWZXJzaW9uIjoiYXBwcy92MSIsImtpbmQiOiJEYWVtb25TZXQiLCJtZXRhZGF0YSI6eyJsYWJlbHMiOnsiYXBwLmt1YmVybmV0ZXMuaW8vY29tcG9uZW50IjoiYXBlcnR1cmUtYWdlbnQiLCJhcHAua3ViZXJuZXRlcy5pby9pbnN0YW5jZSI6ImRlbW8iLCJhcHAua3ViZXJuZXRlcy5pby9tYW5hZ2VkLWJ5IjoiZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyIiwiYXBwLmt1YmVybmV0ZXMuaW8vbmFtZSI6Im1hbmFnZWQtY2x1c3RlciIsIm1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vZ2VuZXJhdGlvbiI6IjEiLCJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL3JvbGUiOiJhcGVydHVyZS1hZ2VudCJ9LCJuYW1lIjoiYXBlcnR1cmUtYWdlbnQiLCJuYW1lc3BhY2UiOiJhcGVydHVyZS1hZ2VudCJ9LCJzcGVjIjp7InNlbGVjdG9yIjp7Im1hdGNoTGFiZWxzIjp7ImFwcC5rdWJlcm5ldGVzLmlvL2luc3RhbmNlIjoiZGVtbyIsIm1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vcm9sZSI6ImFwZXJ0dXJlLWFnZW50In19LCJ0ZW1wbGF0ZSI6eyJtZXRhZGF0YSI6eyJhbm5vdGF0aW9ucyI6eyJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL2NvbmZpZy1oYXNoIjoiZjU3OWIyOWIifSwibGFiZWxzIjp7ImFwcC5rdWJlcm5ldGVzLmlvL2NvbXBvbmVudCI6ImFwZXJ0dXJlLWFnZW50IiwiYXBwLmt1YmVybmV0ZXMuaW8vaW5zdGFuY2UiOiJkZW1vIiwiYXBwLmt1YmVybmV0ZXMuaW8vbWFuYWdlZC1ieSI6ImZ1bmN0aW9uLW1hbmFnZWQtY2x1c3RlciIsImFwcC5rdWJlcm5ldGVzLmlvL25hbWUiOiJtYW5hZ2VkLWNsdXN0ZXIiLCJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL3JvbGUiOiJhcGVydHVyZS1hZ2VudCJ9fSwic3BlYyI6eyJjb250YWluZXJzIjpbeyJjb21tYW5kIjpbIi9hcGVydHVyZS1hZ2VudCJdLCJlbnYiOlt7Im5hbWUiOiJOT0RFX05BTUUiLCJ2YWx1ZUZyb20iOnsiZmllbGRSZWYiOnsiYXBpVmVyc2lvbiI6InYxIiwiZmllbGRQYXRoIjoic3BlYy5ub2RlTmFtZSJ9fX0seyJuYW1lIjoiQVBFUlRVUkVfQUdFTlRfU0VSVklDRV9ESVNDT1ZFUllfS1VCRVJORVRFU19OT0RFX05BTUUiLCJ2YWx1ZUZyb20iOnsiZmllbGRSZWYiOnsiYXBpVmVyc2lvbiI6InYxIiwiZmllbGRQYXRoIjoic3BlYy5ub2RlTmFtZSJ9fX0seyJuYW1lIjoiQVBFUlRVUkVfQUdFTlRfU0VSVklDRV9ESVNDT1ZFUllfS1VCRVJORVRFU19FTkFCTEVEIiwidmFsdWUiOiJ0cnVlIn0seyJuYW1lIjoiQVBFUlRVUkVfQUdFTlRfQUdFTlRfSU5GT19BR0VOVF9HUk9VUCIsInZhbHVlIjoiZGVmYXVsdCJ9XSwiaW1hZ2UiOiJkb2NrZXIuaW8vZmx1eG5pbmphL2FwZXJ0dXJlLWFnZW50OjIuMzQuMCIsImxpdmVuZXNzUHJvYmUiOnsiZmFpbHVyZVRocmVzaG9sZCI6NiwiaHR0cEdldCI6eyJwYXRoIjoiL3YxL3N0YXR1cy9zeXN0ZW0vbGl2ZW5lc3MiLCJwb3J0Ijoic2VydmVyIiwic2NoZW1lIjoiSFRUUCJ9LCJpbml0aWFsRGVsYXlTZWNvbmRzIjoxNSwicGVyaW9kU2Vjb25kcyI6MTUsInN1Y2Nlc3NUaHJlc2hvbGQiOjEsInRpbWVvdXRTZWNvbmRzIjo1fSwibmFtZSI6Im1haW4iLCJwb3J0cyI6W3siY29udGFpbmVyUG9ydCI6ODA4MCwibmFtZSI6InNlcnZlciIsInByb3RvY29sIjoiVENQIn0seyJjb250YWluZXJQb3J0IjozMzIwLCJuYW1lIjoiZGlzdC1jYWNoZSIsInByb3RvY29sIjoiVENQIn0seyJjb250YWluZXJQb3J0IjozMzIyLCJuYW1lIjoibWVtYmVybGlzdCIsInByb3RvY29sIjoiVENQIn0seyJjb250YWluZXJQb3J0IjozMzIyLCJuYW1lIjoibWVtYmVybGlzdC11ZHAiLCJwcm90b2NvbCI6IlVEUCJ9LHsiY29udGFpbmVyUG9ydCI6ODg4OCwibmFtZSI6Im90ZWwtZGVidWciLCJwcm90b2NvbCI6IlRDUCJ9LHsiY29udGFpbmVyUG9ydCI6MTMxMzMsIm5hbWUiOiJvdGVsLWhlYWx0aCIsInByb3RvY29sIjoiVENQIn0seyJjb250YWluZXJQb3J0IjoxNzc3LCJuYW1lIjoib3RlbC1wcHJvZiIsInByb3RvY29sIjoiVENQIn0seyJjb250YWluZXJQb3J0Ijo1NTY3OSwibmFtZSI6Im90ZWwtenBhZ2VzIiwicHJvdG9jb2wiOiJUQ1AifV0sInJlYWRpbmVzc1Byb2JlIjp7ImZhaWx1cmVUaHJlc2hvbGQiOjYsImh0dHBHZXQiOnsicGF0aCI6Ii92MS9zdGF0dXMvc3lzdGVtL3JlYWRpbmVzcyIsInBvcnQiOiJzZXJ2ZXIiLCJzY2hlbWUiOiJIVFRQIn0sImluaXRpYWxEZWxheVNlY29uZHMiOjE1LCJwZXJpb2RTZWNvbmRzIjoxNSwic3VjY2Vzc1RocmVzaG9sZCI6MSwidGltZW91dFNlY29uZHMiOjV9LCJyZXNvdXJjZXMiOnsicmVxdWVzdHMiOnsiY3B1IjoiNTBtIiwibWVtb3J5IjoiMjU2TWkifX0sInNlY3VyaXR5Q29udGV4dCI6eyJhbGxvd1ByaXZpbGVnZUVzY2FsYXRpb24iOmZhbHNlLCJjYXBhYmlsaXRpZXMiOnsiZHJvcCI6WyJBTEwiXX0sInJlYWRPbmx5Um9vdEZpbGVzeXN0ZW0iOnRydWV9LCJ2b2x1bWVNb3VudHMiOlt7Im1vdW50UGF0aCI6Ii9ldGMvYXBlcnR1cmUvYXBlcnR1cmUtYWdlbnQvY29uZmlnIiwibmFtZSI6ImNvbmZpZyIsInJlYWRPbmx5Ijp0cnVlfSx7Im1vdW50UGF0aCI6Ii90bXAiLCJuYW1lIjoidG1wIn0seyJtb3VudFBhdGgiOiIvdmFyL2xvZy9hcGVydHVyZSIsIm5hbWUiOiJsb2dzIn1dfV0sImVuYWJsZVNlcnZpY2VMaW5rcyI6ZmFsc2UsInNlY3VyaXR5Q29udGV4dCI6eyJmc0dyb3VwIjoxMDAwLCJmc0dyb3VwQ2hhbmdlUG9saWN5IjoiT25Sb290TWlzbWF0Y2giLCJydW5Bc0dyb3VwIjoxMDAwLCJydW5Bc05vblJvb3QiOnRydWUsInJ1bkFzVXNlciI6MTAwMCwic2VjY29tcFByb2ZpbGUiOnsidHlwZSI6IlJ1bnRpbWVEZWZhdWx0In19LCJzZXJ2aWNlQWNjb3VudE5hbWUiOiJhcGVydHVyZS1hZ2VudCIsInZvbHVtZXMiOlt7ImNvbmZpZ01hcCI6eyJuYW1lIjoiYXBlcnR1cmUtYWdlbnQifSwibmFtZSI6ImNvbmZpZyJ9LHsiZW1wdHlEaXIiOnt9LCJuYW1lIjoidG1wIn0seyJlbXB0eURpciI6e30sIm5hbWUiOiJsb2dzIn1dfX0sInVwZGF0ZVN0cmF0ZWd5Ijp7InJvbGxpbmdVcGRhdGUiOnsibWF4VW5hdmFpbGFibGUiOjF9LCJ0eXBlIjoiUm9sbGluZ1VwZGF0ZSJ9fX0K
      endpoints-port: NjQ0Mw==
      manifests-from.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4K
      manifests.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwia2luZCI6Ik5hbWVzcGFjZSIsIm1ldGFkYXRhIjp7Im5hbWUiOiJhcHBzIn19Cg==
      pools: CmRlZmF1bHQgMiBkZW1vLWFnZW50LWRlZmF1bHQtNmE1Y2FlMWIKYnVyc3QgMSAK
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
            etcd:
              externalCluster:
                caFile: /etc/managed-cluster/etcd/ca.crt
                clientCertFile: /etc/managed-cluster/etcd/tls.crt
                clientKeyFile: /etc/managed-cluster/etcd/tls.key
                endpoints:
                  - https://demo-etcd-client-2806ea6d.team-a.svc:2379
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
        managedcluster.fn.crossplane.io/template-hash: 696ddecc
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
      replicas: 3
      selector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: control-plane
      serviceName: demo-control-plane-a77e5234
      template:
        metadata:
          annotations:
            managedcluster.fn.crossplane.io/config-hash: "823425e3"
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
              value: 8d0002e197f56ac5
            - name: KEYS_DIR
              value: /etc/managed-cluster/keys
            - name: SERVICE_HOST
              value: demo-api.team-a.svc
            - name: SERVICE_PORT
              value: :8132
            - name: ETCD_HOST
              value: demo-etcd-client-2806ea6d.team-a.svc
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
          - name: etcd
            secret:
              defaultMode: 288
              secretName: demo-etcd-client-2806ea6d
      updateStrategy:
        rollingUpdate:
          partition: 0
        type: RollingUpdate
  cortex-all-poddisruptionbudget:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        crossplane.io/composition-resource-name: cortex-all-poddisruptionbudget
      labels:
        app.kubernetes.io/component: cortex-all
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: cortex-all
      name: demo-cortex-all-1aa9f7a7
      namespace: team-a
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: cortex-all
      unhealthyPodEvictionPolicy: AlwaysAllow
  cortex-all-pods-service:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        crossplane.io/composition-resource-name: cortex-all-pods-service
      labels:
        app.kubernetes.io/component: cortex-all
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: cortex-all-pods
      name: demo-cortex-all-pods-607bb001
      namespace: team-a
    spec:
      clusterIP: None
      ports:
      - name: http
        port: 8080
        protocol: TCP
        targetPort: http
      publishNotReadyAddresses: true
      selector:
        app.kubernetes.io/instance: demo
        managedcluster.fn.crossplane.io/role: cortex-all
  cortex-all-service:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        crossplane.io/composition-resource-name: cortex-all-service
      labels:
        app.kubernetes.io/component: cortex-all
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        job: team-a.cortex
        managedcluster.fn.crossplane.io/role: cortex-all
        name: cortex
      name: demo-cortex-all-1aa9f7a7
      namespace: team-a
    spec:
      clusterIP: 10.96.0.34
      ports:
      - name: http
        port: 8080
        protocol: TCP
        targetPort: http
      selector:
        app.kubernetes.io/instance: demo
        managedcluster.fn.crossplane.io/role: cortex-all
  cortex-all-statefulset:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      annotations:
        crossplane.io/composition-resource-name: cortex-all-statefulset
        managedcluster.fn.crossplane.io/template-hash: f2bd0f18
      labels:
        app.kubernetes.io/component: cortex-all
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: cortex-all
      name: demo-cortex-all-1aa9f7a7
      namespace: team-a
    spec:
      podManagementPolicy: Parallel
      replicas: 1
      selector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: cortex-all
      serviceName: demo-cortex-all-pods-607bb001
      template:
        metadata:
          annotations:
            managedcluster.fn.crossplane.io/config-hash: 2bc5b49f
          labels:
            app.kubernetes.io/component: cortex-all
            app.kubernetes.io/instance: demo
            app.kubernetes.io/managed-by: function-managed-cluster
            app.kubernetes.io/name: managed-cluster
            managedcluster.fn.crossplane.io/role: cortex-all
        spec:
          affinity:
            podAntiAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      app.kubernetes.io/instance: demo
                      managedcluster.fn.crossplane.io/role: cortex-all
                  topologyKey: kubernetes.io/hostname
                weight: 100
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      app.kubernetes.io/instance: demo
                      managedcluster.fn.crossplane.io/role: cortex-all
                  topologyKey: topology.kubernetes.io/zone
                weight: 50
          automountServiceAccountToken: false
          containers:
          - command:
            - /bin/cortex
            - -target=all
            - -config.file=/etc/cortex/config.yaml
            image: quay.io/cortexproject/cortex:v1.21.1
            livenessProbe:
              failureThreshold: 6
              httpGet:
                path: /services
                port: http
              periodSeconds: 30
              timeoutSeconds: 10
            name: main
            ports:
            - containerPort: 8080
              name: http
              protocol: TCP
            readinessProbe:
              failureThreshold: 5
              httpGet:
                path: /ready
                port: http
              periodSeconds: 3
              timeoutSeconds: 3
            resources:
              requests:
                cpu: 100m
                memory: 512Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              readOnlyRootFilesystem: true
            terminationMessagePolicy: FallbackToLogsOnError
            volumeMounts:
            - mountPath: /etc/cortex
              name: config
              readOnly: true
            - mountPath: /cortex
              name: data
            - mountPath: /tmp
              name: tmp
          enableServiceLinks: false
          schedulerName: default-scheduler
          securityContext:
            fsGroup: 1001
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 1001
            runAsNonRoot: true
            runAsUser: 1001
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: demo-cortex-08cbce47
          terminationGracePeriodSeconds: 1200
          volumes:
          - name: config
            projected:
              sources:
              - configMap:
                  name: demo-cortex-config-71d78ecc
              - configMap:
                  name: demo-cortex-runtime-config-8bdab86f
          - emptyDir: {}
            name: tmp
      updateStrategy:
        rollingUpdate:
          partition: 0
        type: RollingUpdate
      volumeClaimTemplates:
      - metadata:
          annotations:
            crossplane.io/composition-resource-name: cortex-all.data-unadopted
          name: data
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 10Gi
  cortex-all.data-0-persistentvolumeclaim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        crossplane.io/composition-resource-name: cortex-all.data-0-persistentvolumeclaim
      labels:
        app.kubernetes.io/component: cortex-all
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: cortex-all.data-0
      name: data-demo-cortex-all-1aa9f7a7-0
      namespace: team-a
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
      storageClassName: standard
  cortex-config-configmap:
    apiVersion: v1
    data:
      config.yaml: |
        alertmanager:
          cluster:
            listen_address: ""
          data_dir: /cortex/alertmanager
          enable_api: false
          external_url: http://demo-cortex-all-1aa9f7a7.team-a.svc:8080/alertmanager
          sharding_enabled: false
        alertmanager_storage:
          backend: filesystem
          filesystem:
            dir: /cortex/alertmanager-off
        auth_enabled: false
        blocks_storage:
          backend: filesystem
          bucket_store:
            sync_dir: /cortex/sync
            sync_interval: 1m
          filesystem:
            dir: /cortex/blocks
          tsdb:
            dir: /cortex/tsdb
            flush_blocks_on_shutdown: false
        compactor:
          cleanup_interval: 1m
          data_dir: /cortex/compactor
          disabled_tenants: alertmanager,alerts,rules
          sharding_enabled: false
        distributor:
          ha_tracker:
            kvstore:
              store: memberlist
          ring:
            instance_addr: 127.0.0.1
            kvstore:
              store: inmemory
          shard_by_all_labels: true
        frontend_worker:
          frontend_address: 127.0.0.1:9095
        ingester:
          lifecycler:
            address: 127.0.0.1
            final_sleep: 0s
            min_ready_duration: 0s
            readiness_check_ring_health: false
            ring:
              kvstore:
                store: inmemory
              replication_factor: 1
            tokens_file_path: /cortex/ingester-tokens
        limits:
          compactor_blocks_retention_period: 30d
          out_of_order_time_window: 10m
        memberlist:
          bind_addr:
            - 127.0.0.1
        querier:
          active_query_tracker_dir: /cortex/queries
        runtime_config:
          file: /etc/cortex/runtime-config.yaml
        server:
          grpc_listen_address: 127.0.0.1
          grpc_listen_port: 9095
          http_listen_port: 8080
        store_gateway:
          disabled_tenants: alertmanager,alerts,rules
          sharding_enabled: false
    kind: ConfigMap
    metadata:
      annotations:
        crossplane.io/composition-resource-name: cortex-config-configmap
      labels:
        app.kubernetes.io/component: cortex
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: cortex-config
      name: demo-cortex-config-71d78ecc
      namespace: team-a
  cortex-networkpolicy:
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      annotations:
        crossplane.io/composition-resource-name: cortex-networkpolicy
      labels:
        app.kubernetes.io/component: cortex
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: cortex
      name: demo-cortex-08cbce47
      namespace: team-a
    spec:
      ingress:
      - from:
        - podSelector: {}
        ports:
        - port: 8080
          protocol: TCP
      podSelector:
        matchExpressions:
        - key: managedcluster.fn.crossplane.io/role
          operator: In
          values:
          - prometheus-agent
          - cortex-all
        matchLabels:
          app.kubernetes.io/instance: demo
      policyTypes:
      - Ingress
  cortex-runtime-config-configmap:
    apiVersion: v1
    data:
      runtime-config.yaml: |
        {}
    kind: ConfigMap
    metadata:
      annotations:
        crossplane.io/composition-resource-name: cortex-runtime-config-configmap
      labels:
        app.kubernetes.io/component: cortex
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: cortex-runtime-config
      name: demo-cortex-runtime-config-8bdab86f
      namespace: team-a
  cortex-serviceaccount:
    apiVersion: v1
    automountServiceAccountToken: false
    kind: ServiceAccount
    metadata:
      annotations:
        crossplane.io/composition-resource-name: cortex-serviceaccount
      labels:
        app.kubernetes.io/component: cortex
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: cortex
      name: demo-cortex-08cbce47
      namespace: team-a
  etcd-client-service:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        crossplane.io/composition-resource-name: etcd-client-service
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: etcd-client
      name: demo-etcd-client-2806ea6d
      namespace: team-a
    spec:
      clusterIP: 10.96.0.30
      ports:
      - name: client
        port: 2379
        protocol: TCP
        targetPort: client
      selector:
        app.kubernetes.io/instance: demo
        managedcluster.fn.crossplane.io/role: etcd
  etcd-networkpolicy:
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      annotations:
        crossplane.io/composition-resource-name: etcd-networkpolicy
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: etcd
      name: demo-etcd-702be3f0
      namespace: team-a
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
              app.kubernetes.io/instance: demo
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
              app.kubernetes.io/instance: demo
        ports:
        - port: 2380
          protocol: TCP
      podSelector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: etcd
      policyTypes:
      - Ingress
  etcd-poddisruptionbudget:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      annotations:
        crossplane.io/composition-resource-name: etcd-poddisruptionbudget
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: etcd
      name: demo-etcd-702be3f0
      namespace: team-a
    spec:
      maxUnavailable: 1
      selector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: etcd
      unhealthyPodEvictionPolicy: AlwaysAllow
  etcd-service:
    apiVersion: v1
    kind: Service
    metadata:
      annotations:
        crossplane.io/composition-resource-name: etcd-service
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: etcd
      name: demo-etcd-702be3f0
      namespace: team-a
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
        app.kubernetes.io/instance: demo
        managedcluster.fn.crossplane.io/role: etcd
  etcd-statefulset:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      annotations:
        crossplane.io/composition-resource-name: etcd-statefulset
        managedcluster.fn.crossplane.io/template-hash: c00a59a2
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: etcd
      name: demo-etcd-702be3f0
      namespace: team-a
    spec:
      minReadySeconds: 5
      podManagementPolicy: Parallel
      replicas: 3
      selector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: etcd
      serviceName: demo-etcd-702be3f0
      template:
        metadata:
          labels:
            app.kubernetes.io/component: etcd
            app.kubernetes.io/instance: demo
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
                      app.kubernetes.io/instance: demo
                      managedcluster.fn.crossplane.io/role: etcd
                  topologyKey: kubernetes.io/hostname
                weight: 100
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      app.kubernetes.io/instance: demo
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
              value: demo-etcd-702be3f0.team-a.svc
            - name: CLIENT_URL
              value: https://demo-etcd-client-2806ea6d.team-a.svc:2379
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
          - name: tls
            projected:
              defaultMode: 288
              sources:
              - secret:
                  name: demo-etcd-702be3f0
              - configMap:
                  items:
                  - key: caFingerprint
                    path: .caFingerprint
                  name: demo-state
          - configMap:
              name: demo-state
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
  etcd.data-0-persistentvolumeclaim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        crossplane.io/composition-resource-name: etcd.data-0-persistentvolumeclaim
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: etcd.data-0
      name: data-demo-etcd-702be3f0-0
      namespace: team-a
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 4Gi
      storageClassName: standard
  etcd.data-1-persistentvolumeclaim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        crossplane.io/composition-resource-name: etcd.data-1-persistentvolumeclaim
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: etcd.data-1
      name: data-demo-etcd-702be3f0-1
      namespace: team-a
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 4Gi
      storageClassName: standard
  etcd.data-2-persistentvolumeclaim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        crossplane.io/composition-resource-name: etcd.data-2-persistentvolumeclaim
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: etcd.data-2
      name: data-demo-etcd-702be3f0-2
      namespace: team-a
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 4Gi
      storageClassName: standard
  flatcar-update-agent-clusterrole-object:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    metadata:
      annotations:
        crossplane.io/composition-resource-name: flatcar-update-agent-clusterrole-object
        managedcluster.fn.crossplane.io/guest: up
      labels:
        app.kubernetes.io/component: flatcar-update-agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-agent-clusterrole
      name: demo-flatcar-update-agent-cluster-ab3c4634
      namespace: team-a
    spec:
      forProvider:
        manifest:
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata:
            labels:
              app.kubernetes.io/component: flatcar-update-agent
              app.kubernetes.io/instance: demo
              app.kubernetes.io/managed-by: function-managed-cluster
              app.kubernetes.io/name: managed-cluster
              managedcluster.fn.crossplane.io/generation: "1"
              managedcluster.fn.crossplane.io/role: flatcar-update-agent
            name: function-managed-cluster:flatcar-update-agent
          rules:
          - apiGroups:
            - ""
            resources:
            - nodes
            verbs:
            - get
            - list
            - watch
            - update
          - apiGroups:
            - ""
            resources:
            - pods
            verbs:
            - get
            - list
            - delete
          - apiGroups:
            - ""
            resources:
            - pods/eviction
            verbs:
            - create
          - apiGroups:
            - apps
            resources:
            - daemonsets
            verbs:
            - get
      managementPolicies:
      - Observe
      - Create
      - Update
      providerConfigRef:
        kind: ProviderConfig
        name: demo-guest-96c2886c-d1bb5af4
      readiness:
        policy: SuccessfulCreate
  flatcar-update-agent-clusterrolebinding-object:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    metadata:
      annotations:
        crossplane.io/composition-resource-name: flatcar-update-agent-clusterrolebinding-object
        managedcluster.fn.crossplane.io/guest: up
      labels:
        app.kubernetes.io/component: flatcar-update-agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-agent-clusterrolebinding
      name: demo-flatcar-update-agent-cluster-50c042b8
      namespace: team-a
    spec:
      forProvider:
        manifest:
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRoleBinding
          metadata:
            labels:
              app.kubernetes.io/component: flatcar-update-agent
              app.kubernetes.io/instance: demo
              app.kubernetes.io/managed-by: function-managed-cluster
              app.kubernetes.io/name: managed-cluster
              managedcluster.fn.crossplane.io/generation: "1"
              managedcluster.fn.crossplane.io/role: flatcar-update-agent
            name: function-managed-cluster:flatcar-update-agent
          roleRef:
            apiGroup: rbac.authorization.k8s.io
            kind: ClusterRole
            name: function-managed-cluster:flatcar-update-agent
          subjects:
          - kind: ServiceAccount
            name: flatcar-update-agent
            namespace: flatcar-update-agent
      managementPolicies:
      - Observe
      - Create
      - Update
      providerConfigRef:
        kind: ProviderConfig
        name: demo-guest-96c2886c-d1bb5af4
      readiness:
        policy: SuccessfulCreate
  flatcar-update-agent-daemonset-object:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    metadata:
      annotations:
        crossplane.io/composition-resource-name: flatcar-update-agent-daemonset-object
        managedcluster.fn.crossplane.io/guest: up
      labels:
        app.kubernetes.io/component: flatcar-update-agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-agent-daemonset
      name: demo-flatcar-update-agent-daemons-a8b8fd34
      namespace: team-a
    spec:
      forProvider:
        manifest:
          apiVersion: apps/v1
          kind: DaemonSet
          metadata:
            annotations:
              managedcluster.fn.crossplane.io/template-hash: ab2e0adf
            labels:
              app.kubernetes.io/component: flatcar-update-agent
              app.kubernetes.io/instance: demo
              app.kubernetes.io/managed-by: function-managed-cluster
              app.kubernetes.io/name: managed-cluster
              managedcluster.fn.crossplane.io/generation: "1"
              managedcluster.fn.crossplane.io/role: flatcar-update-agent
            name: flatcar-update-agent
            namespace: flatcar-update-agent
          spec:
            selector:
              matchLabels:
                app.kubernetes.io/instance: demo
                managedcluster.fn.crossplane.io/role: flatcar-update-agent
            template:
              metadata:
                labels:
                  app.kubernetes.io/component: flatcar-update-agent
                  app.kubernetes.io/instance: demo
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
                  x-kubernetes.io/distribution: flatcar
                securityContext:
                  runAsUser: 0
                  seccompProfile:
                    type: RuntimeDefault
                serviceAccountName: flatcar-update-agent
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
      managementPolicies:
      - Observe
      - Create
      - Update
      providerConfigRef:
        kind: ProviderConfig
        name: demo-guest-96c2886c-d1bb5af4
      readiness:
        celQuery: has(object.status) && has(object.status.observedGeneration) && object.status.observedGeneration
          >= object.metadata.generation && has(object.status.updatedNumberScheduled)
          && object.status.updatedNumberScheduled == object.status.desiredNumberScheduled
          && object.status.numberReady == object.status.desiredNumberScheduled
        policy: DeriveFromCelQuery
  flatcar-update-agent-namespace-object:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    metadata:
      annotations:
        crossplane.io/composition-resource-name: flatcar-update-agent-namespace-object
        managedcluster.fn.crossplane.io/guest: up
      labels:
        app.kubernetes.io/component: flatcar-update-agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-agent-namespace
      name: demo-flatcar-update-agent-namespa-1cf2669f
      namespace: team-a
    spec:
      forProvider:
        manifest:
          apiVersion: v1
          kind: Namespace
          metadata:
            labels:
              app.kubernetes.io/component: flatcar-update-agent
              app.kubernetes.io/instance: demo
              app.kubernetes.io/managed-by: function-managed-cluster
              app.kubernetes.io/name: managed-cluster
              managedcluster.fn.crossplane.io/generation: "1"
              managedcluster.fn.crossplane.io/role: flatcar-update-agent
              pod-security.kubernetes.io/enforce: privileged
            name: flatcar-update-agent
      managementPolicies:
      - Observe
      - Create
      - Update
      providerConfigRef:
        kind: ProviderConfig
        name: demo-guest-96c2886c-d1bb5af4
      readiness:
        policy: SuccessfulCreate
  flatcar-update-agent-serviceaccount-object:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    metadata:
      annotations:
        crossplane.io/composition-resource-name: flatcar-update-agent-serviceaccount-object
        managedcluster.fn.crossplane.io/guest: up
      labels:
        app.kubernetes.io/component: flatcar-update-agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-agent-serviceaccount
      name: demo-flatcar-update-agent-service-a9867c52
      namespace: team-a
    spec:
      forProvider:
        manifest:
          apiVersion: v1
          kind: ServiceAccount
          metadata:
            labels:
              app.kubernetes.io/component: flatcar-update-agent
              app.kubernetes.io/instance: demo
              app.kubernetes.io/managed-by: function-managed-cluster
              app.kubernetes.io/name: managed-cluster
              managedcluster.fn.crossplane.io/generation: "1"
              managedcluster.fn.crossplane.io/role: flatcar-update-agent
            name: flatcar-update-agent
            namespace: flatcar-update-agent
      managementPolicies:
      - Observe
      - Create
      - Update
      providerConfigRef:
        kind: ProviderConfig
        name: demo-guest-96c2886c-d1bb5af4
      readiness:
        policy: SuccessfulCreate
  flatcar-update-operator-clusterrole-object:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    metadata:
      annotations:
        crossplane.io/composition-resource-name: flatcar-update-operator-clusterrole-object
        managedcluster.fn.crossplane.io/guest: up
      labels:
        app.kubernetes.io/component: flatcar-update-operator
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-operator-clusterrole
      name: demo-flatcar-update-operator-clus-18872bc5
      namespace: team-a
    spec:
      forProvider:
        manifest:
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRole
          metadata:
            labels:
              app.kubernetes.io/component: flatcar-update-operator
              app.kubernetes.io/instance: demo
              app.kubernetes.io/managed-by: function-managed-cluster
              app.kubernetes.io/name: managed-cluster
              managedcluster.fn.crossplane.io/generation: "1"
              managedcluster.fn.crossplane.io/role: flatcar-update-operator
            name: function-managed-cluster:flatcar-update-operator
          rules:
          - apiGroups:
            - ""
            resources:
            - nodes
            verbs:
            - get
            - list
            - watch
            - update
      managementPolicies:
      - Observe
      - Create
      - Update
      providerConfigRef:
        kind: ProviderConfig
        name: demo-guest-96c2886c-d1bb5af4
      readiness:
        policy: SuccessfulCreate
  flatcar-update-operator-clusterrolebinding-object:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    metadata:
      annotations:
        crossplane.io/composition-resource-name: flatcar-update-operator-clusterrolebinding-object
        managedcluster.fn.crossplane.io/guest: up
      labels:
        app.kubernetes.io/component: flatcar-update-operator
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-operator-clusterrolebinding
      name: demo-flatcar-update-operator-clus-b62b3f22
      namespace: team-a
    spec:
      forProvider:
        manifest:
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRoleBinding
          metadata:
            labels:
              app.kubernetes.io/component: flatcar-update-operator
              app.kubernetes.io/instance: demo
              app.kubernetes.io/managed-by: function-managed-cluster
              app.kubernetes.io/name: managed-cluster
              managedcluster.fn.crossplane.io/generation: "1"
              managedcluster.fn.crossplane.io/role: flatcar-update-operator
            name: function-managed-cluster:flatcar-update-operator
          roleRef:
            apiGroup: rbac.authorization.k8s.io
            kind: ClusterRole
            name: function-managed-cluster:flatcar-update-operator
          subjects:
          - kind: ServiceAccount
            name: flatcar-update-operator
            namespace: flatcar-update-agent
      managementPolicies:
      - Observe
      - Create
      - Update
      providerConfigRef:
        kind: ProviderConfig
        name: demo-guest-96c2886c-d1bb5af4
      readiness:
        policy: SuccessfulCreate
  flatcar-update-operator-deployment-object:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    metadata:
      annotations:
        crossplane.io/composition-resource-name: flatcar-update-operator-deployment-object
        managedcluster.fn.crossplane.io/guest: up
      labels:
        app.kubernetes.io/component: flatcar-update-operator
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-operator-deployment
      name: demo-flatcar-update-operator-depl-39b88500
      namespace: team-a
    spec:
      forProvider:
        manifest:
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            annotations:
              managedcluster.fn.crossplane.io/template-hash: 0d1bddd8
            labels:
              app.kubernetes.io/component: flatcar-update-operator
              app.kubernetes.io/instance: demo
              app.kubernetes.io/managed-by: function-managed-cluster
              app.kubernetes.io/name: managed-cluster
              managedcluster.fn.crossplane.io/generation: "1"
              managedcluster.fn.crossplane.io/role: flatcar-update-operator
            name: flatcar-update-operator
            namespace: flatcar-update-agent
          spec:
            replicas: 1
            selector:
              matchLabels:
                app.kubernetes.io/instance: demo
                managedcluster.fn.crossplane.io/role: flatcar-update-operator
            template:
              metadata:
                labels:
                  app.kubernetes.io/component: flatcar-update-operator
                  app.kubernetes.io/instance: demo
                  app.kubernetes.io/managed-by: function-managed-cluster
                  app.kubernetes.io/name: managed-cluster
                  managedcluster.fn.crossplane.io/role: flatcar-update-operator
              spec:
                containers:
                - command:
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
                serviceAccountName: flatcar-update-operator
                tolerations:
                - effect: NoSchedule
                  key: node.kubernetes.io/unschedulable
                  operator: Exists
      managementPolicies:
      - Observe
      - Create
      - Update
      providerConfigRef:
        kind: ProviderConfig
        name: demo-guest-96c2886c-d1bb5af4
      readiness:
        celQuery: has(object.status) && has(object.status.observedGeneration) && object.status.observedGeneration
          >= object.metadata.generation && has(object.status.readyReplicas) && has(object.status.updatedReplicas)
          && object.status.updatedReplicas == object.status.replicas && object.status.readyReplicas
          == object.spec.replicas
        policy: DeriveFromCelQuery
  flatcar-update-operator-role-object:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    metadata:
      annotations:
        crossplane.io/composition-resource-name: flatcar-update-operator-role-object
        managedcluster.fn.crossplane.io/guest: up
      labels:
        app.kubernetes.io/component: flatcar-update-operator
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-operator-role
      name: demo-flatcar-update-operator-role-867d20a7
      namespace: team-a
    spec:
      forProvider:
        manifest:
          apiVersion: rbac.authorization.k8s.io/v1
          kind: Role
          metadata:
            labels:
              app.kubernetes.io/component: flatcar-update-operator
              app.kubernetes.io/instance: demo
              app.kubernetes.io/managed-by: function-managed-cluster
              app.kubernetes.io/name: managed-cluster
              managedcluster.fn.crossplane.io/generation: "1"
              managedcluster.fn.crossplane.io/role: flatcar-update-operator
            name: flatcar-update-operator
            namespace: flatcar-update-agent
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
      managementPolicies:
      - Observe
      - Create
      - Update
      providerConfigRef:
        kind: ProviderConfig
        name: demo-guest-96c2886c-d1bb5af4
      readiness:
        policy: SuccessfulCreate
  flatcar-update-operator-rolebinding-object:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    metadata:
      annotations:
        crossplane.io/composition-resource-name: flatcar-update-operator-rolebinding-object
        managedcluster.fn.crossplane.io/guest: up
      labels:
        app.kubernetes.io/component: flatcar-update-operator
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-operator-rolebinding
      name: demo-flatcar-update-operator-role-8c7d4048
      namespace: team-a
    spec:
      forProvider:
        manifest:
          apiVersion: rbac.authorization.k8s.io/v1
          kind: RoleBinding
          metadata:
            labels:
              app.kubernetes.io/component: flatcar-update-operator
              app.kubernetes.io/instance: demo
              app.kubernetes.io/managed-by: function-managed-cluster
              app.kubernetes.io/name: managed-cluster
              managedcluster.fn.crossplane.io/generation: "1"
              managedcluster.fn.crossplane.io/role: flatcar-update-operator
            name: flatcar-update-operator
            namespace: flatcar-update-agent
          roleRef:
            apiGroup: rbac.authorization.k8s.io
            kind: Role
            name: flatcar-update-operator
          subjects:
          - kind: ServiceAccount
            name: flatcar-update-operator
            namespace: flatcar-update-agent
      managementPolicies:
      - Observe
      - Create
      - Update
      providerConfigRef:
        kind: ProviderConfig
        name: demo-guest-96c2886c-d1bb5af4
      readiness:
        policy: SuccessfulCreate
  flatcar-update-operator-serviceaccount-object:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: Object
    metadata:
      annotations:
        crossplane.io/composition-resource-name: flatcar-update-operator-serviceaccount-object
        managedcluster.fn.crossplane.io/guest: up
      labels:
        app.kubernetes.io/component: flatcar-update-operator
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: flatcar-update-operator-serviceaccount
      name: demo-flatcar-update-operator-serv-2e725781
      namespace: team-a
    spec:
      forProvider:
        manifest:
          apiVersion: v1
          kind: ServiceAccount
          metadata:
            labels:
              app.kubernetes.io/component: flatcar-update-operator
              app.kubernetes.io/instance: demo
              app.kubernetes.io/managed-by: function-managed-cluster
              app.kubernetes.io/name: managed-cluster
              managedcluster.fn.crossplane.io/generation: "1"
              managedcluster.fn.crossplane.io/role: flatcar-update-operator
            name: flatcar-update-operator
            namespace: flatcar-update-agent
      managementPolicies:
      - Observe
      - Create
      - Update
      providerConfigRef:
        kind: ProviderConfig
        name: demo-guest-96c2886c-d1bb5af4
      readiness:
        policy: SuccessfulCreate
  guest-providerconfig:
    apiVersion: kubernetes.m.crossplane.io/v1alpha1
    kind: ProviderConfig
    metadata:
      annotations:
        crossplane.io/composition-resource-name: guest-providerconfig
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: guest
      name: demo-guest-96c2886c-d1bb5af4
      namespace: team-a
    spec:
      credentials:
        secretRef:
          key: internal
          name: demo-kubeconfig
          namespace: team-a
        source: Secret
  prometheus-agent-configmap:
    apiVersion: v1
    data:
      apiservers.json: |
        [{"targets":["demo-control-plane-a77e5234-0.demo-control-plane-a77e5234.team-a.svc:6443"],"labels":{"instance":"demo-control-plane-a77e5234-0"}},{"targets":["demo-control-plane-a77e5234-1.demo-control-plane-a77e5234.team-a.svc:6443"],"labels":{"instance":"demo-control-plane-a77e5234-1"}},{"targets":["demo-control-plane-a77e5234-2.demo-control-plane-a77e5234.team-a.svc:6443"],"labels":{"instance":"demo-control-plane-a77e5234-2"}}]
      prometheus.yml: |
        global:
          scrape_interval: 30s
          external_labels:
            cluster: "demo"
        remote_write:
        - url: http://demo-cortex-all-1aa9f7a7.team-a.svc:8080/api/v1/push
          headers:
            X-Scope-OrgID: fake
          queue_config:
            retry_on_http_429: true
        scrape_configs:
        - job_name: apiserver
          scheme: https
          tls_config:
            ca_file: /run/guest/ca.crt
            cert_file: /run/guest/tls.crt
            key_file: /run/guest/tls.key
            server_name: demo-api.team-a.svc
          follow_redirects: false
          file_sd_configs:
          - files: [apiservers.json]
            refresh_interval: 30s
        - job_name: kubelet
          scheme: https
          metrics_path: /metrics
          tls_config: &kubelet
            ca_file: /run/guest/ca.crt
            cert_file: /run/guest/tls.crt
            key_file: /run/guest/tls.key
          follow_redirects: false
          kubernetes_sd_configs:
          - role: node
            api_server: https://demo-api.team-a.svc:6443
            tls_config: *kubelet
          relabel_configs:
          - source_labels: [__meta_kubernetes_node_name]
            target_label: node
        - job_name: cadvisor
          scheme: https
          metrics_path: /metrics/cadvisor
          tls_config: &cadvisor
            ca_file: /run/guest/ca.crt
            cert_file: /run/guest/tls.crt
            key_file: /run/guest/tls.key
          follow_redirects: false
          kubernetes_sd_configs:
          - role: node
            api_server: https://demo-api.team-a.svc:6443
            tls_config: *cadvisor
          relabel_configs:
          - source_labels: [__meta_kubernetes_node_name]
            target_label: node
    kind: ConfigMap
    metadata:
      annotations:
        crossplane.io/composition-resource-name: prometheus-agent-configmap
      labels:
        app.kubernetes.io/component: prometheus-agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: prometheus-agent
      name: demo-prometheus-agent-2e64687d
      namespace: team-a
  prometheus-agent-deployment:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        crossplane.io/composition-resource-name: prometheus-agent-deployment
        managedcluster.fn.crossplane.io/template-hash: eedfd35d
      labels:
        app.kubernetes.io/component: prometheus-agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: prometheus-agent
      name: demo-prometheus-agent-2e64687d
      namespace: team-a
    spec:
      replicas: 1
      selector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: prometheus-agent
      strategy:
        type: Recreate
      template:
        metadata:
          annotations:
            managedcluster.fn.crossplane.io/config-hash: 4b363b27
          labels:
            app.kubernetes.io/component: prometheus-agent
            app.kubernetes.io/instance: demo
            app.kubernetes.io/managed-by: function-managed-cluster
            app.kubernetes.io/name: managed-cluster
            managedcluster.fn.crossplane.io/role: prometheus-agent
        spec:
          automountServiceAccountToken: false
          containers:
          - command:
            - /bin/prometheus
            - --agent
            - --config.file=/etc/prometheus/prometheus.yml
            - --storage.agent.path=/prometheus
            - --storage.remote.flush-deadline=10s
            - --web.listen-address=:8080
            image: quay.io/prometheus/prometheus:v3.16.0
            livenessProbe:
              failureThreshold: 6
              httpGet:
                path: /-/healthy
                port: http
              periodSeconds: 30
              timeoutSeconds: 10
            name: main
            ports:
            - containerPort: 8080
              name: http
              protocol: TCP
            readinessProbe:
              failureThreshold: 5
              httpGet:
                path: /-/ready
                port: http
              periodSeconds: 3
              timeoutSeconds: 3
            resources:
              requests:
                cpu: 25m
                memory: 128Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              readOnlyRootFilesystem: true
            terminationMessagePolicy: FallbackToLogsOnError
            volumeMounts:
            - mountPath: /etc/prometheus
              name: config
              readOnly: true
            - mountPath: /run/guest
              name: identity
              readOnly: true
            - mountPath: /prometheus
              name: data
          enableServiceLinks: false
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
              name: demo-prometheus-agent-2e64687d
            name: config
          - name: identity
            secret:
              defaultMode: 288
              secretName: demo-prometheus-agent-2e64687d
          - emptyDir: {}
            name: data
  state-configmap:
    apiVersion: v1
    data:
      address: demo-api.team-a.svc
      addressFrom: ClusterIP
      apiPort: "6443"
      clusterDomain: cluster.local
      clusterIP: 10.96.0.37
      datastore: Etcd
      datastoreFrom: defaults
      distribution: k0s
      etcdJoined: "3"
      etcdMembers: "3"
      fixedConfig: '{}'
      guestGeneration: "1"
      guestObjects: b3cb71f2
      konnectivityPort: "8132"
      podCIDR: 10.52.0.0/16
      serversReady: "3"
      serviceCIDR: 10.53.0.0/16
      startedVersion: v1.34.3+k0s.0
      version: v1.34.3+k0s.0
      volume.agent-default: 'claim:'
      volume.cortex-all: 'claim:'
      volume.etcd: 'claim:'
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
  addons:
    aperture:
      config:
        etcd:
          endpoints:
          - etcd:2379
        prometheus:
          address: http://prometheus
      delivery: Bundle
    cortex: {}
    flatcarUpdates: {}
  agents:
  - name: default
    replicas: 2
    storage: {}
  - kind: Deployment
    name: burst
  controlPlane:
    replicas: 3
  datastore:
    backup:
      claimName: snapshots
  distribution: k0s
  join: {}
  manifests:
  - apiVersion: v1
    kind: Namespace
    metadata:
      name: apps
  version: 1.34.3
