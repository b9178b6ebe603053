# Warning: spec.agents[1]: the guest's local-path volumes are lost with the pod of their node; give the pool storage, or add local-storage to spec.controlPlane.config.disable
# Warning: spec.controlPlane.config.disable replaces the default list, so k3s installs servicelb; add to the list whatever is not wanted
---
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: k3s
  namespace: team-a
status:
  conditions:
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
    clusterDomain: cluster.local
    datastore: SQLite
    datastoreFrom: spec
    distribution: k3s
    fixedConfig: '{"disable-cloud-controller":true}'
    konnectivityPort: "8132"
    networkFor: agents
    podCIDR: 10.52.0.0/16
    serviceCIDR: 10.53.0.0/16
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
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    crossplane.io/composition-resource-name: agent-batch-deployment
    managedcluster.fn.crossplane.io/renewals: "0"
    managedcluster.fn.crossplane.io/settings-hash: be729a8c
    managedcluster.fn.crossplane.io/template-hash: 4e95fbda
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
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: k3s
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-batch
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
        - /bin/sh
        - -c
        - |
          set -eu
          mount --make-rshared /
          cgroup=$$(sed -n 's/^0:://p' /proc/self/cgroup)
          cgroup=${cgroup%/*}
          mkdir -p /etc/rancher/node
          cp -L "$AGENT_DIR/node-password" /etc/rancher/node/password
          if [ -n "$cgroup" ]; then
          set -- --kubelet-arg=cgroup-root="$cgroup" --kubelet-arg=kubelet-cgroups="$cgroup/k3s" "$@"
          fi
          exec /bin/k3s agent "$@"
        - agent
        env:
        - name: AGENT_DIR
          value: /etc/managed-cluster/agent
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
      enableServiceLinks: false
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
    managedcluster.fn.crossplane.io/settings-hash: ae3ea0b7
    managedcluster.fn.crossplane.io/template-hash: 58cd40dd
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
      labels:
        app.kubernetes.io/component: agent
        app.kubernetes.io/instance: k3s
        app.kubernetes.io/managed-by: function-managed-cluster
        app.kubernetes.io/name: managed-cluster
        managedcluster.fn.crossplane.io/role: agent-general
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
        - /bin/sh
        - -c
        - |
          set -eu
          mount --make-rshared /
          cgroup=$$(sed -n 's/^0:://p' /proc/self/cgroup)
          cgroup=${cgroup%/*}
          mkdir -p /etc/rancher/node
          cp -L "$AGENT_DIR/node-password" /etc/rancher/node/password
          if [ -n "$cgroup" ]; then
          set -- --kubelet-arg=cgroup-root="$cgroup" --kubelet-arg=kubelet-cgroups="$cgroup/k3s" "$@"
          fi
          exec /bin/k3s agent "$@"
        - agent
        env:
        - name: AGENT_DIR
          value: /etc/managed-cluster/agent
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
      enableServiceLinks: false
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
    managedcluster.fn.crossplane.io/settings-hash: c7cc7007
    managedcluster.fn.crossplane.io/template-hash: 05a623b4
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
        managedcluster.fn.crossplane.io/config-hash: 9479970b
      labels:
        app.kubernetes.io/component: control-plane
        app.kubernetes.io/instance: k3s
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
          value: 1c845ef179e82849
        - name: KEYS_DIR
          value: /etc/managed-cluster/keys
        - name: SQLITE_DIR
          value: /var/lib/rancher/k3s/server/db
        - name: EPHEMERAL
          value: "false"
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
data:
  address: k3s-api.team-a.svc
  addressFrom: ClusterIP
  apiPort: "6443"
  clusterDomain: cluster.local
  datastore: SQLite
  datastoreFrom: spec
  distribution: k3s
  fixedConfig: '{"disable-cloud-controller":true}'
  konnectivityPort: "8132"
  networkFor: agents
  podCIDR: 10.52.0.0/16
  serviceCIDR: 10.53.0.0/16
  volume.agent-general: 'claim:'
  volume.control-plane: 'claim:'
  wantedVersion: v1.34.3+k3s1
kind: ConfigMap
metadata:
  annotations:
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
