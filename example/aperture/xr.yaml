# The Aperture agent on the guest's nodes, with every kind of setting. Only
# config.etcd.endpoints and config.prometheus.address are required. The Secrets
# and ConfigMaps named here are the guest's, in the agent's namespace.
apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata:
  name: flow-control
  namespace: team-a
spec:
  distribution: k0s
  version: v1.34.3+k0s.0
  join: {}
  addons:
    aperture:
      namespace: flow-control
      nodeSelector:
        kubernetes.io/os: linux
      labels:
        example.com/team: a
      annotations:
        example.com/owner: team-a@example.com
      image: docker.io/fluxninja/aperture-agent:2.34.0
      resources:
        requests:
          cpu: 250m
        limits:
          memory: 1Gi
      config:
        etcd:
          endpoints: [http://controller-etcd.aperture-controller.svc:2379]
        prometheus:
          address: http://controller-prometheus-server.aperture-controller.svc:80
        agent_info:
          agent_group: edge
        agent_functions:
          endpoints: [aperture-controller.aperture-controller.svc:8080]
          client:
            grpc:
              tls:
                ca_file: /etc/aperture/aperture-agent/certs/controller-ca.pem
        auto_scale:
          kubernetes:
            enabled: true # adds the right to scale workloads
        # The container's ports, the Service's and the probes follow these.
        server:
          listener:
            addr: ":8443"
          tls:
            enabled: true
            cert_file: /etc/aperture/tls/tls.crt
            key_file: /etc/aperture/tls/tls.key
        dist_cache:
          bind_addr: ":4320"
          memberlist_bind_addr: ":4322"
        otel:
          ports:
            debug_port: 8889
            health_check_port: 13134
            pprof_port: 1778
            zpages_port: 55680
      podTemplate:
        metadata:
          labels:
            example.com/tier: edge
          annotations:
            prometheus.io/scrape: "true"
        spec:
          imagePullSecrets:
          - name: registry
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                - matchExpressions:
                  - {key: example.com/batch, operator: DoesNotExist}
          tolerations:
          - {key: example.com/edge, operator: Exists, effect: NoSchedule}
          securityContext:
            fsGroup: 2000
          terminationGracePeriodSeconds: 60
          initContainers:
          - name: wait-for-etcd
            image: docker.io/library/busybox:1.37
            command: [sh, -c, until nc -z controller-etcd.aperture-controller.svc 2379; do sleep 2; done]
          containers:
          - name: main
            imagePullPolicy: Always
            command: [/aperture-agent]
            args: [--config_path=/etc/aperture/aperture-agent/config]
            securityContext:
              runAsUser: 2000
              runAsGroup: 2000
            env:
            - name: APERTURE_AGENT_ETCD_PASSWORD
              valueFrom:
                secretKeyRef: {name: aperture-etcd, key: password}
            envFrom:
            - configMapRef: {name: aperture-settings, optional: true}
            - secretRef: {name: aperture-credentials, optional: true}
            # These values are merged into the function's own probe.
            livenessProbe:
              initialDelaySeconds: 30
            # This handler replaces the one in the function's own probe.
            readinessProbe:
              tcpSocket: {port: server}
            lifecycle:
              preStop:
                exec:
                  command: [sleep, "5"]
            volumeMounts:
            - {name: tls, mountPath: /etc/aperture/tls, readOnly: true}
            - {name: controller-ca, mountPath: /etc/aperture/aperture-agent/certs, readOnly: true}
          - name: log-shipper
            image: docker.io/fluent/fluent-bit:4.0
            volumeMounts:
            - {name: logs, mountPath: /var/log/aperture, readOnly: true}
          volumes:
          - name: tls
            secret: {secretName: aperture-agent-tls}
          - name: controller-ca
            configMap: {name: aperture-controller-ca}
