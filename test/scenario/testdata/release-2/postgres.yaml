# What commit fb02d39 composed for this spec, without the keys. Never regenerate it.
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
      clusterIP: 10.96.0.22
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
      guest.json: eyJ2ZXJzaW9uIjoxLCJsaW5lYWdlIjoiNGU0MzdjNzUiLCJzdGFja3MiOlt7Im5hbWUiOiJzeXN0ZW0iLCJmaWxlIjoic3lzdGVtLnlhbWwiLCJyZXZpc2lvbiI6MX0seyJuYW1lIjoiYWRkb25zIiwiZmlsZSI6ImFkZG9ucy55YW1sIiwicmV2aXNpb24iOjF9LHsibmFtZSI6Im1hbmlmZXN0cy1mcm9tIiwiZmlsZSI6Im1hbmlmZXN0cy1mcm9tLnlhbWwiLCJyZXZpc2lvbiI6MX0seyJuYW1lIjoibWFuaWZlc3RzIiwiZmlsZSI6Im1hbmlmZXN0cy55YW1sIiwicmV2aXNpb24iOjF9XSwicG9vbExhYmVsIjoibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9wb29sIiwiZW5kcG9pbnRzUG9ydCI6NjQ0M30=
      manifests-from.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4K
      manifests.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4K
      system.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4KLS0tCnsiYXBpVmVyc2lvbiI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8vdjEiLCJraW5kIjoiQ2x1c3RlclJvbGVCaW5kaW5nIiwibWV0YWRhdGEiOnsibmFtZSI6Im1hbmFnZWQtY2x1c3RlcjphZG1pbiJ9LCJyb2xlUmVmIjp7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJDbHVzdGVyUm9sZSIsIm5hbWUiOiJjbHVzdGVyLWFkbWluIn0sInN1YmplY3RzIjpbeyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiVXNlciIsIm5hbWUiOiJtYW5hZ2VkLWNsdXN0ZXI6YWRtaW46MCJ9LHsiYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6IlVzZXIiLCJuYW1lIjoibWFuYWdlZC1jbHVzdGVyOmFkbWluOjEifV19Ci0tLQp7ImFwaVZlcnNpb24iOiJ2MSIsImRhdGEiOnsiYXBpU2VydmVySG9zdCI6ImRlbW8tYXBpLnRlYW0tYS5zdmMiLCJhcGlTZXJ2ZXJQb3J0IjoiNjQ0MyJ9LCJraW5kIjoiQ29uZmlnTWFwIiwibWV0YWRhdGEiOnsibmFtZSI6ImNvbnRyb2wtcGxhbmUtZW5kcG9pbnQiLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9fQo=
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
        managedcluster.fn.crossplane.io/renewals: "0"
        managedcluster.fn.crossplane.io/settings-hash: b31545d1
        managedcluster.fn.crossplane.io/template-hash: 1c38b466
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
            linkerd.io/inject: disabled
            managedcluster.fn.crossplane.io/config-hash: ea0cce25
            managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"demo-report-63f461db","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/k0s.yaml","sha256":"8c47ce736bb1edef"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/k0s/pki/ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/k0s/pki/ca.key","mode":416},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/k0s/pki/front-proxy-ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/front-proxy-ca.key","to":"/var/lib/k0s/pki/front-proxy-ca.key","mode":416},{"from":"/etc/managed-cluster/keys/sa.pub","to":"/var/lib/k0s/pki/sa.pub","mode":420},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/k0s/pki/sa.key","mode":416}],"config":{"from":"/etc/managed-cluster/config/k0s.yaml","to":"/var/lib/k0s/k0s.yaml","secrets":[{"placeholder":"placeholder://replaced-when-the-pod-starts","env":"DATA_SOURCE"}],"service":{"host":"demo-api.team-a.svc","replace":"spec.konnectivity.externalAddress","append":"spec.api.sans"}},"guards":[{"dir":"/var/lib/k0s/manifests/helm","files":1},{"dir":"/var/lib/k0s/manifests/autopilot","files":3},{"dir":"/var/lib/k0s/manifests/kuberouter","files":1},{"dir":"/var/lib/k0s/manifests/coredns","files":1},{"dir":"/var/lib/k0s/manifests/kubeproxy","files":1},{"dir":"/var/lib/k0s/manifests/metricserver","files":1}]},"server":{"kubeconfig":"/var/lib/k0s/pki/admin.conf","probePort":10280,"components":[{"name":"kube-controller-manager","url":"https://127.0.0.1:10257/healthz"},{"name":"kube-scheduler","url":"https://127.0.0.1:10259/healthz"}]}}'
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
          - command:
            - /helper
            - watch-server
            env:
            - name: DATA_SOURCE
              valueFrom:
                secretKeyRef:
                  key: dataSource
                  name: demo-data-source-503f8401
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
            env:
            - name: DATA_SOURCE
              valueFrom:
                secretKeyRef:
                  key: dataSource
                  name: demo-data-source-503f8401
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
      clusterIP: 10.96.0.22
      dataSourcePlace: c44523f8
      datastore: SQL
      datastoreFrom: spec
      datastoreSource: '{"kine":{"dataSourceSecretRef":{"name":"db","key":"url"}}}'
      distribution: k0s
      fixedConfig: '{}'
      konnectivityPort: "8132"
      lineage: 4e437c75
      networkFor: agents
      podCIDR: 10.52.0.0/16
      serversReady: "1"
      serviceCIDR: 10.53.0.0/16
      startedVersion: v1.34.3+k0s.0
      tolerated: "1"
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
