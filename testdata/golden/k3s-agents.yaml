# Warning: spec.agents[1]: the guest's local-path volumes are lost with the pod of their node; give the pool storage, or add local-storage to spec.controlPlane.config.disable
# Warning: spec.controlPlane.config.disable replaces the default list, so k3s installs servicelb; add to the list whatever is not wanted
---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: k3s
  namespace: team-a
status:
  acceptedDigest: c5de814dd70959aff8904475c03e7c5970b524069bc40ea5a3eaea6fe483761f
  activity: Creating
  conditions:
  - reason: Available
    status: "True"
    type: SpecAccepted
  - message: no control-plane replica has reached the datastore; see ControlPlaneReady
    reason: Starting
    status: "False"
    type: DatastoreReady
  - message: the control plane is being created
    reason: Starting
    status: "False"
    type: ControlPlaneReady
  - message: agent pool general is being created
    reason: Starting
    status: "False"
    type: AgentsReady
  - reason: Available
    status: "True"
    type: AddonsReady
  - message: the control plane has yet to apply the cluster's tokens and system objects
    reason: Starting
    status: "False"
    type: ManifestsApplied
  - message: 'Unready resources: agent-batch-deployment, agent-general-statefulset,
      and control-plane-statefulset'
    reason: Creating
    status: "False"
    type: Ready
  endpoint: https://k3s-api.team-a.svc:6443
  kubeconfigSecretName: k3s-kubeconfig
  recorded:
    address: k3s-api.team-a.svc
    addressFrom: ClusterIP
    apiPort: "6443"
    bundleRevision: "1"
    clusterDomain: cluster.local
    continuousByDefault: "true"
    datastore: SQLite
    datastoreFrom: spec
    distribution: k3s
    fixedConfig: '{"disable-cloud-controller":true}'
    joinTokenLifetime: none
    konnectivityPort: "8132"
    lineage: 27be5d27
    networkFor: agents
    networkOverlay: UDP
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
    settingsInForce: 92f7fa68
    tolerated: "4"
    tunnelMachines: none
    volume.agent-general: 'claim:'
    volume.control-plane: 'claim:'
    wantedVersion: v1.34.3+k3s1
  rolloutPending: false
  warnings:
  - 'spec.agents[1]: the guest''s local-path volumes are lost with the pod of their
    node; give the pool storage, or add local-storage to spec.controlPlane.config.disable'
  - spec.controlPlane.config.disable replaces the default list, so k3s installs servicelb;
    add to the list whatever is not wanted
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
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: accepted
  name: k3s-accepted-ac3ef5ec
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-batch-deployment
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: cf551daf
    managedcluster.fn.crossplane.io/template-hash: 7b82564b
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: agent-batch
  name: k3s-agent-batch-651a8da0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  minReadySeconds: 15
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/instance: k3s
      managedcluster.fn.crossplane.io/role: agent-batch
  strategy:
    rollingUpdate:
      maxSurge: 0
      maxUnavailable: 1
    type: RollingUpdate
  template:
    metadata:
      annotations:
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":1,"prepare":{"install":true},"agent":{"files":[{"from":"/etc/managed-cluster/agent/node-password","to":"/etc/rancher/node/password","mode":384}],"command":["/bin/k3s","agent"],"kubeletFlag":"--kubelet-arg","kubeletCgroup":"k3s"}}'
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: k3s
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        istio.io/dataplane-mode: none
        managedcluster.fn.crossplane.io/role: agent-batch
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: k3s
                  managedcluster.fn.crossplane.io/role: agent-batch
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: k3s
                  managedcluster.fn.crossplane.io/role: agent-batch
              topologyKey: topology.kubernetes.io/zone
            weight: 50
      automountServiceAccountToken: false
      containers:
      - args:
        - --server=https://k3s-api.team-a.svc:6443
        - --token-file=/etc/managed-cluster/agent/token
        - --resolv-conf=/etc/resolv.conf
        - --kubelet-arg=healthz-bind-address=127.0.0.1
        - --node-label=example.com/pool=batch
        - --node-label=managedcluster.fn.crossplane.io/pool=batch
        - --node-taint=example.com/batch=true:NoSchedule
        - --kubelet-arg=max-pods=50
        command:
        - /managed-cluster/helper
        - agent
        - --
        env:
        - name: AGENT_CPU_LIMIT
          valueFrom:
            resourceFieldRef:
              divisor: 1m
              resource: limits.cpu
        - name: AGENT_MEMORY_LIMIT
          valueFrom:
            resourceFieldRef:
              divisor: "1"
              resource: limits.memory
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
            - /managed-cluster/helper
            - agent-ready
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
      - command:
        - /helper
        - redirect
        image: registry.invalid/function-managed-cluster:own-image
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
        image: registry.invalid/function-managed-cluster:own-image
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
      volumes:
      - emptyDir: {}
        name: data
      - emptyDir: {}
        name: kubelet
      - name: join
        secret:
          defaultMode: 288
          secretName: k3s-agents-8b65f4e7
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
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-batch-poddisruptionbudget
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: agent-batch
  name: k3s-agent-batch-651a8da0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: k3s
      managedcluster.fn.crossplane.io/role: agent-batch
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-general-poddisruptionbudget
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: agent-general
  name: k3s-agent-general-36c4388b
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: k3s
      managedcluster.fn.crossplane.io/role: agent-general
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-general-service
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: agent-general
  name: k3s-agent-general-36c4388b
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: k3s
    managedcluster.fn.crossplane.io/role: agent-general
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-general-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: 557242bd
    managedcluster.fn.crossplane.io/template-hash: 3ad89348
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: agent-general
  name: k3s-agent-general-36c4388b
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  minReadySeconds: 15
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/instance: k3s
      managedcluster.fn.crossplane.io/role: agent-general
  serviceName: k3s-agent-general-36c4388b
  template:
    metadata:
      annotations:
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/orders: '{"version":1,"prepare":{"install":true},"agent":{"files":[{"from":"/etc/managed-cluster/agent/node-password","to":"/etc/rancher/node/password","mode":384}],"command":["/bin/k3s","agent"],"kubeletFlag":"--kubelet-arg","kubeletCgroup":"k3s"}}'
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: k3s
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        istio.io/dataplane-mode: none
        managedcluster.fn.crossplane.io/role: agent-general
        sidecar.istio.io/inject: "false"
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: k3s
                  managedcluster.fn.crossplane.io/role: agent-general
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: k3s
                  managedcluster.fn.crossplane.io/role: agent-general
              topologyKey: topology.kubernetes.io/zone
            weight: 50
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                app.kubernetes.io/instance: k3s
                managedcluster.fn.crossplane.io/role: agent-general
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - args:
        - --server=https://k3s-api.team-a.svc:6443
        - --token-file=/etc/managed-cluster/agent/token
        - --resolv-conf=/etc/resolv.conf
        - --kubelet-arg=healthz-bind-address=127.0.0.1
        - --node-label=managedcluster.fn.crossplane.io/pool=general
        command:
        - /managed-cluster/helper
        - agent
        - --
        env:
        - name: AGENT_CPU_LIMIT
          valueFrom:
            resourceFieldRef:
              divisor: 1m
              resource: limits.cpu
        - name: AGENT_MEMORY_LIMIT
          valueFrom:
            resourceFieldRef:
              divisor: "1"
              resource: limits.memory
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
            cpu: "1"
            memory: 2Gi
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
      - command:
        - /helper
        - redirect
        image: registry.invalid/function-managed-cluster:own-image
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
        image: registry.invalid/function-managed-cluster:own-image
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
      volumes:
      - name: join
        secret:
          defaultMode: 288
          secretName: k3s-agents-8b65f4e7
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
        crossplane.io/composition-resource-name: agent-general.data-unadopted
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 20Gi
  - metadata:
      annotations:
        crossplane.io/composition-resource-name: agent-general.kubelet-unadopted
      name: kubelet
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 20Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: agent-general.data-0-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.agents=74234e98
    managedcluster.fn.crossplane.io/size: 20Gi
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: agent-general.data-0
  name: data-k3s-agent-general-36c4388b-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 20Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: agent-general.data-1-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.agents=74234e98
    managedcluster.fn.crossplane.io/size: 20Gi
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: agent-general.data-1
  name: data-k3s-agent-general-36c4388b-1
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 20Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: agent-general.kubelet-0-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.agents=74234e98
    managedcluster.fn.crossplane.io/size: 20Gi
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: agent-general.kubelet-0
  name: kubelet-k3s-agent-general-36c4388b-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 20Gi
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: agent-general.kubelet-1-persistentvolumeclaim
    managedcluster.fn.crossplane.io/defaults: spec.agents=74234e98
    managedcluster.fn.crossplane.io/size: 20Gi
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: agent-general.kubelet-1
  name: kubelet-k3s-agent-general-36c4388b-1
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 20Gi
---
apiVersion: v1
data:
  node-password: (masked)
  redirects.json: (masked)
  token: (masked)
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: agents-secret
  labels:
    app.kubernetes.io/component: agent
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: agents
  name: k3s-agents-8b65f4e7
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    crossplane.io/composition-resource-name: api-service
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: api
  name: k3s-api
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  ports:
  - name: api
    port: 6443
    protocol: TCP
    targetPort: api
  selector:
    app.kubernetes.io/instance: k3s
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
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: bundle
  name: k3s-bundle-8bc03af9
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
---
apiVersion: v1
data:
  config.yaml: |
    agent-token-file: /etc/managed-cluster/keys/agent-token
    cluster-cidr: 10.52.0.0/16
    cluster-domain: cluster.local
    data-dir: /var/lib/rancher/k3s
    disable:
      - traefik
    disable-agent: true
    disable-cloud-controller: true
    egress-selector-mode: cluster
    https-listen-port: 6443
    kube-apiserver-arg:
      - service-account-jwks-uri=https://kubernetes.default.svc.cluster.local/openid/v1/jwks
    kube-controller-manager-arg:
      - kube-api-burst=200
    service-cidr: 10.53.0.0/16
    tls-san:
      - k3s-api
      - k3s-api.team-a
      - k3s-api.team-a.svc
      - k3s-api.team-a.svc.cluster.local
    token-file: /etc/managed-cluster/keys/server-token
    write-kubeconfig: /etc/rancher/k3s/k3s.yaml
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: config-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: config
  name: k3s-config
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-poddisruptionbudget
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: control-plane
  name: k3s-control-plane-2425d99e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: k3s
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
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: control-plane
  name: k3s-control-plane-2425d99e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: k3s
    managedcluster.fn.crossplane.io/role: control-plane
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    crossplane.io/composition-resource-name: control-plane-statefulset
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: a6f749b7
    managedcluster.fn.crossplane.io/template-hash: 81e4d057
    managedcluster.fn.crossplane.io/version: v1.34.3+k3s1
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: control-plane
  name: k3s-control-plane-2425d99e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  minReadySeconds: 5
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: k3s
      managedcluster.fn.crossplane.io/role: control-plane
  serviceName: k3s-control-plane-2425d99e
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: main
        linkerd.io/inject: disabled
        managedcluster.fn.crossplane.io/config-hash: 67d36034
        managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"k3s-report-55582c58","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/config.yaml","sha256":"846daf1cf5eb1a53"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/rancher/k3s/server/tls/server-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/client-ca.crt","to":"/var/lib/rancher/k3s/server/tls/client-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/rancher/k3s/server/tls/request-header-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/rancher/k3s/server/tls/server-ca.key","mode":384},{"from":"/etc/managed-cluster/keys/client-ca.key","to":"/var/lib/rancher/k3s/server/tls/client-ca.key","mode":384},{"from":"/etc/managed-cluster/keys/front-proxy-ca.key","to":"/var/lib/rancher/k3s/server/tls/request-header-ca.key","mode":384},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/rancher/k3s/server/tls/service.key","mode":384},{"from":"/etc/managed-cluster/keys/server-token","to":"/etc/rancher/node/password","mode":384,"digest":true}],"sqlite":{"volume":"/sqlite","mountPoint":"/var/lib/rancher/k3s/server/db"}},"server":{"kubeconfig":"/var/lib/rancher/k3s/server/cred/admin.kubeconfig","bundle":"k3s-bundle-8bc03af9","probePort":10280,"kineSocket":"/var/lib/rancher/k3s/server/kine.sock","kinePort":10281}}'
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: k3s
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
                  app.kubernetes.io/instance: k3s
                  managedcluster.fn.crossplane.io/role: control-plane
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: k3s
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
      - args:
        - server
        - --config
        - /etc/managed-cluster/config/config.yaml
        command:
        - /managed-cluster/runner
        - run
        - --
        - /bin/k3s
        env:
        - name: GOGC
          value: "40"
        - name: KINE_COMPACT_MIN_RETAIN
          value: "0"
        - name: KINE_WATCH_PROGRESS_NOTIFY_INTERVAL
          value: 1m
        - name: KUBECONFIG
          value: /var/lib/rancher/k3s/server/cred/admin.kubeconfig
        - name: HOME
          value: /tmp
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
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
          initialDelaySeconds: 900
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
        - mountPath: /etc/managed-cluster/kine
          name: kine-tls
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
        seLinuxOptions:
          level: s0:c295,c671,c770
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: k3s-helper-26635ee2
      volumes:
      - configMap:
          name: k3s-config
        name: config
      - configMap:
          name: k3s-state
        name: state
      - name: keys
        projected:
          defaultMode: 288
          sources:
          - secret:
              name: k3s-pod-keys-50d4fb5e
          - configMap:
              items:
              - key: caFingerprint
                path: .caFingerprint
              name: k3s-state
      - name: bundle
        secret:
          defaultMode: 288
          secretName: k3s-bundle-8bc03af9
      - emptyDir: {}
        name: lib
      - emptyDir: {}
        name: tmp
      - emptyDir: {}
        name: run
      - emptyDir: {}
        name: etc-rancher
      - name: kine-tls
        secret:
          defaultMode: 288
          optional: true
          secretName: k3s-kine-tls-cbc952e3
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
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: control-plane.data-0-persistentvolumeclaim
    managedcluster.fn.crossplane.io/size: 4Gi
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: control-plane.data-0
  name: data-k3s-control-plane-2425d99e-0
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 4Gi
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    crossplane.io/composition-resource-name: helper-role
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: helper
  name: k3s-helper-26635ee2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
rules:
- apiGroups:
  - ""
  resourceNames:
  - k3s-report-55582c58
  resources:
  - configmaps
  verbs:
  - get
  - patch
- apiGroups:
  - ""
  resourceNames:
  - k3s-bundle-8bc03af9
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
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: helper
  name: k3s-helper-26635ee2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: k3s-helper-26635ee2
subjects:
- kind: ServiceAccount
  name: k3s-helper-26635ee2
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
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: helper
  name: k3s-helper-26635ee2
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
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
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: kubeconfig
  name: k3s-kubeconfig
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
---
apiVersion: v1
data:
  agent-token: (masked)
  ca.crt: (masked)
  ca.key: (masked)
  client-ca.crt: (masked)
  client-ca.key: (masked)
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
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: pki
  name: k3s-pki
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
---
apiVersion: v1
data:
  agent-token: (masked)
  ca.crt: (masked)
  ca.key: (masked)
  client-ca.crt: (masked)
  client-ca.key: (masked)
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
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: pod-keys
  name: k3s-pod-keys-50d4fb5e
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    crossplane.io/composition-resource-name: report-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: report
  name: k3s-report-55582c58
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
---
apiVersion: v1
data:
  address: k3s-api.team-a.svc
  addressFrom: ClusterIP
  apiPort: "6443"
  bundleRevision: "1"
  clusterDomain: cluster.local
  continuousByDefault: "true"
  datastore: SQLite
  datastoreFrom: spec
  distribution: k3s
  fixedConfig: '{"disable-cloud-controller":true}'
  joinTokenLifetime: none
  konnectivityPort: "8132"
  lineage: 27be5d27
  networkFor: agents
  networkOverlay: UDP
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  settingsInForce: 92f7fa68
  tolerated: "4"
  tunnelMachines: none
  volume.agent-general: 'claim:'
  volume.control-plane: 'claim:'
  wantedVersion: v1.34.3+k3s1
kind: ConfigMap
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    crossplane.io/composition-resource-name: state-configmap
  labels:
    app.kubernetes.io/component: control-plane
    app.kubernetes.io/instance: k3s
    app.kubernetes.io/managed-by: function-managed-cluster
    app.kubernetes.io/name: managed-cluster
    crossplane.io/composite: k3s
    managedcluster.fn.crossplane.io/role: state
  name: k3s-state
  namespace: team-a
  ownerReferences:
  - apiVersion: managedcluster.fn.crossplane.io/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: ManagedCluster
    name: k3s
    uid: ebb77276-ab40-50c6-bfc9-8a57ce51f08d
