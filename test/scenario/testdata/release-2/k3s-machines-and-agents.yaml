# What commit fb02d39 composed for this spec, without the keys. Never regenerate it.
resources:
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
        managedcluster.fn.crossplane.io/renewals: "0"
        managedcluster.fn.crossplane.io/settings-hash: d205e7a3
        managedcluster.fn.crossplane.io/template-hash: f9849ae6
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
      replicas: 1
      selector:
        matchLabels:
          app.kubernetes.io/instance: demo
          managedcluster.fn.crossplane.io/role: agent-default
      serviceName: demo-agent-default-6a5cae1b
      template:
        metadata:
          annotations:
            linkerd.io/inject: disabled
            managedcluster.fn.crossplane.io/orders: '{"version":1,"prepare":{"install":true},"agent":{"files":[{"from":"/etc/managed-cluster/agent/node-password","to":"/etc/rancher/node/password","mode":384}],"command":["/bin/k3s","agent"],"kubeletFlag":"--kubelet-arg","kubeletCgroup":"k3s"}}'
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
            - --server=https://demo-api.team-a.svc:6443
            - --token-file=/etc/managed-cluster/agent/token
            - --resolv-conf=/etc/resolv.conf
            - --kubelet-arg=healthz-bind-address=127.0.0.1
            - --node-label=managedcluster.fn.crossplane.io/pool=default
            command:
            - /managed-cluster/helper
            - agent
            - --
            image: docker.io/rancher/k3s:v1.34.3-k3s1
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
            - mountPath: /var/lib/rancher/k3s
              name: data
            - mountPath: /var/lib/kubelet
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
      updateStrategy:
        rollingUpdate:
          partition: 0
        type: RollingUpdate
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
      clusterIP: 10.96.0.15
      ports:
      - name: api
        nodePort: 31016
        port: 6443
        protocol: TCP
        targetPort: api
      selector:
        app.kubernetes.io/instance: demo
        managedcluster.fn.crossplane.io/role: control-plane
      type: LoadBalancer
  bundle-secret:
    apiVersion: v1
    data:
      addons.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4K
      guest.json: eyJ2ZXJzaW9uIjoxLCJsaW5lYWdlIjoiNGU0MzdjNzUiLCJzdGFja3MiOlt7Im5hbWUiOiJzeXN0ZW0iLCJmaWxlIjoic3lzdGVtLnlhbWwiLCJyZXZpc2lvbiI6Mn0seyJuYW1lIjoiYWRkb25zIiwiZmlsZSI6ImFkZG9ucy55YW1sIiwicmV2aXNpb24iOjF9LHsibmFtZSI6Im1hbmlmZXN0cy1mcm9tIiwiZmlsZSI6Im1hbmlmZXN0cy1mcm9tLnlhbWwiLCJyZXZpc2lvbiI6MX0seyJuYW1lIjoibWFuaWZlc3RzIiwiZmlsZSI6Im1hbmlmZXN0cy55YW1sIiwicmV2aXNpb24iOjF9XSwicG9vbExhYmVsIjoibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9wb29sIiwicG9vbHMiOlt7Im5hbWUiOiJkZWZhdWx0IiwicmVwbGljYXMiOjEsInN0YXRlZnVsU2V0IjoiZGVtby1hZ2VudC1kZWZhdWx0LTZhNWNhZTFiIn1dfQ==
      manifests-from.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4K
      manifests.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4K
      pools: CmRlZmF1bHQgMSBkZW1vLWFnZW50LWRlZmF1bHQtNmE1Y2FlMWIK
      system.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwiZGF0YSI6eyJhdXRoLWV4dHJhLWdyb3VwcyI6ImMzbHpkR1Z0T21KdmIzUnpkSEpoY0hCbGNuTTZhek56T21SbFptRjFiSFF0Ym05a1pTMTBiMnRsYmc9PSIsImV4cGlyYXRpb24iOiJNakF6TUMwd015MHdNbFF4TWpvd01Eb3dNRm89IiwidG9rZW4taWQiOiJZbkJ6YW1sayIsInRva2VuLXNlY3JldCI6ImFXUjJNbXAxZVhZeWRHeHFjSEJtTnc9PSIsInVzYWdlLWJvb3RzdHJhcC1hdXRoZW50aWNhdGlvbiI6ImRISjFaUT09In0sImtpbmQiOiJTZWNyZXQiLCJtZXRhZGF0YSI6eyJuYW1lIjoiYm9vdHN0cmFwLXRva2VuLWJwc2ppZCIsIm5hbWVzcGFjZSI6Imt1YmUtc3lzdGVtIn0sInR5cGUiOiJib290c3RyYXAua3ViZXJuZXRlcy5pby90b2tlbiJ9Ci0tLQp7ImFwaVZlcnNpb24iOiJ2MSIsImRhdGEiOnsiYXV0aC1leHRyYS1ncm91cHMiOiJjM2x6ZEdWdE9tSnZiM1J6ZEhKaGNIQmxjbk02YXpOek9tUmxabUYxYkhRdGJtOWtaUzEwYjJ0bGJnPT0iLCJleHBpcmF0aW9uIjoiTWpBek1DMHdNeTB3TTFRd05Eb3dNRG93TUZvPSIsInRva2VuLWlkIjoiY1dodWFHRngiLCJ0b2tlbi1zZWNyZXQiOiJiM2hrWTJkbWVHdHpOWFkyZERkblpRPT0iLCJ1c2FnZS1ib290c3RyYXAtYXV0aGVudGljYXRpb24iOiJkSEoxWlE9PSJ9LCJraW5kIjoiU2VjcmV0IiwibWV0YWRhdGEiOnsibmFtZSI6ImJvb3RzdHJhcC10b2tlbi1xaG5oYXEiLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9LCJ0eXBlIjoiYm9vdHN0cmFwLmt1YmVybmV0ZXMuaW8vdG9rZW4ifQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJDbHVzdGVyUm9sZUJpbmRpbmciLCJtZXRhZGF0YSI6eyJuYW1lIjoibWFuYWdlZC1jbHVzdGVyOmFkbWluIn0sInJvbGVSZWYiOnsiYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6IkNsdXN0ZXJSb2xlIiwibmFtZSI6ImNsdXN0ZXItYWRtaW4ifSwic3ViamVjdHMiOlt7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJVc2VyIiwibmFtZSI6Im1hbmFnZWQtY2x1c3RlcjphZG1pbjowIn0seyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiVXNlciIsIm5hbWUiOiJtYW5hZ2VkLWNsdXN0ZXI6YWRtaW46MSJ9XX0KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwiZGF0YSI6eyJhcGlTZXJ2ZXJIb3N0IjoiMjAzLjAuMTEzLjciLCJhcGlTZXJ2ZXJQb3J0IjoiNjQ0MyJ9LCJraW5kIjoiQ29uZmlnTWFwIiwibWV0YWRhdGEiOnsibmFtZSI6ImNvbnRyb2wtcGxhbmUtZW5kcG9pbnQiLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9fQo=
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
        disable-cloud-controller: true
        egress-selector-mode: cluster
        https-listen-port: 6443
        service-cidr: 10.53.0.0/16
        tls-san:
          - 203.0.113.7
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
        managedcluster.fn.crossplane.io/renewals: "0"
        managedcluster.fn.crossplane.io/settings-hash: 0175e740
        managedcluster.fn.crossplane.io/template-hash: 72a9811e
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
            linkerd.io/inject: disabled
            managedcluster.fn.crossplane.io/config-hash: eb1066ff
            managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"demo-report-63f461db","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/config.yaml","sha256":"7d80de61ff737006"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/rancher/k3s/server/tls/server-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/client-ca.crt","to":"/var/lib/rancher/k3s/server/tls/client-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/rancher/k3s/server/tls/request-header-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/rancher/k3s/server/tls/server-ca.key","mode":384},{"from":"/etc/managed-cluster/keys/client-ca.key","to":"/var/lib/rancher/k3s/server/tls/client-ca.key","mode":384},{"from":"/etc/managed-cluster/keys/front-proxy-ca.key","to":"/var/lib/rancher/k3s/server/tls/request-header-ca.key","mode":384},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/rancher/k3s/server/tls/service.key","mode":384},{"from":"/etc/managed-cluster/keys/server-token","to":"/etc/rancher/node/password","mode":384,"digest":true}],"sqlite":{"volume":"/sqlite","mountPoint":"/var/lib/rancher/k3s/server/db"}},"server":{"kubeconfig":"/var/lib/rancher/k3s/server/cred/admin.kubeconfig","probePort":10280}}'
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
            - server
            - --config
            - /etc/managed-cluster/config/config.yaml
            command:
            - /managed-cluster/helper
            - run
            - --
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
            - mountPath: /etc/managed-cluster/orders
              name: helper-orders
              readOnly: true
            - mountPath: /managed-cluster
              name: helper
            - mountPath: /var/lib/rancher/k3s/server/db
              name: data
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
          - emptyDir: {}
            name: etc-rancher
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
            crossplane.io/composition-resource-name: control-plane.data-unadopted
          name: data
        spec:
          accessModes:
          - ReadWriteOnce
          resources:
            requests:
              storage: 4Gi
  control-plane.data-0-persistentvolumeclaim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      annotations:
        crossplane.io/composition-resource-name: control-plane.data-0-persistentvolumeclaim
        managedcluster.fn.crossplane.io/size: 4Gi
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: demo
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: control-plane.data-0
      name: data-demo-control-plane-a77e5234-0
      namespace: team-a
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 4Gi
      storageClassName: standard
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
    data:
      demo-control-plane-a77e5234-0: '{"version":1,"podUID":"demo-control-plane-a77e5234-0","stacks":[{"name":"system","revision":2},{"name":"addons","revision":1},{"name":"manifests-from","revision":1},{"name":"manifests","revision":1}],"nodes":{"total":1,"ready":1,"readyByPool":{"default":1}}}'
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
      address: 203.0.113.7
      addressFrom: LoadBalancer
      apiPort: "6443"
      bundleRevision: "2"
      caFingerprint: 09e6d19722b2b407544b503e217b1829dc470f654c550b769aa9f526eec18428
      clusterDomain: cluster.local
      clusterIP: 10.96.0.15
      datastore: SQLite
      datastoreFrom: spec
      distribution: k3s
      fixedConfig: '{"disable-cloud-controller":true}'
      keysDigest: f18e4e218158b6275fd77836d6fc89fb
      konnectivityPort: "8132"
      lineage: 4e437c75
      networkFor: agents
      podCIDR: 10.52.0.0/16
      serversReady: "1"
      serviceCIDR: 10.53.0.0/16
      startedVersion: v1.34.3+k3s1
      tolerated: "1"
      version: v1.34.3+k3s1
      volume.agent-default: ephemeral
      volume.control-plane: 'claim:'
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
  agents:
  - name: default
    replicas: 1
  datastore:
    kine: {}
  distribution: k3s
  endpoint:
    type: LoadBalancer
  join: {}
  version: 1.34.3
