# What commit fb02d39 composed for this spec, without the keys. Never regenerate it.
resources:
  agent-burst-deployment:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations:
        crossplane.io/composition-resource-name: agent-burst-deployment
        managedcluster.fn.crossplane.io/settings-hash: 490307cc
        managedcluster.fn.crossplane.io/template-hash: e72b5241
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-burst
      name: demo-agent-burst-66c15762
      namespace: team-a
    spec:
      minReadySeconds: 15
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
          annotations:
            linkerd.io/inject: disabled
            managedcluster.fn.crossplane.io/orders: '{"version":1,"prepare":{"install":true},"agent":{"kubeconfig":"/var/lib/k0s/kubelet.conf","server":"https://demo-api.team-a.svc:6443","command":["/sbin/tini","--","/entrypoint.sh","k0s","worker"],"kubeletFlag":"--kubelet-extra-args","joinKubeletArgs":true,"kubeletCgroup":"kubelet","sharedCgroupsEnv":["K0S_ENTRYPOINT_ENABLE_CGROUPV2_NESTING=0"]}}'
          labels:
            app.kubernetes.io/component: agent
            app.kubernetes.io/instance: demo
            app.kubernetes.io/managed-by: function-managed-cluster
            app.kubernetes.io/name: managed-cluster
            istio.io/dataplane-mode: none
            managedcluster.fn.crossplane.io/role: agent-burst
            sidecar.istio.io/inject: "false"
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
            - /managed-cluster/helper
            - agent
            - --
            env:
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
            - mountPath: /etc/managed-cluster/orders
              name: helper-orders
              readOnly: true
            - mountPath: /managed-cluster
              name: helper
          - command:
            - /helper
            - redirect
            image: example.com/function:v1
            name: redirect
            resources:
              requests:
                cpu: 10m
                memory: 32Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                add:
                - NET_ADMIN
                drop:
                - ALL
              readOnlyRootFilesystem: true
              runAsUser: 0
            volumeMounts:
            - mountPath: /etc/managed-cluster/orders
              name: helper-orders
              readOnly: true
            - mountPath: /managed-cluster
              name: helper
            - mountPath: /etc/managed-cluster/agent
              name: join
              readOnly: true
          enableServiceLinks: false
          initContainers:
          - command:
            - /helper
            - prepare
            image: example.com/function:v1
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
          - downwardAPI:
              items:
              - fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.annotations['managedcluster.fn.crossplane.io/orders']
                path: orders.json
            name: helper-orders
          - emptyDir: {}
            name: helper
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
        managedcluster.fn.crossplane.io/settings-hash: e12d61c2
        managedcluster.fn.crossplane.io/template-hash: c6d324ca
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-default
      name: demo-agent-default-6a5cae1b
      namespace: team-a
    spec:
      minReadySeconds: 15
      podManagementPolicy: Parallel
      replicas: 2
      selector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: agent-default
      serviceName: demo-agent-default-6a5cae1b
      template:
        metadata:
          annotations:
            linkerd.io/inject: disabled
            managedcluster.fn.crossplane.io/orders: '{"version":1,"prepare":{"install":true},"agent":{"kubeconfig":"/var/lib/k0s/kubelet.conf","server":"https://demo-api.team-a.svc:6443","command":["/sbin/tini","--","/entrypoint.sh","k0s","worker"],"kubeletFlag":"--kubelet-extra-args","joinKubeletArgs":true,"kubeletCgroup":"kubelet","sharedCgroupsEnv":["K0S_ENTRYPOINT_ENABLE_CGROUPV2_NESTING=0"]}}'
          labels:
            app.kubernetes.io/component: agent
            app.kubernetes.io/instance: demo
            app.kubernetes.io/managed-by: function-managed-cluster
            app.kubernetes.io/name: managed-cluster
            istio.io/dataplane-mode: none
            managedcluster.fn.crossplane.io/role: agent-default
            sidecar.istio.io/inject: "false"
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
            - /managed-cluster/helper
            - agent
            - --
            env:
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
            - mountPath: /etc/managed-cluster/orders
              name: helper-orders
              readOnly: true
            - mountPath: /managed-cluster
              name: helper
          - command:
            - /helper
            - redirect
            image: example.com/function:v1
            name: redirect
            resources:
              requests:
                cpu: 10m
                memory: 32Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                add:
                - NET_ADMIN
                drop:
                - ALL
              readOnlyRootFilesystem: true
              runAsUser: 0
            volumeMounts:
            - mountPath: /etc/managed-cluster/orders
              name: helper-orders
              readOnly: true
            - mountPath: /managed-cluster
              name: helper
            - mountPath: /etc/managed-cluster/agent
              name: join
              readOnly: true
          enableServiceLinks: false
          initContainers:
          - command:
            - /helper
            - prepare
            image: example.com/function:v1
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
        managedcluster.fn.crossplane.io/defaults: spec.agents=74234e98
        managedcluster.fn.crossplane.io/size: 10Gi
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
        managedcluster.fn.crossplane.io/defaults: spec.agents=74234e98
        managedcluster.fn.crossplane.io/size: 10Gi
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
        managedcluster.fn.crossplane.io/defaults: spec.agents=74234e98
        managedcluster.fn.crossplane.io/size: 10Gi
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
        managedcluster.fn.crossplane.io/defaults: spec.agents=74234e98
        managedcluster.fn.crossplane.io/size: 10Gi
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
  backup-cronjob:
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      annotations:
        crossplane.io/composition-resource-name: backup-cronjob
        managedcluster.fn.crossplane.io/template-hash: ac0598c4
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
          annotations:
            linkerd.io/inject: disabled
          labels:
            app.kubernetes.io/component: backup
            app.kubernetes.io/instance: demo
            app.kubernetes.io/managed-by: function-managed-cluster
            app.kubernetes.io/name: managed-cluster
            istio.io/dataplane-mode: none
            managedcluster.fn.crossplane.io/role: backup
            sidecar.istio.io/inject: "false"
        spec:
          activeDeadlineSeconds: 3600
          backoffLimit: 3
          template:
            metadata:
              annotations:
                linkerd.io/inject: disabled
                managedcluster.fn.crossplane.io/orders: '{"version":1,"prepare":{"install":true},"backup":{"dir":"/backups","workDir":"/scratch","cluster":"demo","keep":7,"etcdURL":"https://demo-etcd-client-2806ea6d.team-a.svc:2379"}}'
              labels:
                app.kubernetes.io/component: backup
                app.kubernetes.io/instance: demo
                app.kubernetes.io/managed-by: function-managed-cluster
                app.kubernetes.io/name: managed-cluster
                istio.io/dataplane-mode: none
                managedcluster.fn.crossplane.io/role: backup
                sidecar.istio.io/inject: "false"
            spec:
              automountServiceAccountToken: false
              containers:
              - command:
                - /managed-cluster/helper
                - backup
                - --
                image: example.com/function:v1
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
                - mountPath: /etc/managed-cluster/keys
                  name: keys
                  readOnly: true
                - mountPath: /etc/managed-cluster/state
                  name: state
                  readOnly: true
                - mountPath: /etc/managed-cluster/etcd
                  name: tls
                  readOnly: true
              enableServiceLinks: false
              initContainers:
              - command:
                - /helper
                - prepare
                image: example.com/function:v1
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
              - emptyDir: {}
                name: work
              - name: backups
                persistentVolumeClaim:
                  claimName: snapshots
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
              - downwardAPI:
                  items:
                  - fieldRef:
                      apiVersion: v1
                      fieldPath: metadata.annotations['managedcluster.fn.crossplane.io/orders']
                    path: orders.json
                name: helper-orders
              - emptyDir: {}
                name: helper
      schedule: 0 3 * * *
      successfulJobsHistoryLimit: 1
      timeZone: Etc/UTC
  bundle-secret:
    apiVersion: v1
    data:
      addon-objects: MQpOYW1lc3BhY2UvZmxhdGNhci11cGRhdGUtYWdlbnQvClNlcnZpY2VBY2NvdW50L2ZsYXRjYXItdXBkYXRlLWFnZW50L2ZsYXRjYXItdXBkYXRlLWFnZW50CkNsdXN0ZXJSb2xlL2Z1bmN0aW9uLW1hbmFnZWQtY2x1c3RlcjpmbGF0Y2FyLXVwZGF0ZS1hZ2VudC8KQ2x1c3RlclJvbGVCaW5kaW5nL2Z1bmN0aW9uLW1hbmFnZWQtY2x1c3RlcjpmbGF0Y2FyLXVwZGF0ZS1hZ2VudC8KU2VydmljZUFjY291bnQvZmxhdGNhci11cGRhdGUtb3BlcmF0b3IvZmxhdGNhci11cGRhdGUtYWdlbnQKQ2x1c3RlclJvbGUvZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyOmZsYXRjYXItdXBkYXRlLW9wZXJhdG9yLwpDbHVzdGVyUm9sZUJpbmRpbmcvZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyOmZsYXRjYXItdXBkYXRlLW9wZXJhdG9yLwpSb2xlL2ZsYXRjYXItdXBkYXRlLW9wZXJhdG9yL2ZsYXRjYXItdXBkYXRlLWFnZW50ClJvbGVCaW5kaW5nL2ZsYXRjYXItdXBkYXRlLW9wZXJhdG9yL2ZsYXRjYXItdXBkYXRlLWFnZW50CkRhZW1vblNldC9mbGF0Y2FyLXVwZGF0ZS1hZ2VudC9mbGF0Y2FyLXVwZGF0ZS1hZ2VudApEZXBsb3ltZW50L2ZsYXRjYXItdXBkYXRlLW9wZXJhdG9yL2ZsYXRjYXItdXBkYXRlLWFnZW50Ck5hbWVzcGFjZS9hcGVydHVyZS1hZ2VudC8KU2VydmljZUFjY291bnQvYXBlcnR1cmUtYWdlbnQvYXBlcnR1cmUtYWdlbnQKQ2x1c3RlclJvbGUvZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyOmFwZXJ0dXJlLWFnZW50LwpDbHVzdGVyUm9sZUJpbmRpbmcvZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyOmFwZXJ0dXJlLWFnZW50LwpDb25maWdNYXAvYXBlcnR1cmUtYWdlbnQvYXBlcnR1cmUtYWdlbnQKU2VydmljZS9hcGVydHVyZS1hZ2VudC9hcGVydHVyZS1hZ2VudApEYWVtb25TZXQvYXBlcnR1cmUtYWdlbnQvYXBlcnR1cmUtYWdlbnQK
      addons.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwia2luZCI6Ik5hbWVzcGFjZSIsIm1ldGFkYXRhIjp7ImxhYmVscyI6eyJhcHAua3ViZXJuZXRlcy5pby9jb21wb25lbnQiOiJhcGVydHVyZS1hZ2VudCIsImFwcC5rdWJlcm5ldGVzLmlvL2luc3RhbmNlIjoiZGVtbyIsImFwcC5rdWJlcm5ldGVzLmlvL21hbmFnZWQtYnkiOiJmdW5jdGlvbi1tYW5hZ2VkLWNsdXN0ZXIiLCJhcHAua3ViZXJuZXRlcy5pby9uYW1lIjoibWFuYWdlZC1jbHVzdGVyIiwibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9nZW5lcmF0aW9uIjoiMSIsIm1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vcm9sZSI6ImFwZXJ0dXJlLWFnZW50IiwicG9kLXNlY3VyaXR5Lmt1YmVybmV0ZXMuaW8vZW5mb3JjZSI6ImJhc2VsaW5lIn0sIm5hbWUiOiJhcGVydHVyZS1hZ2VudCJ9fQotLS0KeyJhcGlWZXJzaW9uIjoidjEiLCJraW5kIjoiU2VydmljZUFjY291bnQiLCJtZXRhZGF0YSI6eyJsYWJlbHMiOnsiYXBwLmt1YmVybmV0ZXMuaW8vY29tcG9uZW50IjoiYXBlcnR1cmUtYWdlbnQiLCJhcHAua3ViZXJuZXRlcy5pby9pbnN0YW5jZSI6ImRlbW8iLCJhcHAua3ViZXJuZXRlcy5pby9tYW5hZ2VkLWJ5IjoiZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyIiwiYXBwLmt1YmVybmV0ZXMuaW8vbmFtZSI6Im1hbmFnZWQtY2x1c3RlciIsIm1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vZ2VuZXJhdGlvbiI6IjEiLCJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL3JvbGUiOiJhcGVydHVyZS1hZ2VudCJ9LCJuYW1lIjoiYXBlcnR1cmUtYWdlbnQiLCJuYW1lc3BhY2UiOiJhcGVydHVyZS1hZ2VudCJ9fQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJDbHVzdGVyUm9sZSIsIm1ldGFkYXRhIjp7ImxhYmVscyI6eyJhcHAua3ViZXJuZXRlcy5pby9jb21wb25lbnQiOiJhcGVydHVyZS1hZ2VudCIsImFwcC5rdWJlcm5ldGVzLmlvL2luc3RhbmNlIjoiZGVtbyIsImFwcC5rdWJlcm5ldGVzLmlvL21hbmFnZWQtYnkiOiJmdW5jdGlvbi1tYW5hZ2VkLWNsdXN0ZXIiLCJhcHAua3ViZXJuZXRlcy5pby9uYW1lIjoibWFuYWdlZC1jbHVzdGVyIiwibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9nZW5lcmF0aW9uIjoiMSIsIm1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vcm9sZSI6ImFwZXJ0dXJlLWFnZW50In0sIm5hbWUiOiJmdW5jdGlvbi1tYW5hZ2VkLWNsdXN0ZXI6YXBlcnR1cmUtYWdlbnQifSwicnVsZXMiOlt7ImFwaUdyb3VwcyI6WyIiXSwicmVzb3VyY2VzIjpbImNvbXBvbmVudHN0YXR1c2VzIiwiZW5kcG9pbnRzIiwiZXZlbnRzIiwibmFtZXNwYWNlcyIsIm5vZGVzIiwicG9kcyIsInNlcnZpY2VzIl0sInZlcmJzIjpbImdldCIsImxpc3QiLCJ3YXRjaCJdfSx7ImFwaUdyb3VwcyI6WyIiXSwicmVzb3VyY2VzIjpbIm5vZGVzL21ldHJpY3MiLCJub2Rlcy9zcGVjIiwibm9kZXMvc3RhdHMiXSwidmVyYnMiOlsiZ2V0Il19LHsibm9uUmVzb3VyY2VVUkxzIjpbIi9oZWFsdGh6IiwiL21ldHJpY3MiLCIvdmVyc2lvbiJdLCJ2ZXJicyI6WyJnZXQiXX1dfQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJDbHVzdGVyUm9sZUJpbmRpbmciLCJtZXRhZGF0YSI6eyJsYWJlbHMiOnsiYXBwLmt1YmVybmV0ZXMuaW8vY29tcG9uZW50IjoiYXBlcnR1cmUtYWdlbnQiLCJhcHAua3ViZXJuZXRlcy5pby9pbnN0YW5jZSI6ImRlbW8iLCJhcHAua3ViZXJuZXRlcy5pby9tYW5hZ2VkLWJ5IjoiZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyIiwiYXBwLmt1YmVybmV0ZXMuaW8vbmFtZSI6Im1hbmFnZWQtY2x1c3RlciIsIm1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vZ2VuZXJhdGlvbiI6IjEiLCJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL3JvbGUiOiJhcGVydHVyZS1hZ2VudCJ9LCJuYW1lIjoiZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyOmFwZXJ0dXJlLWFnZW50In0sInJvbGVSZWYiOnsiYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6IkNsdXN0ZXJSb2xlIiwibmFtZSI6ImZ1bmN0aW9uLW1hbmFnZWQtY2x1c3RlcjphcGVydHVyZS1hZ2VudCJ9LCJzdWJqZWN0cyI6W3sia2luZCI6IlNlcnZpY2VBY2NvdW50IiwibmFtZSI6ImFwZXJ0dXJlLWFnZW50IiwibmFtZXNwYWNlIjoiYXBlcnR1cmUtYWdlbnQifV19Ci0tLQp7ImFwaVZlcnNpb24iOiJ2MSIsImRhdGEiOnsiYXBlcnR1cmUtYWdlbnQueWFtbCI6ImV0Y2Q6XG4gIGVuZHBvaW50czpcbiAgICAtIGV0Y2Q6MjM3OVxuZmx1eG5pbmphOlxuICBpbnN0YWxsYXRpb25fbW9kZTogS1VCRVJORVRFU19EQUVNT05TRVRcbmxvZzpcbiAgd3JpdGVyczpcbiAgICAtIGZpbGU6IHN0ZGVyclxucHJvbWV0aGV1czpcbiAgYWRkcmVzczogaHR0cDovL3Byb21ldGhldXNcbnNlbnRyeTpcbiAgZGlzYWJsZWQ6IHRydWVcbiJ9LCJraW5kIjoiQ29uZmlnTWFwIiwibWV0YWRhdGEiOnsibGFiZWxzIjp7ImFwcC5rdWJlcm5ldGVzLmlvL2NvbXBvbmVudCI6ImFwZXJ0dXJlLWFnZW50IiwiYXBwLmt1YmVybmV0ZXMuaW8vaW5zdGFuY2UiOiJkZW1vIiwiYXBwLmt1YmVybmV0ZXMuaW8vbWFuYWdlZC1ieSI6ImZ1bmN0aW9uLW1hbmFnZWQtY2x1c3RlciIsImFwcC5rdWJlcm5ldGVzLmlvL25hbWUiOiJtYW5hZ2VkLWNsdXN0ZXIiLCJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL2dlbmVyYXRpb24iOiIxIiwibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9yb2xlIjoiYXBlcnR1cmUtYWdlbnQifSwibmFtZSI6ImFwZXJ0dXJlLWFnZW50IiwibmFtZXNwYWNlIjoiYXBlcnR1cmUtYWdlbnQifX0KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwia2luZCI6IlNlcnZpY2UiLCJtZXRhZGF0YSI6eyJsYWJlbHMiOnsiYXBwLmt1YmVybmV0ZXMuaW8vY29tcG9uZW50IjoiYXBlcnR1cmUtYWdlbnQiLCJhcHAua3ViZXJuZXRlcy5pby9pbnN0YW5jZSI6ImRlbW8iLCJhcHAua3ViZXJuZXRlcy5pby9tYW5hZ2VkLWJ5IjoiZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyIiwiYXBwLmt1YmVybmV0ZXMuaW8vbmFtZSI6Im1hbmFnZWQtY2x1c3RlciIsIm1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vZ2VuZXJhdGlvbiI6IjEiLCJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL3JvbGUiOiJhcGVydHVyZS1hZ2VudCJ9LCJuYW1lIjoiYXBlcnR1cmUtYWdlbnQiLCJuYW1lc3BhY2UiOiJhcGVydHVyZS1hZ2VudCJ9LCJzcGVjIjp7ImludGVybmFsVHJhZmZpY1BvbGljeSI6IkxvY2FsIiwicG9ydHMiOlt7Im5hbWUiOiJzZXJ2ZXIiLCJwb3J0Ijo4MDgwLCJwcm90b2NvbCI6IlRDUCIsInRhcmdldFBvcnQiOiJzZXJ2ZXIifSx7Im5hbWUiOiJkaXN0LWNhY2hlIiwicG9ydCI6MzMyMCwicHJvdG9jb2wiOiJUQ1AiLCJ0YXJnZXRQb3J0IjoiZGlzdC1jYWNoZSJ9LHsibmFtZSI6Im1lbWJlcmxpc3QiLCJwb3J0IjozMzIyLCJwcm90b2NvbCI6IlRDUCIsInRhcmdldFBvcnQiOiJtZW1iZXJsaXN0In0seyJuYW1lIjoibWVtYmVybGlzdC11ZHAiLCJwb3J0IjozMzIyLCJwcm90b2NvbCI6IlVEUCIsInRhcmdldFBvcnQiOiJtZW1iZXJsaXN0LXVkcCJ9XSwic2VsZWN0b3IiOnsiYXBwLmt1YmVybmV0ZXMuaW8vaW5zdGFuY2UiOiJkZW1vIiwibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9yb2xlIjoiYXBlcnR1cmUtYWdlbnQifX19Ci0tLQp7ImFwaVZlcnNpb24iOiJhcHBzL3YxIiwia2luZCI6IkRhZW1vblNldCIsIm1ldGFkYXRhIjp7ImFubm90YXRpb25zIjp7Im1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vc2V0dGluZ3MtaGFzaCI6IjUyYjY4YjIyIiwibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby90ZW1wbGF0ZS1oYXNoIjoiZTlhZmUwNDEifSwibGFiZWxzIjp7ImFwcC5rdWJlcm5ldGVzLmlvL2NvbXBvbmVudCI6ImFwZXJ0dXJlLWFnZW50IiwiYXBwLmt1YmVybmV0ZXMuaW8vaW5zdGFuY2UiOiJkZW1vIiwiYXBwLmt1YmVybmV0ZXMuaW8vbWFuYWdlZC1ieSI6ImZ1bmN0aW9uLW1hbmFnZWQtY2x1c3RlciIsImFwcC5rdWJlcm5ldGVzLmlvL25hbWUiOiJtYW5hZ2VkLWNsdXN0ZXIiLCJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL2dlbmVyYXRpb24iOiIxIiwibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9yb2xlIjoiYXBlcnR1cmUtYWdlbnQifSwibmFtZSI6ImFwZXJ0dXJlLWFnZW50IiwibmFtZXNwYWNlIjoiYXBlcnR1cmUtYWdlbnQifSwic3BlYyI6eyJzZWxlY3RvciI6eyJtYXRjaExhYmVscyI6eyJhcHAua3ViZXJuZXRlcy5pby9pbnN0YW5jZSI6ImRlbW8iLCJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL3JvbGUiOiJhcGVydHVyZS1hZ2VudCJ9fSwidGVtcGxhdGUiOnsibWV0YWRhdGEiOnsiYW5ub3RhdGlvbnMiOnsibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9jb25maWctaGFzaCI6IjQ3OTk2YjNlIn0sImxhYmVscyI6eyJhcHAua3ViZXJuZXRlcy5pby9jb21wb25lbnQiOiJhcGVydHVyZS1hZ2VudCIsImFwcC5rdWJlcm5ldGVzLmlvL2luc3RhbmNlIjoiZGVtbyIsImFwcC5rdWJlcm5ldGVzLmlvL21hbmFnZWQtYnkiOiJmdW5jdGlvbi1tYW5hZ2VkLWNsdXN0ZXIiLCJhcHAua3ViZXJuZXRlcy5pby9uYW1lIjoibWFuYWdlZC1jbHVzdGVyIiwibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9yb2xlIjoiYXBlcnR1cmUtYWdlbnQifX0sInNwZWMiOnsiY29udGFpbmVycyI6W3siY29tbWFuZCI6WyIvYXBlcnR1cmUtYWdlbnQiXSwiZW52IjpbeyJuYW1lIjoiTk9ERV9OQU1FIiwidmFsdWVGcm9tIjp7ImZpZWxkUmVmIjp7ImFwaVZlcnNpb24iOiJ2MSIsImZpZWxkUGF0aCI6InNwZWMubm9kZU5hbWUifX19LHsibmFtZSI6IkFQRVJUVVJFX0FHRU5UX1NFUlZJQ0VfRElTQ09WRVJZX0tVQkVSTkVURVNfTk9ERV9OQU1FIiwidmFsdWVGcm9tIjp7ImZpZWxkUmVmIjp7ImFwaVZlcnNpb24iOiJ2MSIsImZpZWxkUGF0aCI6InNwZWMubm9kZU5hbWUifX19LHsibmFtZSI6IkFQRVJUVVJFX0FHRU5UX1NFUlZJQ0VfRElTQ09WRVJZX0tVQkVSTkVURVNfRU5BQkxFRCIsInZhbHVlIjoidHJ1ZSJ9LHsibmFtZSI6IkFQRVJUVVJFX0FHRU5UX0FHRU5UX0lORk9fQUdFTlRfR1JPVVAiLCJ2YWx1ZSI6ImRlZmF1bHQifV0sImltYWdlIjoiZG9ja2VyLmlvL2ZsdXhuaW5qYS9hcGVydHVyZS1hZ2VudDoyLjM0LjAiLCJsaXZlbmVzc1Byb2JlIjp7ImZhaWx1cmVUaHJlc2hvbGQiOjYsImh0dHBHZXQiOnsicGF0aCI6Ii92MS9zdGF0dXMvc3lzdGVtL2xpdmVuZXNzIiwicG9ydCI6InNlcnZlciIsInNjaGVtZSI6IkhUVFAifSwiaW5pdGlhbERlbGF5U2Vjb25kcyI6MTUsInBlcmlvZFNlY29uZHMiOjE1LCJzdWNjZXNzVGhyZXNob2xkIjoxLCJ0aW1lb3V0U2Vjb25kcyI6NX0sIm5hbWUiOiJtYWluIiwicG9ydHMiOlt7ImNvbnRhaW5lclBvcnQiOjgwODAsIm5hbWUiOiJzZXJ2ZXIiLCJwcm90b2NvbCI6IlRDUCJ9LHsiY29udGFpbmVyUG9ydCI6MzMyMCwibmFtZSI6ImRpc3QtY2FjaGUiLCJwcm90b2NvbCI6IlRDUCJ9LHsiY29udGFpbmVyUG9ydCI6MzMyMiwibmFtZSI6Im1lbWJlcmxpc3QiLCJwcm90b2NvbCI6IlRDUCJ9LHsiY29udGFpbmVyUG9ydCI6MzMyMiwibmFtZSI6Im1lbWJlcmxpc3QtdWRwIiwicHJvdG9jb2wiOiJVRFAifSx7ImNvbnRhaW5lclBvcnQiOjg4ODgsIm5hbWUiOiJvdGVsLWRlYnVnIiwicHJvdG9jb2wiOiJUQ1AifSx7ImNvbnRhaW5lclBvcnQiOjEzMTMzLCJuYW1lIjoib3RlbC1oZWFsdGgiLCJwcm90b2NvbCI6IlRDUCJ9LHsiY29udGFpbmVyUG9ydCI6MTc3NywibmFtZSI6Im90ZWwtcHByb2YiLCJwcm90b2NvbCI6IlRDUCJ9LHsiY29udGFpbmVyUG9ydCI6NTU2NzksIm5hbWUiOiJvdGVsLXpwYWdlcyIsInByb3RvY29sIjoiVENQIn1dLCJyZWFkaW5lc3NQcm9iZSI6eyJmYWlsdXJlVGhyZXNob2xkIjo2LCJodHRwR2V0Ijp7InBhdGgiOiIvdjEvc3RhdHVzL3N5c3RlbS9yZWFkaW5lc3MiLCJwb3J0Ijoic2VydmVyIiwic2NoZW1lIjoiSFRUUCJ9LCJpbml0aWFsRGVsYXlTZWNvbmRzIjoxNSwicGVyaW9kU2Vjb25kcyI6MTUsInN1Y2Nlc3NUaHJlc2hvbGQiOjEsInRpbWVvdXRTZWNvbmRzIjo1fSwicmVzb3VyY2VzIjp7InJlcXVlc3RzIjp7ImNwdSI6IjUwbSIsIm1lbW9yeSI6IjI1Nk1pIn19LCJzZWN1cml0eUNvbnRleHQiOnsiYWxsb3dQcml2aWxlZ2VFc2NhbGF0aW9uIjpmYWxzZSwiY2FwYWJpbGl0aWVzIjp7ImRyb3AiOlsiQUxMIl19LCJyZWFkT25seVJvb3RGaWxlc3lzdGVtIjp0cnVlfSwidm9sdW1lTW91bnRzIjpbeyJtb3VudFBhdGgiOiIvZXRjL2FwZXJ0dXJlL2FwZXJ0dXJlLWFnZW50L2NvbmZpZyIsIm5hbWUiOiJjb25maWciLCJyZWFkT25seSI6dHJ1ZX0seyJtb3VudFBhdGgiOiIvdG1wIiwibmFtZSI6InRtcCJ9LHsibW91bnRQYXRoIjoiL3Zhci9sb2cvYXBlcnR1cmUiLCJuYW1lIjoibG9ncyJ9XX1dLCJlbmFibGVTZXJ2aWNlTGlua3MiOmZhbHNlLCJzZWN1cml0eUNvbnRleHQiOnsiZnNHcm91cCI6MTAwMCwiZnNHcm91cENoYW5nZVBvbGljeSI6Ik9uUm9vdE1pc21hdGNoIiwicnVuQXNHcm91cCI6MTAwMCwicnVuQXNOb25Sb290Ijp0cnVlLCJydW5Bc1VzZXIiOjEwMDAsInNlY2NvbXBQcm9maWxlIjp7InR5cGUiOiJSdW50aW1lRGVmYXVsdCJ9fSwic2VydmljZUFjY291bnROYW1lIjoiYXBlcnR1cmUtYWdlbnQiLCJ2b2x1bWVzIjpbeyJjb25maWdNYXAiOnsibmFtZSI6ImFwZXJ0dXJlLWFnZW50In0sIm5hbWUiOiJjb25maWcifSx7ImVtcHR5RGlyIjp7fSwibmFtZSI6InRtcCJ9LHsiZW1wdHlEaXIiOnt9LCJuYW1lIjoibG9ncyJ9XX19LCJ1cGRhdGVTdHJhdGVneSI6eyJyb2xsaW5nVXBkYXRlIjp7Im1heFVuYXZhaWxhYmxlIjoxfSwidHlwZSI6IlJvbGxpbmdVcGRhdGUifX19Cg==
      endpoints-port: NjQ0Mw==
      guest.json: eyJ2ZXJzaW9uIjoxLCJsaW5lYWdlIjoiNGU0MzdjNzUiLCJzdGFja3MiOlt7Im5hbWUiOiJzeXN0ZW0iLCJmaWxlIjoic3lzdGVtLnlhbWwiLCJyZXZpc2lvbiI6MX0seyJuYW1lIjoiYWRkb25zIiwiZmlsZSI6ImFkZG9ucy55YW1sIiwicmV2aXNpb24iOjF9LHsibmFtZSI6Im1hbmlmZXN0cy1mcm9tIiwiZmlsZSI6Im1hbmlmZXN0cy1mcm9tLnlhbWwiLCJyZXZpc2lvbiI6MX0seyJuYW1lIjoibWFuaWZlc3RzIiwiZmlsZSI6Im1hbmlmZXN0cy55YW1sIiwicmV2aXNpb24iOjF9XSwiYWRkb25zIjp7ImxhYmVsIjoibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9nZW5lcmF0aW9uIiwiZ2VuZXJhdGlvbiI6MSwia2luZHMiOlsiZGFlbW9uc2V0cyIsImRlcGxveW1lbnRzIiwic2VydmljZXMiLCJjb25maWdtYXBzIiwic2VjcmV0cyIsInJvbGViaW5kaW5ncyIsInJvbGVzIiwiY2x1c3RlcnJvbGViaW5kaW5ncyIsImNsdXN0ZXJyb2xlcyIsInNlcnZpY2VhY2NvdW50cyIsIm5hbWVzcGFjZXMiXSwib2JqZWN0cyI6WyJOYW1lc3BhY2UvZmxhdGNhci11cGRhdGUtYWdlbnQvIiwiU2VydmljZUFjY291bnQvZmxhdGNhci11cGRhdGUtYWdlbnQvZmxhdGNhci11cGRhdGUtYWdlbnQiLCJDbHVzdGVyUm9sZS9mdW5jdGlvbi1tYW5hZ2VkLWNsdXN0ZXI6ZmxhdGNhci11cGRhdGUtYWdlbnQvIiwiQ2x1c3RlclJvbGVCaW5kaW5nL2Z1bmN0aW9uLW1hbmFnZWQtY2x1c3RlcjpmbGF0Y2FyLXVwZGF0ZS1hZ2VudC8iLCJTZXJ2aWNlQWNjb3VudC9mbGF0Y2FyLXVwZGF0ZS1vcGVyYXRvci9mbGF0Y2FyLXVwZGF0ZS1hZ2VudCIsIkNsdXN0ZXJSb2xlL2Z1bmN0aW9uLW1hbmFnZWQtY2x1c3RlcjpmbGF0Y2FyLXVwZGF0ZS1vcGVyYXRvci8iLCJDbHVzdGVyUm9sZUJpbmRpbmcvZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyOmZsYXRjYXItdXBkYXRlLW9wZXJhdG9yLyIsIlJvbGUvZmxhdGNhci11cGRhdGUtb3BlcmF0b3IvZmxhdGNhci11cGRhdGUtYWdlbnQiLCJSb2xlQmluZGluZy9mbGF0Y2FyLXVwZGF0ZS1vcGVyYXRvci9mbGF0Y2FyLXVwZGF0ZS1hZ2VudCIsIkRhZW1vblNldC9mbGF0Y2FyLXVwZGF0ZS1hZ2VudC9mbGF0Y2FyLXVwZGF0ZS1hZ2VudCIsIkRlcGxveW1lbnQvZmxhdGNhci11cGRhdGUtb3BlcmF0b3IvZmxhdGNhci11cGRhdGUtYWdlbnQiLCJOYW1lc3BhY2UvYXBlcnR1cmUtYWdlbnQvIiwiU2VydmljZUFjY291bnQvYXBlcnR1cmUtYWdlbnQvYXBlcnR1cmUtYWdlbnQiLCJDbHVzdGVyUm9sZS9mdW5jdGlvbi1tYW5hZ2VkLWNsdXN0ZXI6YXBlcnR1cmUtYWdlbnQvIiwiQ2x1c3RlclJvbGVCaW5kaW5nL2Z1bmN0aW9uLW1hbmFnZWQtY2x1c3RlcjphcGVydHVyZS1hZ2VudC8iLCJDb25maWdNYXAvYXBlcnR1cmUtYWdlbnQvYXBlcnR1cmUtYWdlbnQiLCJTZXJ2aWNlL2FwZXJ0dXJlLWFnZW50L2FwZXJ0dXJlLWFnZW50IiwiRGFlbW9uU2V0L2FwZXJ0dXJlLWFnZW50L2FwZXJ0dXJlLWFnZW50Il19LCJwb29sTGFiZWwiOiJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL3Bvb2wiLCJwb29scyI6W3sibmFtZSI6ImRlZmF1bHQiLCJyZXBsaWNhcyI6Miwic3RhdGVmdWxTZXQiOiJkZW1vLWFnZW50LWRlZmF1bHQtNmE1Y2FlMWIifSx7Im5hbWUiOiJidXJzdCIsInJlcGxpY2FzIjoxfV0sImVuZHBvaW50c1BvcnQiOjY0NDN9
      manifests-from.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4K
      manifests.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwia2luZCI6Ik5hbWVzcGFjZSIsIm1ldGFkYXRhIjp7Im5hbWUiOiJhcHBzIn19Cg==
      pools: CmRlZmF1bHQgMiBkZW1vLWFnZW50LWRlZmF1bHQtNmE1Y2FlMWIKYnVyc3QgMSAK
      system.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwiZGF0YSI6eyJleHBpcmF0aW9uIjoiTWpBek1DMHdNeTB3TWxReE1qb3dNRG93TUZvPSIsInRva2VuLWlkIjoiWVd0cVlYQnoiLCJ0b2tlbi1zZWNyZXQiOiJjSHBqZG5Cd2VtRmtjMlZ3ZG5sMk5nPT0iLCJ1c2FnZS1ib290c3RyYXAtYXV0aGVudGljYXRpb24iOiJkSEoxWlE9PSJ9LCJraW5kIjoiU2VjcmV0IiwibWV0YWRhdGEiOnsibmFtZSI6ImJvb3RzdHJhcC10b2tlbi1ha2phcHMiLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9LCJ0eXBlIjoiYm9vdHN0cmFwLmt1YmVybmV0ZXMuaW8vdG9rZW4ifQotLS0KeyJhcGlWZXJzaW9uIjoidjEiLCJkYXRhIjp7ImV4cGlyYXRpb24iOiJNakF6TUMwd015MHdNMVF3TkRvd01Eb3dNRm89IiwidG9rZW4taWQiOiJNbmhzWVhNMiIsInRva2VuLXNlY3JldCI6ImNuWndlWEpwTkdKbWFtVXpiM1JtYUE9PSIsInVzYWdlLWJvb3RzdHJhcC1hdXRoZW50aWNhdGlvbiI6ImRISjFaUT09In0sImtpbmQiOiJTZWNyZXQiLCJtZXRhZGF0YSI6eyJuYW1lIjoiYm9vdHN0cmFwLXRva2VuLTJ4bGFzNiIsIm5hbWVzcGFjZSI6Imt1YmUtc3lzdGVtIn0sInR5cGUiOiJib290c3RyYXAua3ViZXJuZXRlcy5pby90b2tlbiJ9Ci0tLQp7ImFwaVZlcnNpb24iOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvL3YxIiwia2luZCI6IkNsdXN0ZXJSb2xlQmluZGluZyIsIm1ldGFkYXRhIjp7Im5hbWUiOiJtYW5hZ2VkLWNsdXN0ZXI6YWRtaW4ifSwicm9sZVJlZiI6eyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiQ2x1c3RlclJvbGUiLCJuYW1lIjoiY2x1c3Rlci1hZG1pbiJ9LCJzdWJqZWN0cyI6W3siYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6IlVzZXIiLCJuYW1lIjoibWFuYWdlZC1jbHVzdGVyOmFkbWluOjAifSx7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJVc2VyIiwibmFtZSI6Im1hbmFnZWQtY2x1c3RlcjphZG1pbjoxIn1dfQotLS0KeyJhcGlWZXJzaW9uIjoidjEiLCJkYXRhIjp7ImFwaVNlcnZlckhvc3QiOiJkZW1vLWFwaS50ZWFtLWEuc3ZjIiwiYXBpU2VydmVyUG9ydCI6IjY0NDMifSwia2luZCI6IkNvbmZpZ01hcCIsIm1ldGFkYXRhIjp7Im5hbWUiOiJjb250cm9sLXBsYW5lLWVuZHBvaW50IiwibmFtZXNwYWNlIjoia3ViZS1zeXN0ZW0ifX0KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwiZGF0YSI6eyJ0b2tlbi1pZCI6ImNEUndaMlYwIiwidG9rZW4tc2VjcmV0IjoiZUhwb1lYZGpaSFZpZFd4bWN6ZG5jQT09IiwidXNhZ2UtYm9vdHN0cmFwLWF1dGhlbnRpY2F0aW9uIjoiZEhKMVpRPT0ifSwia2luZCI6IlNlY3JldCIsIm1ldGFkYXRhIjp7Im5hbWUiOiJib290c3RyYXAtdG9rZW4tcDRwZ2V0IiwibmFtZXNwYWNlIjoia3ViZS1zeXN0ZW0ifSwidHlwZSI6ImJvb3RzdHJhcC5rdWJlcm5ldGVzLmlvL3Rva2VuIn0KLS0tCnsiYXBpVmVyc2lvbiI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8vdjEiLCJraW5kIjoiQ2x1c3RlclJvbGUiLCJtZXRhZGF0YSI6eyJsYWJlbHMiOnsiYXBwLmt1YmVybmV0ZXMuaW8vY29tcG9uZW50IjoicHJvbWV0aGV1cy1hZ2VudCIsImFwcC5rdWJlcm5ldGVzLmlvL2luc3RhbmNlIjoiZGVtbyIsImFwcC5rdWJlcm5ldGVzLmlvL21hbmFnZWQtYnkiOiJmdW5jdGlvbi1tYW5hZ2VkLWNsdXN0ZXIiLCJhcHAua3ViZXJuZXRlcy5pby9uYW1lIjoibWFuYWdlZC1jbHVzdGVyIiwibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9yb2xlIjoicHJvbWV0aGV1cy1hZ2VudCJ9LCJuYW1lIjoiZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyOnByb21ldGhldXMtYWdlbnQifSwicnVsZXMiOlt7Im5vblJlc291cmNlVVJMcyI6WyIvbWV0cmljcyJdLCJ2ZXJicyI6WyJnZXQiXX0seyJhcGlHcm91cHMiOlsiIl0sInJlc291cmNlcyI6WyJub2RlcyJdLCJ2ZXJicyI6WyJnZXQiLCJsaXN0Iiwid2F0Y2giXX0seyJhcGlHcm91cHMiOlsiIl0sInJlc291cmNlcyI6WyJub2Rlcy9tZXRyaWNzIl0sInZlcmJzIjpbImdldCJdfV19Ci0tLQp7ImFwaVZlcnNpb24iOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvL3YxIiwia2luZCI6IkNsdXN0ZXJSb2xlQmluZGluZyIsIm1ldGFkYXRhIjp7ImxhYmVscyI6eyJhcHAua3ViZXJuZXRlcy5pby9jb21wb25lbnQiOiJwcm9tZXRoZXVzLWFnZW50IiwiYXBwLmt1YmVybmV0ZXMuaW8vaW5zdGFuY2UiOiJkZW1vIiwiYXBwLmt1YmVybmV0ZXMuaW8vbWFuYWdlZC1ieSI6ImZ1bmN0aW9uLW1hbmFnZWQtY2x1c3RlciIsImFwcC5rdWJlcm5ldGVzLmlvL25hbWUiOiJtYW5hZ2VkLWNsdXN0ZXIiLCJtYW5hZ2VkY2x1c3Rlci5mbi5jcm9zc3BsYW5lLmlvL3JvbGUiOiJwcm9tZXRoZXVzLWFnZW50In0sIm5hbWUiOiJmdW5jdGlvbi1tYW5hZ2VkLWNsdXN0ZXI6cHJvbWV0aGV1cy1hZ2VudCJ9LCJyb2xlUmVmIjp7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJDbHVzdGVyUm9sZSIsIm5hbWUiOiJmdW5jdGlvbi1tYW5hZ2VkLWNsdXN0ZXI6cHJvbWV0aGV1cy1hZ2VudCJ9LCJzdWJqZWN0cyI6W3siYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6IlVzZXIiLCJuYW1lIjoiZnVuY3Rpb24tbWFuYWdlZC1jbHVzdGVyOnByb21ldGhldXMtYWdlbnQifV19Cg==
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
        managedcluster.fn.crossplane.io/renewals: "0"
        managedcluster.fn.crossplane.io/settings-hash: 11ed3b56
        managedcluster.fn.crossplane.io/template-hash: 38e89fc5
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
            linkerd.io/inject: disabled
            managedcluster.fn.crossplane.io/config-hash: 5fe4da43
            managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"demo-report-63f461db","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/k0s.yaml","sha256":"e37039364818f2a9"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/k0s/pki/ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/k0s/pki/ca.key","mode":416},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/k0s/pki/front-proxy-ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/front-proxy-ca.key","to":"/var/lib/k0s/pki/front-proxy-ca.key","mode":416},{"from":"/etc/managed-cluster/keys/sa.pub","to":"/var/lib/k0s/pki/sa.pub","mode":420},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/k0s/pki/sa.key","mode":416}],"config":{"from":"/etc/managed-cluster/config/k0s.yaml","to":"/var/lib/k0s/k0s.yaml","service":{"host":"demo-api.team-a.svc","replace":"spec.konnectivity.externalAddress","append":"spec.api.sans"}},"guards":[{"dir":"/var/lib/k0s/manifests/helm","files":1},{"dir":"/var/lib/k0s/manifests/autopilot","files":3},{"dir":"/var/lib/k0s/manifests/kuberouter","files":1},{"dir":"/var/lib/k0s/manifests/coredns","files":1},{"dir":"/var/lib/k0s/manifests/kubeproxy","files":1},{"dir":"/var/lib/k0s/manifests/metricserver","files":1}]},"server":{"kubeconfig":"/var/lib/k0s/pki/admin.conf","probePort":10280,"components":[{"name":"kube-controller-manager","url":"https://127.0.0.1:10257/healthz"},{"name":"kube-scheduler","url":"https://127.0.0.1:10259/healthz"}],"etcdEndpoints":["https://demo-etcd-client-2806ea6d.team-a.svc:2379"],"etcdTLS":true,"awaitEtcd":true}}'
          labels:
            app.kubernetes.io/component: control-plane
            app.kubernetes.io/instance: demo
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
            command:
            - /managed-cluster/helper
            - run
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
              failureThreshold: 10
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
              failureThreshold: 2
              httpGet:
                path: /readyz
                port: probe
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
              failureThreshold: 900
              httpGet:
                path: /readyz
                port: probe
              periodSeconds: 1
              timeoutSeconds: 10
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
            - mountPath: /etc/managed-cluster/etcd
              name: etcd
              readOnly: true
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
            image: example.com/function:v1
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
            - mountPath: /etc/managed-cluster/etcd
              name: etcd
              readOnly: true
            - mountPath: /etc/managed-cluster/bundle
              name: bundle
              readOnly: true
            - mountPath: /etc/managed-cluster/host
              name: helper-token
              readOnly: true
          enableServiceLinks: false
          initContainers:
          - command:
            - /helper
            - prepare
            image: example.com/function:v1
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
          schedulerName: default-scheduler
          securityContext:
            runAsGroup: 0
            runAsUser: 0
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: demo-helper-f1c6cb6f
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
      clusterIP: 10.96.0.36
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
        managedcluster.fn.crossplane.io/settings-hash: e50f0409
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
        managedcluster.fn.crossplane.io/defaults: spec.addons.cortex=74234e98
        managedcluster.fn.crossplane.io/size: 10Gi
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
      clusterIP: 10.96.0.42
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
        managedcluster.fn.crossplane.io/settings-hash: a4041b5d
        managedcluster.fn.crossplane.io/template-hash: 423f0f22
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
          annotations:
            linkerd.io/inject: disabled
            managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"demo-report-63f461db","prepare":{"install":true},"etcd":{"volume":"/var/lib/etcd","peerDomain":"demo-etcd-702be3f0.team-a.svc","clientURL":"https://demo-etcd-client-2806ea6d.team-a.svc:2379"}}'
          labels:
            app.kubernetes.io/component: etcd
            app.kubernetes.io/instance: demo
            app.kubernetes.io/managed-by: function-managed-cluster
            app.kubernetes.io/name: managed-cluster
            istio.io/dataplane-mode: none
            managedcluster.fn.crossplane.io/role: etcd
            sidecar.istio.io/inject: "false"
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
            - /managed-cluster/helper
            - etcd
            - --
            env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.name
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
            - mountPath: /etc/managed-cluster/etcd
              name: tls
              readOnly: true
            - mountPath: /etc/managed-cluster/state
              name: state
              readOnly: true
            - mountPath: /etc/managed-cluster/orders
              name: helper-orders
              readOnly: true
            - mountPath: /managed-cluster
              name: helper
          - command:
            - /helper
            - watch-etcd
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
            image: example.com/function:v1
            name: watch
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
            - mountPath: /etc/managed-cluster/etcd
              name: tls
              readOnly: true
            - mountPath: /var/lib/etcd
              name: data
              readOnly: true
            - mountPath: /etc/managed-cluster/host
              name: helper-token
              readOnly: true
          enableServiceLinks: false
          initContainers:
          - command:
            - /helper
            - prepare
            image: example.com/function:v1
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
          schedulerName: default-scheduler
          securityContext:
            fsGroup: 1001
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 1001
            runAsNonRoot: true
            runAsUser: 1001
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: demo-helper-f1c6cb6f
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
        managedcluster.fn.crossplane.io/size: 4Gi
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
        managedcluster.fn.crossplane.io/size: 4Gi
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
        managedcluster.fn.crossplane.io/size: 4Gi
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
              managedcluster.fn.crossplane.io/settings-hash: 1b14fd58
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
              managedcluster.fn.crossplane.io/settings-hash: 1b14fd58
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
  helper-role:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      annotations:
        crossplane.io/composition-resource-name: helper-role
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: helper
      name: demo-helper-f1c6cb6f
      namespace: team-a
    rules:
    - apiGroups:
      - ""
      resourceNames:
      - demo-report-63f461db
      resources:
      - configmaps
      verbs:
      - get
      - patch
  helper-rolebinding:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      annotations:
        crossplane.io/composition-resource-name: helper-rolebinding
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: helper
      name: demo-helper-f1c6cb6f
      namespace: team-a
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: demo-helper-f1c6cb6f
    subjects:
    - kind: ServiceAccount
      name: demo-helper-f1c6cb6f
      namespace: team-a
  helper-serviceaccount:
    apiVersion: v1
    automountServiceAccountToken: false
    kind: ServiceAccount
    metadata:
      annotations:
        crossplane.io/composition-resource-name: helper-serviceaccount
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: helper
      name: demo-helper-f1c6cb6f
      namespace: team-a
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
        managedcluster.fn.crossplane.io/settings-hash: 529e5cea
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
  report-configmap:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      annotations:
        crossplane.io/composition-resource-name: report-configmap
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: report
      name: demo-report-63f461db
      namespace: team-a
  state-configmap:
    apiVersion: v1
    data:
      address: demo-api.team-a.svc
      addressFrom: ClusterIP
      apiPort: "6443"
      bundleRevision: "1"
      clusterDomain: cluster.local
      clusterIP: 10.96.0.18
      datastore: Etcd
      datastoreFrom: defaults
      distribution: k0s
      etcdJoined: "3"
      etcdMembers: "3"
      fixedConfig: '{}'
      guestGeneration: "1"
      guestObjects: b3cb71f2
      konnectivityPort: "8132"
      lineage: 4e437c75
      networkFor: agents
      podCIDR: 10.52.0.0/16
      serversReady: "3"
      serviceCIDR: 10.53.0.0/16
      startedVersion: v1.34.3+k0s.0
      tolerated: "1"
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
