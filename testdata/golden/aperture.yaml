---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: flow-control
  namespace: team-a
status:
  acceptedDigest: d04b57f55fd2375b681c5e9b00a5fc99af7d28f5c86263d2592c455eb5911d49
  activity: Creating
  conditions:
  - reason: Available
    status: "True"
    type: SpecAccepted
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
  - message: the control plane is not up
    reason: Starting
    status: "False"
    type: AddonsReady
  - message: the control plane has yet to apply the cluster's tokens and system objects
    reason: Starting
    status: "False"
    type: ManifestsApplied
  - message: 'Unready resources: aperture-agent-clusterrole-object, aperture-agent-clusterrolebinding-object,
      aperture-agent-configmap-object, and 6 more'
    reason: Creating
    status: "False"
    type: Ready
  endpoint: https://flow-control-api.team-a.svc:6443
  joinSecretName: flow-control-join
  kubeconfigSecretName: flow-control-kubeconfig
  recorded:
    address: flow-control-api.team-a.svc
    addressFrom: ClusterIP
    apiPort: "6443"
    bundleRevision: "1"
    clusterDomain: cluster.local
    continuousByDefault: "true"
    datastore: Etcd
    datastoreFrom: defaults
    distribution: k0s
    etcdMembers: "1"
    fixedConfig: '{}'
    guestGeneration: "1"
    guestObjects: 26fcc295
    joinTokenLifetime: 24h0m0s
    konnectivityPort: "8132"
    lineage: 9989b09a
    networkFor: agents
    networkOverlay: UDP
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    settingsInForce: c59c652b
    tolerated: "4"
    volume.etcd: 'claim:'
    wantedVersion: v1.34.3+k0s.0
  rolloutPending: false
---
apiVersion: v1
data:
  spec.json.gz: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: accepted-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: accepted
  name: flow-control-accepted-66bf115f
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: aperture-agent-clusterrole-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: aperture-agent
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: aperture-agent-clusterrole
  name: flow-control-aperture-agent-clusterrole-291ebabe
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  forProvider:
    manifest:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        annotations:
          example.com/owner: team-a@example.com
        labels:
          app.kubernetes.io/component: aperture-agent
          app.kubernetes.io/instance: flow-control
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          example.com/team: a
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: aperture-agent
        name: function-managed-cluster:aperture-agent
      rules:
      - apiGroups:
        - ""
        resources:
        - componentstatuses
        - endpoints
        - events
        - namespaces
        - nodes
        - pods
        - services
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - ""
        resources:
        - nodes/metrics
        - nodes/spec
        - nodes/stats
        verbs:
        - get
      - nonResourceURLs:
        - /healthz
        - /metrics
        - /version
        verbs:
        - get
      - apiGroups:
        - ""
        resources:
        - replicationcontrollers
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - apps
        resources:
        - deployments
        - replicasets
        - statefulsets
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - '*'
        resources:
        - '*/scale'
        verbs:
        - get
        - update
        - patch
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: flow-control-guest-96c2886c-6d535856
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: aperture-agent-clusterrolebinding-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: aperture-agent
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: aperture-agent-clusterrolebinding
  name: flow-control-aperture-agent-clusterrolebi-fc4b4dab
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  forProvider:
    manifest:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        annotations:
          example.com/owner: team-a@example.com
        labels:
          app.kubernetes.io/component: aperture-agent
          app.kubernetes.io/instance: flow-control
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          example.com/team: a
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: aperture-agent
        name: function-managed-cluster:aperture-agent
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: function-managed-cluster:aperture-agent
      subjects:
      - kind: ServiceAccount
        name: aperture-agent
        namespace: flow-control
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: flow-control-guest-96c2886c-6d535856
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: aperture-agent-configmap-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: aperture-agent
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: aperture-agent-configmap
  name: flow-control-aperture-agent-configmap-00bee4f5
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  forProvider:
    manifest:
      apiVersion: v1
      data:
        aperture-agent.yaml: |
          agent_functions:
            client:
              grpc:
                tls:
                  ca_file: /etc/aperture/aperture-agent/certs/controller-ca.pem
            endpoints:
              - aperture-controller.aperture-controller.svc:8080
          agent_info:
            agent_group: edge
          auto_scale:
            kubernetes:
              enabled: true
          dist_cache:
            bind_addr: :4320
            memberlist_bind_addr: :4322
          etcd:
            endpoints:
              - http://controller-etcd.aperture-controller.svc:2379
          fluxninja:
            installation_mode: KUBERNETES_DAEMONSET
          log:
            writers:
              - file: stderr
          otel:
            ports:
              debug_port: 8889
              health_check_port: 13134
              pprof_port: 1778
              zpages_port: 55680
          prometheus:
            address: http://controller-prometheus-server.aperture-controller.svc:80
          sentry:
            disabled: true
          server:
            listener:
              addr: :8443
            tls:
              cert_file: /etc/aperture/tls/tls.crt
              enabled: true
              key_file: /etc/aperture/tls/tls.key
      kind: ConfigMap
      metadata:
        annotations:
          example.com/owner: team-a@example.com
        labels:
          app.kubernetes.io/component: aperture-agent
          app.kubernetes.io/instance: flow-control
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          example.com/team: a
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: aperture-agent
        name: aperture-agent
        namespace: flow-control
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: flow-control-guest-96c2886c-6d535856
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: aperture-agent-daemonset-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: aperture-agent
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: aperture-agent-daemonset
  name: flow-control-aperture-agent-daemonset-a72e4a2e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  forProvider:
    manifest:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata:
        annotations:
          example.com/owner: team-a@example.com
          managedcluster.fn.crossplane.io/settings-hash: 76e3795c
          managedcluster.fn.crossplane.io/template-hash: 6e1e9d0c
        labels:
          app.kubernetes.io/component: aperture-agent
          app.kubernetes.io/instance: flow-control
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          example.com/team: a
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: aperture-agent
        name: aperture-agent
        namespace: flow-control
      spec:
        selector:
          matchLabels:
            app.kubernetes.io/instance: flow-control
            managedcluster.fn.crossplane.io/role: aperture-agent
        template:
          metadata:
            annotations:
              managedcluster.fn.crossplane.io/config-hash: 48115a6f
              prometheus.io/scrape: "true"
            labels:
              app.kubernetes.io/component: aperture-agent
              app.kubernetes.io/instance: flow-control
              app.kubernetes.io/managed-by: function-managed-cluster
              app.kubernetes.io/name: managed-cluster
              example.com/team: a
              example.com/tier: edge
              managedcluster.fn.crossplane.io/role: aperture-agent
          spec:
            affinity:
              nodeAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                  nodeSelectorTerms:
                  - matchExpressions:
                    - key: example.com/batch
                      operator: DoesNotExist
            containers:
            - args:
              - --config_path=/etc/aperture/aperture-agent/config
              command:
              - /aperture-agent
              env:
              - name: APERTURE_AGENT_ETCD_PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: aperture-etcd
              - name: NODE_NAME
                valueFrom:
                  fieldRef:
                    apiVersion: v1
                    fieldPath: spec.nodeName
              - name: APERTURE_AGENT_SERVICE_DISCOVERY_KUBERNETES_NODE_NAME
                valueFrom:
                  fieldRef:
                    apiVersion: v1
                    fieldPath: spec.nodeName
              - name: APERTURE_AGENT_SERVICE_DISCOVERY_KUBERNETES_ENABLED
                value: "true"
              - name: APERTURE_AGENT_AGENT_INFO_AGENT_GROUP
                value: edge
              envFrom:
              - configMapRef:
                  name: aperture-settings
                  optional: true
              - secretRef:
                  name: aperture-credentials
                  optional: true
              image: docker.io/fluxninja/aperture-agent:2.34.0
              imagePullPolicy: Always
              lifecycle:
                preStop:
                  exec:
                    command:
                    - sleep
                    - "5"
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /v1/status/system/liveness
                  port: server
                  scheme: HTTPS
                initialDelaySeconds: 30
                periodSeconds: 15
                successThreshold: 1
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 8443
                name: server
                protocol: TCP
              - containerPort: 4320
                name: dist-cache
                protocol: TCP
              - containerPort: 4322
                name: memberlist
                protocol: TCP
              - containerPort: 4322
                name: memberlist-udp
                protocol: UDP
              - containerPort: 8889
                name: otel-debug
                protocol: TCP
              - containerPort: 13134
                name: otel-health
                protocol: TCP
              - containerPort: 1778
                name: otel-pprof
                protocol: TCP
              - containerPort: 55680
                name: otel-zpages
                protocol: TCP
              readinessProbe:
                failureThreshold: 6
                initialDelaySeconds: 15
                periodSeconds: 15
                successThreshold: 1
                tcpSocket:
                  port: server
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 1Gi
                requests:
                  cpu: 250m
                  memory: 256Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
                runAsGroup: 2000
                runAsUser: 2000
              volumeMounts:
              - mountPath: /etc/aperture/tls
                name: tls
                readOnly: true
              - mountPath: /etc/aperture/aperture-agent/certs
                name: controller-ca
                readOnly: true
              - mountPath: /etc/aperture/aperture-agent/config
                name: config
                readOnly: true
              - mountPath: /tmp
                name: tmp
              - mountPath: /var/log/aperture
                name: logs
            - image: docker.io/fluent/fluent-bit:4.0
              name: log-shipper
              volumeMounts:
              - mountPath: /var/log/aperture
                name: logs
                readOnly: true
            enableServiceLinks: false
            imagePullSecrets:
            - name: registry
            initContainers:
            - command:
              - sh
              - -c
              - until nc -z controller-etcd.aperture-controller.svc 2379; do sleep
                2; done
              image: docker.io/library/busybox:1.37
              name: wait-for-etcd
            nodeSelector:
              kubernetes.io/os: linux
            securityContext:
              fsGroup: 2000
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 1000
              runAsNonRoot: true
              runAsUser: 1000
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: aperture-agent
            terminationGracePeriodSeconds: 60
            tolerations:
            - effect: NoSchedule
              key: example.com/edge
              operator: Exists
            volumes:
            - name: tls
              secret:
                secretName: aperture-agent-tls
            - configMap:
                name: aperture-controller-ca
              name: controller-ca
            - configMap:
                name: aperture-agent
              name: config
            - emptyDir: {}
              name: tmp
            - emptyDir: {}
              name: logs
        updateStrategy:
          rollingUpdate:
            maxUnavailable: 1
          type: RollingUpdate
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: flow-control-guest-96c2886c-6d535856
  readiness:
    celQuery: has(object.status) && has(object.status.observedGeneration) && object.status.observedGeneration
      >= object.metadata.generation && has(object.status.updatedNumberScheduled) &&
      object.status.updatedNumberScheduled == object.status.desiredNumberScheduled
      && object.status.numberReady == object.status.desiredNumberScheduled
    policy: DeriveFromCelQuery
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: aperture-agent-namespace-object
    managedcluster.fn.crossplane.io/guest: down
  labels:
    app.kubernetes.io/component: aperture-agent
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: aperture-agent-namespace
  name: flow-control-aperture-agent-namespace-a8f9b9f9
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Namespace
      metadata:
        labels:
          app.kubernetes.io/component: aperture-agent
          app.kubernetes.io/instance: flow-control
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          managedcluster.fn.crossplane.io/role: aperture-agent
        name: flow-control
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: flow-control-guest-96c2886c-6d535856
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: aperture-agent-service-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: aperture-agent
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: aperture-agent-service
  name: flow-control-aperture-agent-service-0cbb4845
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: Service
      metadata:
        annotations:
          example.com/owner: team-a@example.com
        labels:
          app.kubernetes.io/component: aperture-agent
          app.kubernetes.io/instance: flow-control
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          example.com/team: a
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: aperture-agent
        name: aperture-agent
        namespace: flow-control
      spec:
        internalTrafficPolicy: Local
        ports:
        - name: server
          port: 8443
          protocol: TCP
          targetPort: server
        - name: dist-cache
          port: 4320
          protocol: TCP
          targetPort: dist-cache
        - name: memberlist
          port: 4322
          protocol: TCP
          targetPort: memberlist
        - name: memberlist-udp
          port: 4322
          protocol: UDP
          targetPort: memberlist-udp
        selector:
          app.kubernetes.io/instance: flow-control
          managedcluster.fn.crossplane.io/role: aperture-agent
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: flow-control-guest-96c2886c-6d535856
  readiness:
    policy: SuccessfulCreate
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: Object
metadata:
  annotations:
    crossplane.io/composition-resource-name: aperture-agent-serviceaccount-object
    managedcluster.fn.crossplane.io/guest: lacks-namespace
  labels:
    app.kubernetes.io/component: aperture-agent
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: aperture-agent-serviceaccount
  name: flow-control-aperture-agent-serviceaccoun-c095f89a
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  forProvider:
    manifest:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        annotations:
          example.com/owner: team-a@example.com
        labels:
          app.kubernetes.io/component: aperture-agent
          app.kubernetes.io/instance: flow-control
          app.kubernetes.io/managed-by: function-managed-cluster
          app.kubernetes.io/name: managed-cluster
          example.com/team: a
          managedcluster.fn.crossplane.io/generation: "1"
          managedcluster.fn.crossplane.io/role: aperture-agent
        name: aperture-agent
        namespace: flow-control
  managementPolicies:
  - Observe
  - Create
  providerConfigRef:
    kind: ProviderConfig
    name: flow-control-guest-96c2886c-6d535856
  readiness:
    policy: SuccessfulCreate
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: api
  name: flow-control-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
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
    app.kubernetes.io/instance: flow-control
    managedcluster.fn.crossplane.io/role: control-plane
  type: ClusterIP
---
apiVersion: v1
data:
  addons.yaml: (masked)
  guest.json: (masked)
  manifests-from.yaml: (masked)
  manifests.yaml: (masked)
  system.yaml: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: bundle-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: bundle
  name: flow-control-bundle-561620ce
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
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
        externalAddress: flow-control-api.team-a.svc:6443
        port: 6443
        sans:
          - flow-control-api
          - flow-control-api.team-a
          - flow-control-api.team-a.svc
          - flow-control-api.team-a.svc.cluster.local
      controllerManager:
        extraArgs:
          kube-api-burst: "200"
      konnectivity:
        agentPort: 8132
        externalAddress: flow-control-api.team-a.svc:8132
      network:
        clusterDomain: cluster.local
        kuberouter:
          autoMTU: false
          extraArgs:
            gobgp-admin-port: "0"
            overlay-encap: fou
            overlay-type: full
            routes-sync-period: 15s
          mtu: 1380
        podCIDR: 10.52.0.0/16
        serviceCIDR: 10.53.0.0/16
      storage:
        etcd:
          externalCluster:
            caFile: /etc/managed-cluster/etcd/ca.crt
            clientCertFile: /etc/managed-cluster/etcd/tls.crt
            clientKeyFile: /etc/managed-cluster/etcd/tls.key
            endpoints:
              - https://flow-control-etcd-client-36c0455e.team-a.svc:2379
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
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: config
  name: flow-control-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: control-plane
  name: flow-control-control-plane-d2f02a29
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: flow-control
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
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: control-plane
  name: flow-control-control-plane-d2f02a29
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: flow-control
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: fc36a039
    managedcluster.fn.crossplane.io/template-hash: ccda5285
    managedcluster.fn.crossplane.io/version: v1.34.3+k0s.0
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: control-plane
  name: flow-control-control-plane-d2f02a29
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: flow-control
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: flow-control-control-plane-d2f02a29
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/config-hash: 5c367874
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"flow-control-report-e9784116","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/k0s.yaml","sha256":"a9f31e3eb6ed083e"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/k0s/pki/ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/k0s/pki/ca.key","mode":416},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/k0s/pki/front-proxy-ca.crt","mode":420},{"from":"/etc/managed-cluster/keys/front-proxy-ca.key","to":"/var/lib/k0s/pki/front-proxy-ca.key","mode":416},{"from":"/etc/managed-cluster/keys/sa.pub","to":"/var/lib/k0s/pki/sa.pub","mode":420},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/k0s/pki/sa.key","mode":416}],"config":{"from":"/etc/managed-cluster/config/k0s.yaml","to":"/var/lib/k0s/k0s.yaml","service":{"host":"flow-control-api.team-a.svc","replace":"spec.konnectivity.externalAddress","append":"spec.api.sans"}},"guards":[{"dir":"/var/lib/k0s/manifests/helm","files":1},{"dir":"/var/lib/k0s/manifests/autopilot","files":3},{"dir":"/var/lib/k0s/manifests/kuberouter","files":1,"steady":{"dir":"/var/lib/k0s/manifests/kuberouter-steady"}},{"dir":"/var/lib/k0s/manifests/coredns","files":1},{"dir":"/var/lib/k0s/manifests/kubeproxy","files":1,"steady":{"dir":"/var/lib/k0s/manifests/kubeproxy-steady"}},{"dir":"/var/lib/k0s/manifests/konnectivity","files":1,"steady":{"dir":"/var/lib/k0s/manifests/konnectivity-steady","agentCountsLeases":true}},{"dir":"/var/lib/k0s/manifests/metricserver","files":1}]},"server":{"kubeconfig":"/var/lib/k0s/pki/admin.conf","bundle":"flow-control-bundle-561620ce","probePort":10280,"components":[{"name":"kube-controller-manager","url":"https://127.0.0.1:10257/healthz"},{"name":"kube-scheduler","url":"https://127.0.0.1:10259/healthz"}],"etcdEndpoints":["https://flow-control-etcd-client-36c0455e.team-a.svc:2379"],"etcdTLS":true,"awaitEtcd":true,"service":"https://flow-control-api.team-a.svc:6443"}}'
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: flow-control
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
                  app.kubernetes.io/instance: flow-control
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: flow-control
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - command:
        - /runner
        - prepare
        image: registry.invalid/function-managed-cluster:own-image
        lifecycle:
          postStart:
            exec:
              command:
              - /runner
              - await-install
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
      - args:
        - k0s
        - controller
        - --config=/var/lib/k0s/k0s.yaml
        - --disable-components=control-api,update-prober
        command:
        - /managed-cluster/runner
        - run
        - --
        env:
        - name: GOGC
          value: "40"
        - name: KUBECONFIG
          value: /var/lib/k0s/pki/admin.conf
        - name: HOME
          value: /tmp
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        image: quay.io/k0sproject/k0s:v1.34.3-k0s.0
        lifecycle:
          preStop:
            exec:
              command:
              - sleep
              - "5"
        livenessProbe:
          failureThreshold: 10
          initialDelaySeconds: 900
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
          failureThreshold: 6
          httpGet:
            path: /readyz
            port: probe
          periodSeconds: 3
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
        image: registry.invalid/function-managed-cluster:own-image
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
      securityContext:
        runAsGroup: 0
        runAsUser: 0
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: flow-control-helper-4d00acaf
      volumes:
      - configMap:
          name: flow-control-config
        name: config
      - configMap:
          name: flow-control-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: flow-control-pod-keys-888bbc4e
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: flow-control-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: flow-control-bundle-561620ce
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: run
      - name: etcd
        secret:
          defaultMode: 288
          secretName: flow-control-etcd-client-36c0455e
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
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: etcd-client
  name: flow-control-etcd-client-36c0455e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-client-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: etcd-client
  name: flow-control-etcd-client-36c0455e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: client
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: flow-control
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-networkpolicy
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: etcd
  name: flow-control-etcd-5212f6c2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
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
          app.kubernetes.io/instance: flow-control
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
          app.kubernetes.io/instance: flow-control
    ports:
    - port: 2380
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: flow-control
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
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: etcd
  name: flow-control-etcd-5212f6c2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: flow-control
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
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: etcd
  name: flow-control-etcd-5212f6c2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-service
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: etcd
  name: flow-control-etcd-5212f6c2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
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
    app.kubernetes.io/instance: flow-control
    managedcluster.fn.crossplane.io/role: etcd
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: etcd-statefulset
    managedcluster.fn.crossplane.io/settings-hash: a4041b5d
    managedcluster.fn.crossplane.io/template-hash: a29fd12e
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: etcd
  name: flow-control-etcd-5212f6c2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: flow-control
      managedcluster.fn.crossplane.io/role: etcd
  serviceName: flow-control-etcd-5212f6c2
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"flow-control-report-e9784116","prepare":{"install":true},"etcd":{"volume":"/var/lib/etcd","peerDomain":"flow-control-etcd-5212f6c2.team-a.svc","clientURL":"https://flow-control-etcd-client-36c0455e.team-a.svc:2379"}}'
      labels:
        app.kubernetes.io/component: etcd
        app.kubernetes.io/instance: flow-control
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
                  app.kubernetes.io/instance: flow-control
                  managedcluster.fn.crossplane.io/role: etcd
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: flow-control
                  managedcluster.fn.crossplane.io/role: etcd
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - command:
        - /runner
        - prepare
        image: registry.invalid/function-managed-cluster:own-image
        lifecycle:
          postStart:
            exec:
              command:
              - /runner
              - await-install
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
        - name: GOGC
          value: "50"
        image: quay.io/k0sproject/etcd:v3.7.1
        livenessProbe:
          failureThreshold: 20
          httpGet:
            path: /livez
            port: metrics
          initialDelaySeconds: 900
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
          failureThreshold: 6
          httpGet:
            path: /readyz
            port: metrics
          periodSeconds: 1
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
        image: registry.invalid/function-managed-cluster:own-image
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
      securityContext:
        fsGroup: 1001
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1001
        runAsNonRoot: true
        runAsUser: 1001
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: flow-control-helper-4d00acaf
      volumes:
      - name: tls
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: flow-control-etcd-5212f6c2
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: flow-control-state
      - configMap:
          name: flow-control-state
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
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: etcd.data-0-persistentvolumeclaim
    managedcluster.fn.crossplane.io/size: 4Gi
  labels:
    app.kubernetes.io/component: etcd
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: etcd.data-0
  name: data-flow-control-etcd-5212f6c2-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 4Gi
---
apiVersion: kubernetes.m.crossplane.io/v1alpha1
kind: ProviderConfig
metadata:
  annotations:
    crossplane.io/composition-resource-name: guest-providerconfig
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: guest
  name: flow-control-guest-96c2886c-6d535856
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
spec:
  credentials:
    secretRef:
      key: internal
      name: flow-control-kubeconfig
      namespace: team-a
    source: Secret
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: helper-role
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: helper
  name: flow-control-helper-4d00acaf
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
rules:
- apiGroups:
  - ""
  resourceNames:
  - flow-control-report-e9784116
  resources:
  - configmaps
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resourceNames:
  - flow-control-bundle-561620ce
  resources:
  - secrets
  verbs:
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    crossplane.io/composition-resource-name: helper-rolebinding
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: helper
  name: flow-control-helper-4d00acaf
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: flow-control-helper-4d00acaf
subjects:
- kind: ServiceAccount
  name: flow-control-helper-4d00acaf
  namespace: team-a
---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  annotations:
    crossplane.io/composition-resource-name: helper-serviceaccount
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: helper
  name: flow-control-helper-4d00acaf
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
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
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: join
  name: flow-control-join
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
---
apiVersion: v1
data:
  ca.crt: (masked)
  config: (masked)
  internal: (masked)
  kubeconfig: (masked)
  name: (masked)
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
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: flow-control-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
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
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: pki-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: pki
  name: flow-control-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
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
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: pod-keys-secret
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: pod-keys
  name: flow-control-pod-keys-888bbc4e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: report-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: report
  name: flow-control-report-e9784116
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
---
apiVersion: v1
data:
  address: flow-control-api.team-a.svc
  addressFrom: ClusterIP
  apiPort: "6443"
  bundleRevision: "1"
  clusterDomain: cluster.local
  continuousByDefault: "true"
  datastore: Etcd
  datastoreFrom: defaults
  distribution: k0s
  etcdMembers: "1"
  fixedConfig: '{}'
  guestGeneration: "1"
  guestObjects: 26fcc295
  joinTokenLifetime: 24h0m0s
  konnectivityPort: "8132"
  lineage: 9989b09a
  networkFor: agents
  networkOverlay: UDP
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  settingsInForce: c59c652b
  tolerated: "4"
  volume.etcd: 'claim:'
  wantedVersion: v1.34.3+k0s.0
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: state-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: flow-control
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: flow-control
    managedcluster.fn.crossplane.io/role: state
  name: flow-control-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: flow-control
    uid: ffcab281-9c86-5674-8fe3-2979b81a9e3f
