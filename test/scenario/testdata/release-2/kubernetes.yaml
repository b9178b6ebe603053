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
        managedcluster.fn.crossplane.io/settings-hash: 8b1aa642
        managedcluster.fn.crossplane.io/template-hash: 585a687e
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
            managedcluster.fn.crossplane.io/orders: '{"version":1,"prepare":{"install":true},"agent":{"texts":[{"to":"/run/managed-cluster/kubelet.yaml","content":"apiVersion:
              kubelet.config.k8s.io/v1beta1\nauthentication:\n  x509:\n    clientCAFile:
              /etc/managed-cluster/agent/ca.crt\ncgroupDriver: cgroupfs\nclusterDNS:\n  -
              10.53.0.10\nclusterDomain: cluster.local\nfailSwapOn: false\nhealthzBindAddress:
              0.0.0.0\nhealthzPort: 10248\nkind: KubeletConfiguration\nresolvConf:
              /etc/resolv.conf\nrotateCertificates: true\nserverTLSBootstrap: true\n"},{"to":"/run/managed-cluster/containerd.toml","content":"version
              = 2\nroot = \"/var/lib/node/containerd\"\n\n[plugins.\"io.containerd.grpc.v1.cri\"]\nsandbox_image
              = \"registry.k8s.io/pause:3.10.1\"\n# A pod''s processes may not be
              killed later than the node that is itself a pod.\nrestrict_oom_score_adj
              = true\n\n# Debian''s containerd looks elsewhere, and network plugins
              install themselves here.\n[plugins.\"io.containerd.grpc.v1.cri\".cni]\nbin_dir
              = \"/opt/cni/bin\"\n\n[plugins.\"io.containerd.grpc.v1.cri\".registry]\nconfig_path
              = \"/etc/containerd/certs.d\"\n"}],"kubeconfig":"/var/lib/node/kubelet.conf","server":"https://demo-api.team-a.svc:6443","command":["kubelet"],"runtime":["containerd","--config=/run/managed-cluster/containerd.toml"],"runtimeSocket":"/run/containerd/containerd.sock","kubeletFlag":"","kubeletCgroup":"kubelet"}}'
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
            - --config=/run/managed-cluster/kubelet.yaml
            - --kubeconfig=/var/lib/node/kubelet.conf
            - --bootstrap-kubeconfig=/etc/managed-cluster/agent/bootstrap.conf
            - --node-labels=managedcluster.fn.crossplane.io/pool=default
            command:
            - /managed-cluster/helper
            - agent
            - --
            image: example.com/node:v1.34.3
            livenessProbe:
              failureThreshold: 10
              httpGet:
                path: /healthz
                port: 10248
              periodSeconds: 30
              timeoutSeconds: 10
            name: main
            readinessProbe:
              httpGet:
                path: /healthz
                port: 10248
              periodSeconds: 10
              timeoutSeconds: 5
            resources:
              requests:
                cpu: 250m
                memory: 512Mi
            securityContext:
              privileged: true
            startupProbe:
              failureThreshold: 1200
              httpGet:
                path: /healthz
                port: 10248
              periodSeconds: 3
              timeoutSeconds: 3
            volumeMounts:
            - mountPath: /etc/managed-cluster/agent
              name: join
              readOnly: true
            - mountPath: /var/lib/node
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
      clusterIP: 10.96.0.19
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
      guest.json: eyJ2ZXJzaW9uIjoxLCJsaW5lYWdlIjoiNGU0MzdjNzUiLCJzdGFja3MiOlt7Im5hbWUiOiJzeXN0ZW0iLCJmaWxlIjoic3lzdGVtLnlhbWwiLCJyZXZpc2lvbiI6MX0seyJuYW1lIjoiYWRkb25zIiwiZmlsZSI6ImFkZG9ucy55YW1sIiwicmV2aXNpb24iOjF9LHsibmFtZSI6Im1hbmlmZXN0cy1mcm9tIiwiZmlsZSI6Im1hbmlmZXN0cy1mcm9tLnlhbWwiLCJyZXZpc2lvbiI6MX0seyJuYW1lIjoibWFuaWZlc3RzIiwiZmlsZSI6Im1hbmlmZXN0cy55YW1sIiwicmV2aXNpb24iOjF9XSwicG9vbExhYmVsIjoibWFuYWdlZGNsdXN0ZXIuZm4uY3Jvc3NwbGFuZS5pby9wb29sIiwicG9vbHMiOlt7Im5hbWUiOiJkZWZhdWx0IiwicmVwbGljYXMiOjEsInN0YXRlZnVsU2V0IjoiZGVtby1hZ2VudC1kZWZhdWx0LTZhNWNhZTFiIn1dLCJhcGkiOnsiaG9zdCI6ImRlbW8tYXBpLnRlYW0tYS5zdmMiLCJwb3J0Ijo2NDQzfSwia3ViZWxldENlcnRpZmljYXRlcyI6eyJyZXNlcnZlZCI6WyIxMC41My4wLjEiLCIxMjcuMC4wLjEiLCJkZW1vLWFwaSIsImRlbW8tYXBpLnRlYW0tYSIsImRlbW8tYXBpLnRlYW0tYS5zdmMiLCJkZW1vLWFwaS50ZWFtLWEuc3ZjLmNsdXN0ZXIubG9jYWwiLCJrdWJlcm5ldGVzIiwia3ViZXJuZXRlcy5kZWZhdWx0Iiwia3ViZXJuZXRlcy5kZWZhdWx0LnN2YyIsImt1YmVybmV0ZXMuZGVmYXVsdC5zdmMuY2x1c3Rlci5sb2NhbCIsImxvY2FsaG9zdCJdfX0=
      manifests-from.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4K
      manifests.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4K
      pools: CmRlZmF1bHQgMSBkZW1vLWFnZW50LWRlZmF1bHQtNmE1Y2FlMWIK
      system.yaml: IyBXcml0dGVuIGJ5IGZ1bmN0aW9uLW1hbmFnZWQtY2x1c3Rlci4KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwiZGF0YSI6eyJhdXRoLWV4dHJhLWdyb3VwcyI6ImMzbHpkR1Z0T21KdmIzUnpkSEpoY0hCbGNuTTZhM1ZpWldGa2JUcGtaV1poZFd4MExXNXZaR1V0ZEc5clpXND0iLCJleHBpcmF0aW9uIjoiTWpBek1DMHdNeTB3TWxReE1qb3dNRG93TUZvPSIsInRva2VuLWlkIjoiWlc5dU4yRXoiLCJ0b2tlbi1zZWNyZXQiOiJiVFoxWm5FeWNXOXRhM2x4YWpKdGJBPT0iLCJ1c2FnZS1ib290c3RyYXAtYXV0aGVudGljYXRpb24iOiJkSEoxWlE9PSIsInVzYWdlLWJvb3RzdHJhcC1zaWduaW5nIjoiZEhKMVpRPT0ifSwia2luZCI6IlNlY3JldCIsIm1ldGFkYXRhIjp7Im5hbWUiOiJib290c3RyYXAtdG9rZW4tZW9uN2EzIiwibmFtZXNwYWNlIjoia3ViZS1zeXN0ZW0ifSwidHlwZSI6ImJvb3RzdHJhcC5rdWJlcm5ldGVzLmlvL3Rva2VuIn0KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwiZGF0YSI6eyJhdXRoLWV4dHJhLWdyb3VwcyI6ImMzbHpkR1Z0T21KdmIzUnpkSEpoY0hCbGNuTTZhM1ZpWldGa2JUcGtaV1poZFd4MExXNXZaR1V0ZEc5clpXND0iLCJleHBpcmF0aW9uIjoiTWpBek1DMHdNeTB3TTFRd05Eb3dNRG93TUZvPSIsInRva2VuLWlkIjoiZGpJM05YTnMiLCJ0b2tlbi1zZWNyZXQiOiJOV0p5TTJKbWNXVmxiM2x4YW5WMWRBPT0iLCJ1c2FnZS1ib290c3RyYXAtYXV0aGVudGljYXRpb24iOiJkSEoxWlE9PSIsInVzYWdlLWJvb3RzdHJhcC1zaWduaW5nIjoiZEhKMVpRPT0ifSwia2luZCI6IlNlY3JldCIsIm1ldGFkYXRhIjp7Im5hbWUiOiJib290c3RyYXAtdG9rZW4tdjI3NXNsIiwibmFtZXNwYWNlIjoia3ViZS1zeXN0ZW0ifSwidHlwZSI6ImJvb3RzdHJhcC5rdWJlcm5ldGVzLmlvL3Rva2VuIn0KLS0tCnsiYXBpVmVyc2lvbiI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8vdjEiLCJraW5kIjoiQ2x1c3RlclJvbGVCaW5kaW5nIiwibWV0YWRhdGEiOnsibmFtZSI6Im1hbmFnZWQtY2x1c3RlcjphZG1pbiJ9LCJyb2xlUmVmIjp7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJDbHVzdGVyUm9sZSIsIm5hbWUiOiJjbHVzdGVyLWFkbWluIn0sInN1YmplY3RzIjpbeyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiVXNlciIsIm5hbWUiOiJtYW5hZ2VkLWNsdXN0ZXI6YWRtaW46MCJ9LHsiYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6IlVzZXIiLCJuYW1lIjoibWFuYWdlZC1jbHVzdGVyOmFkbWluOjEifV19Ci0tLQp7ImFwaVZlcnNpb24iOiJ2MSIsImRhdGEiOnsiYXBpU2VydmVySG9zdCI6ImRlbW8tYXBpLnRlYW0tYS5zdmMiLCJhcGlTZXJ2ZXJQb3J0IjoiNjQ0MyJ9LCJraW5kIjoiQ29uZmlnTWFwIiwibWV0YWRhdGEiOnsibmFtZSI6ImNvbnRyb2wtcGxhbmUtZW5kcG9pbnQiLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9fQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJSb2xlIiwibWV0YWRhdGEiOnsibmFtZSI6Imt1YmVhZG06Ym9vdHN0cmFwLXNpZ25lci1jbHVzdGVyaW5mbyIsIm5hbWVzcGFjZSI6Imt1YmUtcHVibGljIn0sInJ1bGVzIjpbeyJhcGlHcm91cHMiOlsiIl0sInJlc291cmNlTmFtZXMiOlsiY2x1c3Rlci1pbmZvIl0sInJlc291cmNlcyI6WyJjb25maWdtYXBzIl0sInZlcmJzIjpbImdldCJdfV19Ci0tLQp7ImFwaVZlcnNpb24iOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvL3YxIiwia2luZCI6IlJvbGVCaW5kaW5nIiwibWV0YWRhdGEiOnsibmFtZSI6Imt1YmVhZG06Ym9vdHN0cmFwLXNpZ25lci1jbHVzdGVyaW5mbyIsIm5hbWVzcGFjZSI6Imt1YmUtcHVibGljIn0sInJvbGVSZWYiOnsiYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6IlJvbGUiLCJuYW1lIjoia3ViZWFkbTpib290c3RyYXAtc2lnbmVyLWNsdXN0ZXJpbmZvIn0sInN1YmplY3RzIjpbeyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiVXNlciIsIm5hbWUiOiJzeXN0ZW06YW5vbnltb3VzIn1dfQotLS0KeyJhcGlWZXJzaW9uIjoidjEiLCJkYXRhIjp7Imt1YmVjb25maWciOiJ7XCJraW5kXCI6XCJDb25maWdcIixcImFwaVZlcnNpb25cIjpcInYxXCIsXCJjbHVzdGVyc1wiOlt7XCJuYW1lXCI6XCJcIixcImNsdXN0ZXJcIjp7XCJzZXJ2ZXJcIjpcImh0dHBzOi8vZGVtby1hcGkudGVhbS1hLnN2Yzo2NDQzXCIsXCJjZXJ0aWZpY2F0ZS1hdXRob3JpdHktZGF0YVwiOlwiTFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0Q2sxSlNVSmtla05EUVZKNVowRjNTVUpCWjBsVlJVOUhiSEp4Vkcwd1dFRm5NbkFyY1RFclpDOTZhMUJhZUc1UmQwTm5XVWxMYjFwSmVtb3dSVUYzU1hjS1IwUkZWMDFDVVVkQk1WVkZRWGhOVG1FelZtbGFXRXAxV2xoU2JHTjVNV3BaVkVGblJuY3dlazFFUVhwTlJFVjRUVlJWTVUxRVFtRkhRVGg1VFVSbmR3cE5SRWw0VG5wRmVVMUVRWGROUm05M1IwUkZWMDFDVVVkQk1WVkZRWGhOVG1FelZtbGFXRXAxV2xoU2JHTjVNV3BaVkVKYVRVSk5SMEo1Y1VkVFRUUTVDa0ZuUlVkRFEzRkhVMDAwT1VGM1JVaEJNRWxCUWswMlNsTmFaVXdyTmpOdmJrTk9lV3RNUW5CUmRUVjJjVGhaVjBoak0wbDFibE5JVG1SRVJVcDNXRFVLTTBKWVV6ZEZOVTV0Vkc5WksweFNhMnB4ZFRKQ2VpOVBaRUpxYlV0T00yZ3dMM1pKVDBsM1ZHSlllV3BSYWtKQlRVRTBSMEV4VldSRWQwVkNMM2RSUlFwQmQwbENhR3BCVUVKblRsWklVazFDUVdZNFJVSlVRVVJCVVVndlRVSXdSMEV4VldSRVoxRlhRa0pTSzBoT2JYUm1PSG93TUc0MmRGbzFhRGhpVlhoMUNrcFdWVEpIVkVGTFFtZG5jV2hyYWs5UVVWRkVRV2RPU2tGRVFrZEJhVVZCTUUxTmQxaFNjVlZIWTJ4b2RVeHFLMmgyYkROblZFNUZNRU5yYmpOeVJVTUtVa0o0VVhRNU9UUTFiRUZEU1ZGRGVXRnRRM2RyZUU5b2JUSjJlV0ZYWjI0MlFXdFljWEZsY1RSaGNXVkZSbkZYV2tWaGFVdzRTREo2VVQwOUNpMHRMUzB0UlU1RUlFTkZVbFJKUmtsRFFWUkZMUzB0TFMwS1wifX1dLFwidXNlcnNcIjpudWxsLFwiY29udGV4dHNcIjpudWxsLFwiY3VycmVudC1jb250ZXh0XCI6XCJcIn0ifSwia2luZCI6IkNvbmZpZ01hcCIsIm1ldGFkYXRhIjp7Im5hbWUiOiJjbHVzdGVyLWluZm8iLCJuYW1lc3BhY2UiOiJrdWJlLXB1YmxpYyJ9fQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJSb2xlIiwibWV0YWRhdGEiOnsibmFtZSI6Imt1YmVhZG06bm9kZXMta3ViZWFkbS1jb25maWciLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9LCJydWxlcyI6W3siYXBpR3JvdXBzIjpbIiJdLCJyZXNvdXJjZU5hbWVzIjpbImt1YmVhZG0tY29uZmlnIl0sInJlc291cmNlcyI6WyJjb25maWdtYXBzIl0sInZlcmJzIjpbImdldCJdfV19Ci0tLQp7ImFwaVZlcnNpb24iOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvL3YxIiwia2luZCI6IlJvbGVCaW5kaW5nIiwibWV0YWRhdGEiOnsibmFtZSI6Imt1YmVhZG06bm9kZXMta3ViZWFkbS1jb25maWciLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9LCJyb2xlUmVmIjp7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJSb2xlIiwibmFtZSI6Imt1YmVhZG06bm9kZXMta3ViZWFkbS1jb25maWcifSwic3ViamVjdHMiOlt7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJHcm91cCIsIm5hbWUiOiJzeXN0ZW06Ym9vdHN0cmFwcGVyczprdWJlYWRtOmRlZmF1bHQtbm9kZS10b2tlbiJ9LHsiYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6Ikdyb3VwIiwibmFtZSI6InN5c3RlbTpub2RlcyJ9XX0KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwiZGF0YSI6eyJDbHVzdGVyQ29uZmlndXJhdGlvbiI6ImFwaVZlcnNpb246IGt1YmVhZG0uazhzLmlvL3YxYmV0YTRcbmNsdXN0ZXJOYW1lOiBkZW1vXG5jb250cm9sUGxhbmVFbmRwb2ludDogZGVtby1hcGkudGVhbS1hLnN2Yzo2NDQzXG5raW5kOiBDbHVzdGVyQ29uZmlndXJhdGlvblxua3ViZXJuZXRlc1ZlcnNpb246IHYxLjM0LjNcbm5ldHdvcmtpbmc6XG4gIGRuc0RvbWFpbjogY2x1c3Rlci5sb2NhbFxuICBwb2RTdWJuZXQ6IDEwLjUyLjAuMC8xNlxuICBzZXJ2aWNlU3VibmV0OiAxMC41My4wLjAvMTZcbiJ9LCJraW5kIjoiQ29uZmlnTWFwIiwibWV0YWRhdGEiOnsibmFtZSI6Imt1YmVhZG0tY29uZmlnIiwibmFtZXNwYWNlIjoia3ViZS1zeXN0ZW0ifX0KLS0tCnsiYXBpVmVyc2lvbiI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8vdjEiLCJraW5kIjoiUm9sZSIsIm1ldGFkYXRhIjp7Im5hbWUiOiJrdWJlYWRtOmt1YmVsZXQtY29uZmlnIiwibmFtZXNwYWNlIjoia3ViZS1zeXN0ZW0ifSwicnVsZXMiOlt7ImFwaUdyb3VwcyI6WyIiXSwicmVzb3VyY2VOYW1lcyI6WyJrdWJlbGV0LWNvbmZpZyJdLCJyZXNvdXJjZXMiOlsiY29uZmlnbWFwcyJdLCJ2ZXJicyI6WyJnZXQiXX1dfQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJSb2xlQmluZGluZyIsIm1ldGFkYXRhIjp7Im5hbWUiOiJrdWJlYWRtOmt1YmVsZXQtY29uZmlnIiwibmFtZXNwYWNlIjoia3ViZS1zeXN0ZW0ifSwicm9sZVJlZiI6eyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiUm9sZSIsIm5hbWUiOiJrdWJlYWRtOmt1YmVsZXQtY29uZmlnIn0sInN1YmplY3RzIjpbeyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiR3JvdXAiLCJuYW1lIjoic3lzdGVtOmJvb3RzdHJhcHBlcnM6a3ViZWFkbTpkZWZhdWx0LW5vZGUtdG9rZW4ifSx7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJHcm91cCIsIm5hbWUiOiJzeXN0ZW06bm9kZXMifV19Ci0tLQp7ImFwaVZlcnNpb24iOiJ2MSIsImRhdGEiOnsia3ViZWxldCI6ImFwaVZlcnNpb246IGt1YmVsZXQuY29uZmlnLms4cy5pby92MWJldGExXG5jbHVzdGVyRE5TOlxuICAtIDEwLjUzLjAuMTBcbmNsdXN0ZXJEb21haW46IGNsdXN0ZXIubG9jYWxcbmtpbmQ6IEt1YmVsZXRDb25maWd1cmF0aW9uXG5yb3RhdGVDZXJ0aWZpY2F0ZXM6IHRydWVcbnNlcnZlclRMU0Jvb3RzdHJhcDogdHJ1ZVxuIn0sImtpbmQiOiJDb25maWdNYXAiLCJtZXRhZGF0YSI6eyJuYW1lIjoia3ViZWxldC1jb25maWciLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9fQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJDbHVzdGVyUm9sZSIsIm1ldGFkYXRhIjp7Im5hbWUiOiJrdWJlYWRtOmdldC1ub2RlcyJ9LCJydWxlcyI6W3siYXBpR3JvdXBzIjpbIiJdLCJyZXNvdXJjZXMiOlsibm9kZXMiXSwidmVyYnMiOlsiZ2V0Il19XX0KLS0tCnsiYXBpVmVyc2lvbiI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8vdjEiLCJraW5kIjoiQ2x1c3RlclJvbGVCaW5kaW5nIiwibWV0YWRhdGEiOnsibmFtZSI6Imt1YmVhZG06Z2V0LW5vZGVzIn0sInJvbGVSZWYiOnsiYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6IkNsdXN0ZXJSb2xlIiwibmFtZSI6Imt1YmVhZG06Z2V0LW5vZGVzIn0sInN1YmplY3RzIjpbeyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiR3JvdXAiLCJuYW1lIjoic3lzdGVtOmJvb3RzdHJhcHBlcnM6a3ViZWFkbTpkZWZhdWx0LW5vZGUtdG9rZW4ifV19Ci0tLQp7ImFwaVZlcnNpb24iOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvL3YxIiwia2luZCI6IkNsdXN0ZXJSb2xlQmluZGluZyIsIm1ldGFkYXRhIjp7Im5hbWUiOiJrdWJlYWRtOmt1YmVsZXQtYm9vdHN0cmFwIn0sInJvbGVSZWYiOnsiYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6IkNsdXN0ZXJSb2xlIiwibmFtZSI6InN5c3RlbTpub2RlLWJvb3RzdHJhcHBlciJ9LCJzdWJqZWN0cyI6W3siYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6Ikdyb3VwIiwibmFtZSI6InN5c3RlbTpib290c3RyYXBwZXJzOmt1YmVhZG06ZGVmYXVsdC1ub2RlLXRva2VuIn1dfQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJDbHVzdGVyUm9sZUJpbmRpbmciLCJtZXRhZGF0YSI6eyJuYW1lIjoia3ViZWFkbTpub2RlLWF1dG9hcHByb3ZlLWJvb3RzdHJhcCJ9LCJyb2xlUmVmIjp7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJDbHVzdGVyUm9sZSIsIm5hbWUiOiJzeXN0ZW06Y2VydGlmaWNhdGVzLms4cy5pbzpjZXJ0aWZpY2F0ZXNpZ25pbmdyZXF1ZXN0czpub2RlY2xpZW50In0sInN1YmplY3RzIjpbeyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiR3JvdXAiLCJuYW1lIjoic3lzdGVtOmJvb3RzdHJhcHBlcnM6a3ViZWFkbTpkZWZhdWx0LW5vZGUtdG9rZW4ifV19Ci0tLQp7ImFwaVZlcnNpb24iOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvL3YxIiwia2luZCI6IkNsdXN0ZXJSb2xlQmluZGluZyIsIm1ldGFkYXRhIjp7Im5hbWUiOiJrdWJlYWRtOm5vZGUtYXV0b2FwcHJvdmUtY2VydGlmaWNhdGUtcm90YXRpb24ifSwicm9sZVJlZiI6eyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiQ2x1c3RlclJvbGUiLCJuYW1lIjoic3lzdGVtOmNlcnRpZmljYXRlcy5rOHMuaW86Y2VydGlmaWNhdGVzaWduaW5ncmVxdWVzdHM6c2VsZm5vZGVjbGllbnQifSwic3ViamVjdHMiOlt7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJHcm91cCIsIm5hbWUiOiJzeXN0ZW06bm9kZXMifV19Ci0tLQp7ImFwaVZlcnNpb24iOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvL3YxIiwia2luZCI6IkNsdXN0ZXJSb2xlQmluZGluZyIsIm1ldGFkYXRhIjp7Im5hbWUiOiJrdWJlYWRtOmFwaXNlcnZlci1rdWJlbGV0LWNsaWVudCJ9LCJyb2xlUmVmIjp7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJDbHVzdGVyUm9sZSIsIm5hbWUiOiJzeXN0ZW06a3ViZWxldC1hcGktYWRtaW4ifSwic3ViamVjdHMiOlt7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJVc2VyIiwibmFtZSI6Imt1YmUtYXBpc2VydmVyLWt1YmVsZXQtY2xpZW50In1dfQotLS0KeyJhcGlWZXJzaW9uIjoidjEiLCJraW5kIjoiU2VydmljZUFjY291bnQiLCJtZXRhZGF0YSI6eyJuYW1lIjoia3ViZS1wcm94eSIsIm5hbWVzcGFjZSI6Imt1YmUtc3lzdGVtIn19Ci0tLQp7ImFwaVZlcnNpb24iOiJhcHBzL3YxIiwia2luZCI6IkRhZW1vblNldCIsIm1ldGFkYXRhIjp7ImxhYmVscyI6eyJrOHMtYXBwIjoia3ViZS1wcm94eSJ9LCJuYW1lIjoia3ViZS1wcm94eSIsIm5hbWVzcGFjZSI6Imt1YmUtc3lzdGVtIn0sInNwZWMiOnsic2VsZWN0b3IiOnsibWF0Y2hMYWJlbHMiOnsiazhzLWFwcCI6Imt1YmUtcHJveHkifX0sInRlbXBsYXRlIjp7Im1ldGFkYXRhIjp7ImFubm90YXRpb25zIjp7Im1hbmFnZWRjbHVzdGVyLmZuLmNyb3NzcGxhbmUuaW8vY29uZmlnLWhhc2giOiJjZDI3ODk0YyJ9LCJsYWJlbHMiOnsiazhzLWFwcCI6Imt1YmUtcHJveHkifX0sInNwZWMiOnsiY29udGFpbmVycyI6W3siY29tbWFuZCI6WyIvdXNyL2xvY2FsL2Jpbi9rdWJlLXByb3h5IiwiLS1jb25maWc9L3Zhci9saWIva3ViZS1wcm94eS9jb25maWcuY29uZiIsIi0taG9zdG5hbWUtb3ZlcnJpZGU9JChOT0RFX05BTUUpIl0sImVudiI6W3sibmFtZSI6Ik5PREVfTkFNRSIsInZhbHVlRnJvbSI6eyJmaWVsZFJlZiI6eyJhcGlWZXJzaW9uIjoidjEiLCJmaWVsZFBhdGgiOiJzcGVjLm5vZGVOYW1lIn19fSx7Im5hbWUiOiJLVUJFUk5FVEVTX1NFUlZJQ0VfSE9TVCIsInZhbHVlIjoiZGVtby1hcGkudGVhbS1hLnN2YyJ9LHsibmFtZSI6IktVQkVSTkVURVNfU0VSVklDRV9QT1JUIiwidmFsdWUiOiI2NDQzIn1dLCJpbWFnZSI6InJlZ2lzdHJ5Lms4cy5pby9rdWJlLXByb3h5OnYxLjM0LjMiLCJuYW1lIjoia3ViZS1wcm94eSIsInJlc291cmNlcyI6eyJyZXF1ZXN0cyI6eyJjcHUiOiIxMG0iLCJtZW1vcnkiOiIzMk1pIn19LCJzZWN1cml0eUNvbnRleHQiOnsicHJpdmlsZWdlZCI6dHJ1ZX0sInZvbHVtZU1vdW50cyI6W3sibW91bnRQYXRoIjoiL3J1bi94dGFibGVzLmxvY2siLCJuYW1lIjoieHRhYmxlcy1sb2NrIn0seyJtb3VudFBhdGgiOiIvbGliL21vZHVsZXMiLCJuYW1lIjoibW9kdWxlcyIsInJlYWRPbmx5Ijp0cnVlfSx7Im1vdW50UGF0aCI6Ii92YXIvbGliL2t1YmUtcHJveHkiLCJuYW1lIjoiY29uZmlnIiwicmVhZE9ubHkiOnRydWV9XX1dLCJob3N0TmV0d29yayI6dHJ1ZSwibm9kZVNlbGVjdG9yIjp7Imt1YmVybmV0ZXMuaW8vb3MiOiJsaW51eCJ9LCJwcmlvcml0eUNsYXNzTmFtZSI6InN5c3RlbS1ub2RlLWNyaXRpY2FsIiwic2VydmljZUFjY291bnROYW1lIjoia3ViZS1wcm94eSIsInRvbGVyYXRpb25zIjpbeyJvcGVyYXRvciI6IkV4aXN0cyJ9XSwidm9sdW1lcyI6W3siaG9zdFBhdGgiOnsicGF0aCI6Ii9ydW4veHRhYmxlcy5sb2NrIiwidHlwZSI6IkZpbGVPckNyZWF0ZSJ9LCJuYW1lIjoieHRhYmxlcy1sb2NrIn0seyJob3N0UGF0aCI6eyJwYXRoIjoiL2xpYi9tb2R1bGVzIn0sIm5hbWUiOiJtb2R1bGVzIn0seyJjb25maWdNYXAiOnsibmFtZSI6Imt1YmUtcHJveHkifSwibmFtZSI6ImNvbmZpZyJ9XX19fX0KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwiZGF0YSI6eyJjb25maWcuY29uZiI6ImFwaVZlcnNpb246IGt1YmVwcm94eS5jb25maWcuazhzLmlvL3YxYWxwaGExXG5jbHVzdGVyQ0lEUjogMTAuNTIuMC4wLzE2XG5jb25udHJhY2s6XG4gIG1heFBlckNvcmU6IDBcbmtpbmQ6IEt1YmVQcm94eUNvbmZpZ3VyYXRpb25cbiJ9LCJraW5kIjoiQ29uZmlnTWFwIiwibWV0YWRhdGEiOnsibmFtZSI6Imt1YmUtcHJveHkiLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9fQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJDbHVzdGVyUm9sZUJpbmRpbmciLCJtZXRhZGF0YSI6eyJuYW1lIjoia3ViZWFkbTpub2RlLXByb3hpZXIifSwicm9sZVJlZiI6eyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiQ2x1c3RlclJvbGUiLCJuYW1lIjoic3lzdGVtOm5vZGUtcHJveGllciJ9LCJzdWJqZWN0cyI6W3sia2luZCI6IlNlcnZpY2VBY2NvdW50IiwibmFtZSI6Imt1YmUtcHJveHkiLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9XX0KLS0tCnsiYXBpVmVyc2lvbiI6InYxIiwia2luZCI6IlNlcnZpY2VBY2NvdW50IiwibWV0YWRhdGEiOnsibmFtZSI6Imt1YmUtcm91dGVyIiwibmFtZXNwYWNlIjoia3ViZS1zeXN0ZW0ifX0KLS0tCnsiYXBpVmVyc2lvbiI6ImFwcHMvdjEiLCJraW5kIjoiRGFlbW9uU2V0IiwibWV0YWRhdGEiOnsibGFiZWxzIjp7Ims4cy1hcHAiOiJrdWJlLXJvdXRlciJ9LCJuYW1lIjoia3ViZS1yb3V0ZXIiLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9LCJzcGVjIjp7InNlbGVjdG9yIjp7Im1hdGNoTGFiZWxzIjp7Ims4cy1hcHAiOiJrdWJlLXJvdXRlciJ9fSwidGVtcGxhdGUiOnsibWV0YWRhdGEiOnsibGFiZWxzIjp7Ims4cy1hcHAiOiJrdWJlLXJvdXRlciJ9fSwic3BlYyI6eyJjb250YWluZXJzIjpbeyJhcmdzIjpbIi0tcnVuLXJvdXRlcj10cnVlIiwiLS1ydW4tZmlyZXdhbGw9dHJ1ZSIsIi0tcnVuLXNlcnZpY2UtcHJveHk9ZmFsc2UiLCItLWJncC1ncmFjZWZ1bC1yZXN0YXJ0PXRydWUiLCItLWVuYWJsZS1pcHY0PXRydWUiLCItLWVuYWJsZS1pcHY2PWZhbHNlIiwiLS1zZXJ2aWNlLWNsdXN0ZXItaXAtcmFuZ2U9MTAuNTMuMC4wLzE2IiwiLS1vdmVybGF5LXR5cGU9ZnVsbCIsIi0tb3ZlcmxheS1lbmNhcD1mb3UiLCItLXJvdXRlcy1zeW5jLXBlcmlvZD0xNXMiXSwiZW52IjpbeyJuYW1lIjoiUE9EX05BTUUiLCJ2YWx1ZUZyb20iOnsiZmllbGRSZWYiOnsiYXBpVmVyc2lvbiI6InYxIiwiZmllbGRQYXRoIjoibWV0YWRhdGEubmFtZSJ9fX0seyJuYW1lIjoiS1VCRV9ST1VURVJfQ05JX0NPTkZfRklMRSIsInZhbHVlIjoiL2V0Yy9jbmkvbmV0LmQvMTAta3ViZXJvdXRlci5jb25mbGlzdCJ9LHsibmFtZSI6Ik5PREVfTkFNRSIsInZhbHVlRnJvbSI6eyJmaWVsZFJlZiI6eyJhcGlWZXJzaW9uIjoidjEiLCJmaWVsZFBhdGgiOiJzcGVjLm5vZGVOYW1lIn19fSx7Im5hbWUiOiJLVUJFUk5FVEVTX1NFUlZJQ0VfSE9TVCIsInZhbHVlIjoiZGVtby1hcGkudGVhbS1hLnN2YyJ9LHsibmFtZSI6IktVQkVSTkVURVNfU0VSVklDRV9QT1JUIiwidmFsdWUiOiI2NDQzIn1dLCJpbWFnZSI6ImRvY2tlci5pby9jbG91ZG5hdGl2ZWxhYnMva3ViZS1yb3V0ZXI6djIuNi4yIiwibGl2ZW5lc3NQcm9iZSI6eyJmYWlsdXJlVGhyZXNob2xkIjoyMCwiaHR0cEdldCI6eyJwYXRoIjoiL2hlYWx0aHoiLCJwb3J0IjoyMDI0NH0sInBlcmlvZFNlY29uZHMiOjE1LCJ0aW1lb3V0U2Vjb25kcyI6MTB9LCJuYW1lIjoia3ViZS1yb3V0ZXIiLCJyZXNvdXJjZXMiOnsicmVxdWVzdHMiOnsiY3B1IjoiMjBtIiwibWVtb3J5IjoiNjRNaSJ9fSwic2VjdXJpdHlDb250ZXh0Ijp7InByaXZpbGVnZWQiOnRydWV9LCJ2b2x1bWVNb3VudHMiOlt7Im1vdW50UGF0aCI6Ii9ydW4veHRhYmxlcy5sb2NrIiwibmFtZSI6Inh0YWJsZXMtbG9jayJ9LHsibW91bnRQYXRoIjoiL2xpYi9tb2R1bGVzIiwibmFtZSI6Im1vZHVsZXMiLCJyZWFkT25seSI6dHJ1ZX0seyJtb3VudFBhdGgiOiIvZXRjL2NuaS9uZXQuZCIsIm5hbWUiOiJjbmkifV19XSwiaG9zdE5ldHdvcmsiOnRydWUsImluaXRDb250YWluZXJzIjpbeyJjb21tYW5kIjpbIi9iaW4vc2giLCItYyIsIlsgLWYgXCIkMlwiIF0gfHwgeyBjcCBcIiQxXCIgXCIkMi5wYXJ0aWFsXCIgJiYgbXYgXCIkMi5wYXJ0aWFsXCIgXCIkMlwiOyB9IiwiaW5zdGFsbC1jbmkiLCIvZXRjL2t1YmUtcm91dGVyLzEwLWt1YmVyb3V0ZXIuY29uZmxpc3QiLCIvZXRjL2NuaS9uZXQuZC8xMC1rdWJlcm91dGVyLmNvbmZsaXN0Il0sImltYWdlIjoiZG9ja2VyLmlvL2Nsb3VkbmF0aXZlbGFicy9rdWJlLXJvdXRlcjp2Mi42LjIiLCJuYW1lIjoiaW5zdGFsbC1jbmkiLCJ2b2x1bWVNb3VudHMiOlt7Im1vdW50UGF0aCI6Ii9ldGMvY25pL25ldC5kIiwibmFtZSI6ImNuaSJ9LHsibW91bnRQYXRoIjoiL2V0Yy9rdWJlLXJvdXRlciIsIm5hbWUiOiJjb25maWciLCJyZWFkT25seSI6dHJ1ZX1dfV0sIm5vZGVTZWxlY3RvciI6eyJrdWJlcm5ldGVzLmlvL29zIjoibGludXgifSwicHJpb3JpdHlDbGFzc05hbWUiOiJzeXN0ZW0tbm9kZS1jcml0aWNhbCIsInNlcnZpY2VBY2NvdW50TmFtZSI6Imt1YmUtcm91dGVyIiwidG9sZXJhdGlvbnMiOlt7Im9wZXJhdG9yIjoiRXhpc3RzIn1dLCJ2b2x1bWVzIjpbeyJob3N0UGF0aCI6eyJwYXRoIjoiL3J1bi94dGFibGVzLmxvY2siLCJ0eXBlIjoiRmlsZU9yQ3JlYXRlIn0sIm5hbWUiOiJ4dGFibGVzLWxvY2sifSx7Imhvc3RQYXRoIjp7InBhdGgiOiIvbGliL21vZHVsZXMifSwibmFtZSI6Im1vZHVsZXMifSx7Imhvc3RQYXRoIjp7InBhdGgiOiIvZXRjL2NuaS9uZXQuZCIsInR5cGUiOiJEaXJlY3RvcnlPckNyZWF0ZSJ9LCJuYW1lIjoiY25pIn0seyJjb25maWdNYXAiOnsibmFtZSI6Imt1YmUtcm91dGVyIn0sIm5hbWUiOiJjb25maWcifV19fX19Ci0tLQp7ImFwaVZlcnNpb24iOiJ2MSIsImRhdGEiOnsiMTAta3ViZXJvdXRlci5jb25mbGlzdCI6IntcbiAgXCJjbmlWZXJzaW9uXCI6IFwiMC4zLjFcIixcbiAgXCJuYW1lXCI6IFwia3ViZS1yb3V0ZXJcIixcbiAgXCJwbHVnaW5zXCI6IFtcbiAgICB7XCJuYW1lXCI6IFwia3ViZXJuZXRlc1wiLCBcInR5cGVcIjogXCJicmlkZ2VcIiwgXCJicmlkZ2VcIjogXCJrdWJlLWJyaWRnZVwiLCBcImlzRGVmYXVsdEdhdGV3YXlcIjogdHJ1ZSwgXCJoYWlycGluTW9kZVwiOiB0cnVlLCBcImlwYW1cIjoge1widHlwZVwiOiBcImhvc3QtbG9jYWxcIn19LFxuICAgIHtcInR5cGVcIjogXCJwb3J0bWFwXCIsIFwiY2FwYWJpbGl0aWVzXCI6IHtcInBvcnRNYXBwaW5nc1wiOiB0cnVlfX1cbiAgXVxufVxuIn0sImtpbmQiOiJDb25maWdNYXAiLCJtZXRhZGF0YSI6eyJuYW1lIjoia3ViZS1yb3V0ZXIiLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9fQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJDbHVzdGVyUm9sZSIsIm1ldGFkYXRhIjp7Im5hbWUiOiJrdWJlLXJvdXRlciJ9LCJydWxlcyI6W3siYXBpR3JvdXBzIjpbIiJdLCJyZXNvdXJjZXMiOlsibmFtZXNwYWNlcyIsInBvZHMiLCJzZXJ2aWNlcyIsIm5vZGVzIiwiZW5kcG9pbnRzIl0sInZlcmJzIjpbImdldCIsImxpc3QiLCJ3YXRjaCJdfSx7ImFwaUdyb3VwcyI6WyJkaXNjb3ZlcnkuazhzLmlvIl0sInJlc291cmNlcyI6WyJlbmRwb2ludHNsaWNlcyJdLCJ2ZXJicyI6WyJnZXQiLCJsaXN0Iiwid2F0Y2giXX0seyJhcGlHcm91cHMiOlsibmV0d29ya2luZy5rOHMuaW8iXSwicmVzb3VyY2VzIjpbIm5ldHdvcmtwb2xpY2llcyJdLCJ2ZXJicyI6WyJnZXQiLCJsaXN0Iiwid2F0Y2giXX1dfQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJDbHVzdGVyUm9sZUJpbmRpbmciLCJtZXRhZGF0YSI6eyJuYW1lIjoia3ViZS1yb3V0ZXIifSwicm9sZVJlZiI6eyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiQ2x1c3RlclJvbGUiLCJuYW1lIjoia3ViZS1yb3V0ZXIifSwic3ViamVjdHMiOlt7ImtpbmQiOiJTZXJ2aWNlQWNjb3VudCIsIm5hbWUiOiJrdWJlLXJvdXRlciIsIm5hbWVzcGFjZSI6Imt1YmUtc3lzdGVtIn1dfQotLS0KeyJhcGlWZXJzaW9uIjoidjEiLCJraW5kIjoiU2VydmljZUFjY291bnQiLCJtZXRhZGF0YSI6eyJuYW1lIjoia29ubmVjdGl2aXR5LWFnZW50IiwibmFtZXNwYWNlIjoia3ViZS1zeXN0ZW0ifX0KLS0tCnsiYXBpVmVyc2lvbiI6ImFwcHMvdjEiLCJraW5kIjoiRGFlbW9uU2V0IiwibWV0YWRhdGEiOnsibGFiZWxzIjp7Ims4cy1hcHAiOiJrb25uZWN0aXZpdHktYWdlbnQifSwibmFtZSI6Imtvbm5lY3Rpdml0eS1hZ2VudCIsIm5hbWVzcGFjZSI6Imt1YmUtc3lzdGVtIn0sInNwZWMiOnsic2VsZWN0b3IiOnsibWF0Y2hMYWJlbHMiOnsiazhzLWFwcCI6Imtvbm5lY3Rpdml0eS1hZ2VudCJ9fSwidGVtcGxhdGUiOnsibWV0YWRhdGEiOnsibGFiZWxzIjp7Ims4cy1hcHAiOiJrb25uZWN0aXZpdHktYWdlbnQifX0sInNwZWMiOnsiY29udGFpbmVycyI6W3siYXJncyI6WyItLXByb3h5LXNlcnZlci1ob3N0PWRlbW8tYXBpLnRlYW0tYS5zdmMiLCItLXByb3h5LXNlcnZlci1wb3J0PTgxMzIiLCItLWNhLWNlcnQ9L3Zhci9ydW4vc2VjcmV0cy9rdWJlcm5ldGVzLmlvL3NlcnZpY2VhY2NvdW50L2NhLmNydCIsIi0tc2VydmljZS1hY2NvdW50LXRva2VuLXBhdGg9L3Zhci9ydW4vc2VjcmV0cy90b2tlbnMvdG9rZW4iLCItLWFnZW50LWlkZW50aWZpZXJzPWlwdjQ9JChOT0RFX0lQKSIsIi0tY291bnQtc2VydmVyLWxlYXNlcyIsIi0tc3luYy1pbnRlcnZhbC1jYXA9NXMiXSwiY29tbWFuZCI6WyIvcHJveHktYWdlbnQiXSwiZW52IjpbeyJuYW1lIjoiTk9ERV9JUCIsInZhbHVlRnJvbSI6eyJmaWVsZFJlZiI6eyJhcGlWZXJzaW9uIjoidjEiLCJmaWVsZFBhdGgiOiJzdGF0dXMuaG9zdElQIn19fSx7Im5hbWUiOiJOT0RFX05BTUUiLCJ2YWx1ZUZyb20iOnsiZmllbGRSZWYiOnsiYXBpVmVyc2lvbiI6InYxIiwiZmllbGRQYXRoIjoic3BlYy5ub2RlTmFtZSJ9fX0seyJuYW1lIjoiS1VCRVJORVRFU19TRVJWSUNFX0hPU1QiLCJ2YWx1ZSI6ImRlbW8tYXBpLnRlYW0tYS5zdmMifSx7Im5hbWUiOiJLVUJFUk5FVEVTX1NFUlZJQ0VfUE9SVCIsInZhbHVlIjoiNjQ0MyJ9XSwiaW1hZ2UiOiJyZWdpc3RyeS5rOHMuaW8va2FzLW5ldHdvcmstcHJveHkvcHJveHktYWdlbnQ6djAuMzYuMCIsImxpdmVuZXNzUHJvYmUiOnsiZmFpbHVyZVRocmVzaG9sZCI6MjAsImh0dHBHZXQiOnsicGF0aCI6Ii9oZWFsdGh6IiwicG9ydCI6ODA5M30sInBlcmlvZFNlY29uZHMiOjE1LCJ0aW1lb3V0U2Vjb25kcyI6MTB9LCJuYW1lIjoia29ubmVjdGl2aXR5LWFnZW50IiwicmVzb3VyY2VzIjp7InJlcXVlc3RzIjp7ImNwdSI6IjEwbSIsIm1lbW9yeSI6IjMyTWkifX0sInNlY3VyaXR5Q29udGV4dCI6eyJhbGxvd1ByaXZpbGVnZUVzY2FsYXRpb24iOmZhbHNlLCJjYXBhYmlsaXRpZXMiOnsiZHJvcCI6WyJBTEwiXX0sInJlYWRPbmx5Um9vdEZpbGVzeXN0ZW0iOnRydWV9LCJ2b2x1bWVNb3VudHMiOlt7Im1vdW50UGF0aCI6Ii92YXIvcnVuL3NlY3JldHMvdG9rZW5zIiwibmFtZSI6InRva2VuIiwicmVhZE9ubHkiOnRydWV9XX1dLCJob3N0TmV0d29yayI6dHJ1ZSwibm9kZVNlbGVjdG9yIjp7Imt1YmVybmV0ZXMuaW8vb3MiOiJsaW51eCJ9LCJwcmlvcml0eUNsYXNzTmFtZSI6InN5c3RlbS1ub2RlLWNyaXRpY2FsIiwic2VjdXJpdHlDb250ZXh0Ijp7ImZzR3JvdXAiOjEwMDEsImZzR3JvdXBDaGFuZ2VQb2xpY3kiOiJPblJvb3RNaXNtYXRjaCIsInJ1bkFzR3JvdXAiOjEwMDEsInJ1bkFzTm9uUm9vdCI6dHJ1ZSwicnVuQXNVc2VyIjoxMDAxLCJzZWNjb21wUHJvZmlsZSI6eyJ0eXBlIjoiUnVudGltZURlZmF1bHQifX0sInNlcnZpY2VBY2NvdW50TmFtZSI6Imtvbm5lY3Rpdml0eS1hZ2VudCIsInRvbGVyYXRpb25zIjpbeyJvcGVyYXRvciI6IkV4aXN0cyJ9XSwidm9sdW1lcyI6W3sibmFtZSI6InRva2VuIiwicHJvamVjdGVkIjp7InNvdXJjZXMiOlt7InNlcnZpY2VBY2NvdW50VG9rZW4iOnsiYXVkaWVuY2UiOiJzeXN0ZW06a29ubmVjdGl2aXR5LXNlcnZlciIsInBhdGgiOiJ0b2tlbiJ9fV19fV19fX19Ci0tLQp7ImFwaVZlcnNpb24iOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvL3YxIiwia2luZCI6IlJvbGUiLCJtZXRhZGF0YSI6eyJuYW1lIjoia29ubmVjdGl2aXR5LWFnZW50IiwibmFtZXNwYWNlIjoia3ViZS1zeXN0ZW0ifSwicnVsZXMiOlt7ImFwaUdyb3VwcyI6WyJjb29yZGluYXRpb24uazhzLmlvIl0sInJlc291cmNlcyI6WyJsZWFzZXMiXSwidmVyYnMiOlsibGlzdCIsIndhdGNoIl19XX0KLS0tCnsiYXBpVmVyc2lvbiI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8vdjEiLCJraW5kIjoiUm9sZUJpbmRpbmciLCJtZXRhZGF0YSI6eyJuYW1lIjoia29ubmVjdGl2aXR5LWFnZW50IiwibmFtZXNwYWNlIjoia3ViZS1zeXN0ZW0ifSwicm9sZVJlZiI6eyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiUm9sZSIsIm5hbWUiOiJrb25uZWN0aXZpdHktYWdlbnQifSwic3ViamVjdHMiOlt7ImtpbmQiOiJTZXJ2aWNlQWNjb3VudCIsIm5hbWUiOiJrb25uZWN0aXZpdHktYWdlbnQiLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9XX0KLS0tCnsiYXBpVmVyc2lvbiI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8vdjEiLCJraW5kIjoiUm9sZSIsIm1ldGFkYXRhIjp7Im5hbWUiOiJzeXN0ZW06a29ubmVjdGl2aXR5LXNlcnZlciIsIm5hbWVzcGFjZSI6Imt1YmUtc3lzdGVtIn0sInJ1bGVzIjpbeyJhcGlHcm91cHMiOlsiY29vcmRpbmF0aW9uLms4cy5pbyJdLCJyZXNvdXJjZXMiOlsibGVhc2VzIl0sInZlcmJzIjpbImdldCIsImxpc3QiLCJ3YXRjaCIsImNyZWF0ZSIsInVwZGF0ZSIsImRlbGV0ZSJdfV19Ci0tLQp7ImFwaVZlcnNpb24iOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvL3YxIiwia2luZCI6IlJvbGVCaW5kaW5nIiwibWV0YWRhdGEiOnsibmFtZSI6InN5c3RlbTprb25uZWN0aXZpdHktc2VydmVyIiwibmFtZXNwYWNlIjoia3ViZS1zeXN0ZW0ifSwicm9sZVJlZiI6eyJhcGlHcm91cCI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8iLCJraW5kIjoiUm9sZSIsIm5hbWUiOiJzeXN0ZW06a29ubmVjdGl2aXR5LXNlcnZlciJ9LCJzdWJqZWN0cyI6W3siYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6IlVzZXIiLCJuYW1lIjoic3lzdGVtOmtvbm5lY3Rpdml0eS1zZXJ2ZXIifV19Ci0tLQp7ImFwaVZlcnNpb24iOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvL3YxIiwia2luZCI6IkNsdXN0ZXJSb2xlQmluZGluZyIsIm1ldGFkYXRhIjp7Im5hbWUiOiJzeXN0ZW06a29ubmVjdGl2aXR5LXNlcnZlciJ9LCJyb2xlUmVmIjp7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJDbHVzdGVyUm9sZSIsIm5hbWUiOiJzeXN0ZW06YXV0aC1kZWxlZ2F0b3IifSwic3ViamVjdHMiOlt7ImFwaUdyb3VwIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pbyIsImtpbmQiOiJVc2VyIiwibmFtZSI6InN5c3RlbTprb25uZWN0aXZpdHktc2VydmVyIn1dfQotLS0KeyJhcGlWZXJzaW9uIjoicmJhYy5hdXRob3JpemF0aW9uLms4cy5pby92MSIsImtpbmQiOiJDbHVzdGVyUm9sZSIsIm1ldGFkYXRhIjp7Im5hbWUiOiJzeXN0ZW06Y29yZWRucyJ9LCJydWxlcyI6W3siYXBpR3JvdXBzIjpbIiJdLCJyZXNvdXJjZXMiOlsiZW5kcG9pbnRzIiwic2VydmljZXMiLCJwb2RzIiwibmFtZXNwYWNlcyJdLCJ2ZXJicyI6WyJsaXN0Iiwid2F0Y2giXX0seyJhcGlHcm91cHMiOlsiZGlzY292ZXJ5Lms4cy5pbyJdLCJyZXNvdXJjZXMiOlsiZW5kcG9pbnRzbGljZXMiXSwidmVyYnMiOlsibGlzdCIsIndhdGNoIl19XX0KLS0tCnsiYXBpVmVyc2lvbiI6InJiYWMuYXV0aG9yaXphdGlvbi5rOHMuaW8vdjEiLCJraW5kIjoiQ2x1c3RlclJvbGVCaW5kaW5nIiwibWV0YWRhdGEiOnsibmFtZSI6InN5c3RlbTpjb3JlZG5zIn0sInJvbGVSZWYiOnsiYXBpR3JvdXAiOiJyYmFjLmF1dGhvcml6YXRpb24uazhzLmlvIiwia2luZCI6IkNsdXN0ZXJSb2xlIiwibmFtZSI6InN5c3RlbTpjb3JlZG5zIn0sInN1YmplY3RzIjpbeyJraW5kIjoiU2VydmljZUFjY291bnQiLCJuYW1lIjoiY29yZWRucyIsIm5hbWVzcGFjZSI6Imt1YmUtc3lzdGVtIn1dfQotLS0KeyJhcGlWZXJzaW9uIjoidjEiLCJraW5kIjoiU2VydmljZUFjY291bnQiLCJtZXRhZGF0YSI6eyJuYW1lIjoiY29yZWRucyIsIm5hbWVzcGFjZSI6Imt1YmUtc3lzdGVtIn19Ci0tLQp7ImFwaVZlcnNpb24iOiJ2MSIsImRhdGEiOnsiQ29yZWZpbGUiOiIuOjUzIHtcbiAgICBlcnJvcnNcbiAgICBoZWFsdGgge1xuICAgICAgICBsYW1lZHVjayA1c1xuICAgIH1cbiAgICByZWFkeVxuICAgIGt1YmVybmV0ZXMgY2x1c3Rlci5sb2NhbCBpbi1hZGRyLmFycGEgaXA2LmFycGEge1xuICAgICAgICBwb2RzIGluc2VjdXJlXG4gICAgICAgIGZhbGx0aHJvdWdoIGluLWFkZHIuYXJwYSBpcDYuYXJwYVxuICAgIH1cbiAgICBwcm9tZXRoZXVzIDo5MTUzXG4gICAgZm9yd2FyZCAuIC9ldGMvcmVzb2x2LmNvbmZcbiAgICBjYWNoZSAzMFxuICAgIGxvb3BcbiAgICByZWxvYWRcbiAgICBsb2FkYmFsYW5jZVxufVxuIn0sImtpbmQiOiJDb25maWdNYXAiLCJtZXRhZGF0YSI6eyJuYW1lIjoiY29yZWRucyIsIm5hbWVzcGFjZSI6Imt1YmUtc3lzdGVtIn19Ci0tLQp7ImFwaVZlcnNpb24iOiJ2MSIsImtpbmQiOiJTZXJ2aWNlIiwibWV0YWRhdGEiOnsibGFiZWxzIjp7Ims4cy1hcHAiOiJrdWJlLWRucyJ9LCJuYW1lIjoia3ViZS1kbnMiLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9LCJzcGVjIjp7ImNsdXN0ZXJJUCI6IjEwLjUzLjAuMTAiLCJwb3J0cyI6W3sibmFtZSI6ImRucyIsInBvcnQiOjUzLCJwcm90b2NvbCI6IlVEUCIsInRhcmdldFBvcnQiOiJkbnMifSx7Im5hbWUiOiJkbnMtdGNwIiwicG9ydCI6NTMsInByb3RvY29sIjoiVENQIiwidGFyZ2V0UG9ydCI6ImRucy10Y3AifSx7Im5hbWUiOiJtZXRyaWNzIiwicG9ydCI6OTE1MywicHJvdG9jb2wiOiJUQ1AiLCJ0YXJnZXRQb3J0IjoibWV0cmljcyJ9XSwic2VsZWN0b3IiOnsiazhzLWFwcCI6Imt1YmUtZG5zIn19fQotLS0KeyJhcGlWZXJzaW9uIjoiYXBwcy92MSIsImtpbmQiOiJEZXBsb3ltZW50IiwibWV0YWRhdGEiOnsibGFiZWxzIjp7Ims4cy1hcHAiOiJrdWJlLWRucyJ9LCJuYW1lIjoiY29yZWRucyIsIm5hbWVzcGFjZSI6Imt1YmUtc3lzdGVtIn0sInNwZWMiOnsicmVwbGljYXMiOjIsInNlbGVjdG9yIjp7Im1hdGNoTGFiZWxzIjp7Ims4cy1hcHAiOiJrdWJlLWRucyJ9fSwidGVtcGxhdGUiOnsibWV0YWRhdGEiOnsibGFiZWxzIjp7Ims4cy1hcHAiOiJrdWJlLWRucyJ9fSwic3BlYyI6eyJhZmZpbml0eSI6eyJwb2RBbnRpQWZmaW5pdHkiOnsicHJlZmVycmVkRHVyaW5nU2NoZWR1bGluZ0lnbm9yZWREdXJpbmdFeGVjdXRpb24iOlt7InBvZEFmZmluaXR5VGVybSI6eyJsYWJlbFNlbGVjdG9yIjp7Im1hdGNoTGFiZWxzIjp7Ims4cy1hcHAiOiJrdWJlLWRucyJ9fSwidG9wb2xvZ3lLZXkiOiJrdWJlcm5ldGVzLmlvL2hvc3RuYW1lIn0sIndlaWdodCI6MTAwfSx7InBvZEFmZmluaXR5VGVybSI6eyJsYWJlbFNlbGVjdG9yIjp7Im1hdGNoTGFiZWxzIjp7Ims4cy1hcHAiOiJrdWJlLWRucyJ9fSwidG9wb2xvZ3lLZXkiOiJ0b3BvbG9neS5rdWJlcm5ldGVzLmlvL3pvbmUifSwid2VpZ2h0Ijo1MH1dfX0sImNvbnRhaW5lcnMiOlt7ImFyZ3MiOlsiLWNvbmYiLCIvZXRjL2NvcmVkbnMvQ29yZWZpbGUiXSwiaW1hZ2UiOiJyZWdpc3RyeS5rOHMuaW8vY29yZWRucy9jb3JlZG5zOnYxLjEyLjEiLCJsaXZlbmVzc1Byb2JlIjp7ImZhaWx1cmVUaHJlc2hvbGQiOjgsImh0dHBHZXQiOnsicGF0aCI6Ii9oZWFsdGgiLCJwb3J0IjoiaGVhbHRoIn0sInBlcmlvZFNlY29uZHMiOjE1LCJ0aW1lb3V0U2Vjb25kcyI6NX0sIm5hbWUiOiJjb3JlZG5zIiwicG9ydHMiOlt7ImNvbnRhaW5lclBvcnQiOjUzLCJuYW1lIjoiZG5zIiwicHJvdG9jb2wiOiJVRFAifSx7ImNvbnRhaW5lclBvcnQiOjUzLCJuYW1lIjoiZG5zLXRjcCIsInByb3RvY29sIjoiVENQIn0seyJjb250YWluZXJQb3J0Ijo5MTUzLCJuYW1lIjoibWV0cmljcyIsInByb3RvY29sIjoiVENQIn0seyJjb250YWluZXJQb3J0Ijo4MDgwLCJuYW1lIjoiaGVhbHRoIiwicHJvdG9jb2wiOiJUQ1AifSx7ImNvbnRhaW5lclBvcnQiOjgxODEsIm5hbWUiOiJyZWFkeSIsInByb3RvY29sIjoiVENQIn1dLCJyZWFkaW5lc3NQcm9iZSI6eyJmYWlsdXJlVGhyZXNob2xkIjoxMCwiaHR0cEdldCI6eyJwYXRoIjoiL3JlYWR5IiwicG9ydCI6InJlYWR5In0sInBlcmlvZFNlY29uZHMiOjIsInRpbWVvdXRTZWNvbmRzIjo1fSwicmVzb3VyY2VzIjp7InJlcXVlc3RzIjp7ImNwdSI6IjUwbSIsIm1lbW9yeSI6IjcwTWkifX0sInNlY3VyaXR5Q29udGV4dCI6eyJhbGxvd1ByaXZpbGVnZUVzY2FsYXRpb24iOmZhbHNlLCJjYXBhYmlsaXRpZXMiOnsiYWRkIjpbIk5FVF9CSU5EX1NFUlZJQ0UiXSwiZHJvcCI6WyJBTEwiXX0sInJlYWRPbmx5Um9vdEZpbGVzeXN0ZW0iOnRydWV9LCJ2b2x1bWVNb3VudHMiOlt7Im1vdW50UGF0aCI6Ii9ldGMvY29yZWRucyIsIm5hbWUiOiJjb25maWciLCJyZWFkT25seSI6dHJ1ZX1dfV0sImRuc1BvbGljeSI6IkRlZmF1bHQiLCJub2RlU2VsZWN0b3IiOnsia3ViZXJuZXRlcy5pby9vcyI6ImxpbnV4In0sInByaW9yaXR5Q2xhc3NOYW1lIjoic3lzdGVtLWNsdXN0ZXItY3JpdGljYWwiLCJzZWN1cml0eUNvbnRleHQiOnsiZnNHcm91cCI6NjU1MzIsImZzR3JvdXBDaGFuZ2VQb2xpY3kiOiJPblJvb3RNaXNtYXRjaCIsInJ1bkFzR3JvdXAiOjY1NTMyLCJydW5Bc05vblJvb3QiOnRydWUsInJ1bkFzVXNlciI6NjU1MzIsInNlY2NvbXBQcm9maWxlIjp7InR5cGUiOiJSdW50aW1lRGVmYXVsdCJ9fSwic2VydmljZUFjY291bnROYW1lIjoiY29yZWRucyIsInRvbGVyYXRpb25zIjpbeyJrZXkiOiJDcml0aWNhbEFkZG9uc09ubHkiLCJvcGVyYXRvciI6IkV4aXN0cyJ9XSwidm9sdW1lcyI6W3siY29uZmlnTWFwIjp7Im5hbWUiOiJjb3JlZG5zIn0sIm5hbWUiOiJjb25maWcifV19fX19Ci0tLQp7ImFwaVZlcnNpb24iOiJ2MSIsImRhdGEiOnsiYXV0aC1leHRyYS1ncm91cHMiOiJjM2x6ZEdWdE9tSnZiM1J6ZEhKaGNIQmxjbk02YTNWaVpXRmtiVHBrWldaaGRXeDBMVzV2WkdVdGRHOXJaVzQ9IiwidG9rZW4taWQiOiJZM0F5YzJsdyIsInRva2VuLXNlY3JldCI6Ik4zaDFhR0puZURKdk5HRjZiSHA2WWc9PSIsInVzYWdlLWJvb3RzdHJhcC1hdXRoZW50aWNhdGlvbiI6ImRISjFaUT09IiwidXNhZ2UtYm9vdHN0cmFwLXNpZ25pbmciOiJkSEoxWlE9PSJ9LCJraW5kIjoiU2VjcmV0IiwibWV0YWRhdGEiOnsibmFtZSI6ImJvb3RzdHJhcC10b2tlbi1jcDJzaXAiLCJuYW1lc3BhY2UiOiJrdWJlLXN5c3RlbSJ9LCJ0eXBlIjoiYm9vdHN0cmFwLmt1YmVybmV0ZXMuaW8vdG9rZW4ifQo=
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
      egress.yaml: |
        apiVersion: apiserver.k8s.io/v1beta1
        kind: EgressSelectorConfiguration
        egressSelections:
        - name: cluster
          connection:
            proxyProtocol: GRPC
            transport:
              uds:
                udsName: /var/lib/kubernetes/konnectivity.sock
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
        managedcluster.fn.crossplane.io/settings-hash: 5264ac46
        managedcluster.fn.crossplane.io/template-hash: e9669e82
        managedcluster.fn.crossplane.io/version: v1.34.3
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
            managedcluster.fn.crossplane.io/config-hash: a70c6720
            managedcluster.fn.crossplane.io/orders: '{"version":1,"reportTo":"demo-report-63f461db","prepare":{"install":true,"await":{"path":"/etc/managed-cluster/config/egress.yaml","sha256":"6d539dec6744bf08"},"files":[{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/kubernetes/pki/ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/ca.key","to":"/var/lib/kubernetes/pki/ca.key","mode":384},{"from":"/etc/managed-cluster/keys/front-proxy-ca.crt","to":"/var/lib/kubernetes/pki/front-proxy-ca.crt","mode":384},{"from":"/etc/managed-cluster/keys/sa.pub","to":"/var/lib/kubernetes/pki/sa.pub","mode":384},{"from":"/etc/managed-cluster/keys/sa.key","to":"/var/lib/kubernetes/pki/sa.key","mode":384},{"from":"/etc/managed-cluster/keys/ca.crt","to":"/var/lib/kubernetes/pki/signing.crt","mode":384,"firstBlock":true}],"leaves":[{"path":"/var/lib/kubernetes/pki/apiserver","authority":"/etc/managed-cluster/keys/ca","commonName":"kube-apiserver","names":["10.53.0.1","127.0.0.1","demo-api","demo-api.team-a","demo-api.team-a.svc","demo-api.team-a.svc.cluster.local","kubernetes","kubernetes.default","kubernetes.default.svc","kubernetes.default.svc.cluster.local","localhost"]},{"path":"/var/lib/kubernetes/pki/kubelet-client","authority":"/etc/managed-cluster/keys/ca","commonName":"kube-apiserver-kubelet-client"},{"path":"/var/lib/kubernetes/pki/front-proxy-client","authority":"/etc/managed-cluster/keys/front-proxy-ca","commonName":"front-proxy-client"},{"path":"/var/lib/kubernetes/pki/controller-manager","authority":"/etc/managed-cluster/keys/ca","commonName":"system:kube-controller-manager","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/scheduler","authority":"/etc/managed-cluster/keys/ca","commonName":"system:kube-scheduler","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/konnectivity","authority":"/etc/managed-cluster/keys/ca","commonName":"system:konnectivity-server","server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"},{"path":"/var/lib/kubernetes/pki/admin","authority":"/etc/managed-cluster/keys/ca","commonName":"managed-cluster-helper","groups":["system:masters"],"server":"https://127.0.0.1:6443","serverCA":"/var/lib/kubernetes/pki/ca.crt"}],"sqlite":{"volume":"/sqlite","mountPoint":"/var/lib/kubernetes/db"}},"server":{"kubeconfig":"/var/lib/kubernetes/pki/admin.conf","probePort":10280,"components":[{"name":"kube-controller-manager","url":"https://127.0.0.1:10257/healthz"},{"name":"kube-scheduler","url":"https://127.0.0.1:10259/healthz"},{"name":"konnectivity","url":"http://127.0.0.1:8092/healthz"}],"awaitSocket":"/var/lib/kubernetes/kine.sock","program":"kube-apiserver","companions":[{"name":"kube-controller-manager","container":"controller-manager","afterServer":true},{"name":"kube-scheduler","container":"scheduler","afterServer":true},{"name":"konnectivity","container":"konnectivity","afterServer":true,"stopsLast":true},{"name":"kine","container":"kine","stopsLast":true}]}}'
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
            - --advertise-address=127.0.0.1
            - --allow-privileged=true
            - --authorization-mode=Node,RBAC
            - --client-ca-file=/var/lib/kubernetes/pki/ca.crt
            - --egress-selector-config-file=/etc/managed-cluster/config/egress.yaml
            - --enable-admission-plugins=NodeRestriction
            - --enable-bootstrap-token-auth=true
            - --endpoint-reconciler-type=none
            - --etcd-servers=unix:///var/lib/kubernetes/kine.sock
            - --external-hostname=demo-api.team-a.svc:6443
            - --kubelet-certificate-authority=/var/lib/kubernetes/pki/ca.crt
            - --kubelet-client-certificate=/var/lib/kubernetes/pki/kubelet-client.crt
            - --kubelet-client-key=/var/lib/kubernetes/pki/kubelet-client.key
            - --kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname
            - --profiling=false
            - --proxy-client-cert-file=/var/lib/kubernetes/pki/front-proxy-client.crt
            - --proxy-client-key-file=/var/lib/kubernetes/pki/front-proxy-client.key
            - --requestheader-allowed-names=front-proxy-client
            - --requestheader-client-ca-file=/var/lib/kubernetes/pki/front-proxy-ca.crt
            - --requestheader-extra-headers-prefix=X-Remote-Extra-
            - --requestheader-group-headers=X-Remote-Group
            - --requestheader-username-headers=X-Remote-User
            - --secure-port=6443
            - --service-account-issuer=https://kubernetes.default.svc.cluster.local
            - --service-account-key-file=/var/lib/kubernetes/pki/sa.pub
            - --service-account-signing-key-file=/var/lib/kubernetes/pki/sa.key
            - --service-cluster-ip-range=10.53.0.0/16
            - --shutdown-delay-duration=5s
            - --shutdown-send-retry-after=true
            - --tls-cert-file=/var/lib/kubernetes/pki/apiserver.crt
            - --tls-private-key-file=/var/lib/kubernetes/pki/apiserver.key
            command:
            - /managed-cluster/helper
            - run
            - --
            - /usr/local/bin/kube-apiserver
            env:
            - name: GOGC
              value: "50"
            - name: KUBECONFIG
              value: /var/lib/kubernetes/pki/admin.conf
            - name: HOME
              value: /tmp
            image: registry.k8s.io/kube-apiserver:v1.34.3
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
                cpu: 100m
                memory: 256Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                add:
                - NET_BIND_SERVICE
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
            - mountPath: /var/lib/kubernetes
              name: lib
            - mountPath: /tmp
              name: tmp
            - mountPath: /etc/managed-cluster/config
              name: config
              readOnly: true
            - mountPath: /etc/managed-cluster/orders
              name: helper-orders
              readOnly: true
            - mountPath: /managed-cluster
              name: helper
          - args:
            - --listen-address=unix:///var/lib/kubernetes/kine.sock
            - --metrics-bind-address=0
            command:
            - /managed-cluster/helper
            - run-companion
            - --
            - /bin/kine
            env:
            - name: KINE_ENDPOINT
              value: sqlite:///var/lib/kubernetes/db/state.db?_journal_mode=WAL&_busy_timeout=30000&_txlock=immediate&cache=shared
            - name: GOGC
              value: "50"
            - name: CONTAINER_NAME
              value: kine
            image: ghcr.io/k3s-io/kine:v0.17.6
            name: kine
            resources:
              requests:
                cpu: 20m
                memory: 48Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
            - mountPath: /var/lib/kubernetes
              name: lib
            - mountPath: /tmp
              name: tmp
            - mountPath: /etc/managed-cluster/orders
              name: helper-orders
              readOnly: true
            - mountPath: /managed-cluster
              name: helper
            - mountPath: /var/lib/kubernetes/db
              name: data
          - args:
            - --allocate-node-cidrs=true
            - --authentication-kubeconfig=/var/lib/kubernetes/pki/controller-manager.conf
            - --authorization-kubeconfig=/var/lib/kubernetes/pki/controller-manager.conf
            - --client-ca-file=/var/lib/kubernetes/pki/ca.crt
            - --cluster-cidr=10.52.0.0/16
            - --cluster-name=demo
            - --cluster-signing-cert-file=/var/lib/kubernetes/pki/signing.crt
            - --cluster-signing-key-file=/var/lib/kubernetes/pki/ca.key
            - --controllers=*,bootstrapsigner,tokencleaner
            - --flex-volume-plugin-dir=/tmp/volume-plugins
            - --kubeconfig=/var/lib/kubernetes/pki/controller-manager.conf
            - --profiling=false
            - --requestheader-client-ca-file=/var/lib/kubernetes/pki/front-proxy-ca.crt
            - --root-ca-file=/var/lib/kubernetes/pki/ca.crt
            - --service-account-private-key-file=/var/lib/kubernetes/pki/sa.key
            - --service-cluster-ip-range=10.53.0.0/16
            - --use-service-account-credentials=true
            command:
            - /managed-cluster/helper
            - run-companion
            - --
            - /usr/local/bin/kube-controller-manager
            env:
            - name: GOGC
              value: "50"
            - name: CONTAINER_NAME
              value: controller-manager
            image: registry.k8s.io/kube-controller-manager:v1.34.3
            livenessProbe:
              failureThreshold: 10
              httpGet:
                path: /healthz
                port: controllers
                scheme: HTTPS
              periodSeconds: 60
              timeoutSeconds: 30
            name: controller-manager
            ports:
            - containerPort: 10257
              name: controllers
              protocol: TCP
            resources:
              requests:
                cpu: 20m
                memory: 64Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
            - mountPath: /var/lib/kubernetes
              name: lib
            - mountPath: /tmp
              name: tmp
            - mountPath: /etc/managed-cluster/orders
              name: helper-orders
              readOnly: true
            - mountPath: /managed-cluster
              name: helper
          - args:
            - --authentication-kubeconfig=/var/lib/kubernetes/pki/scheduler.conf
            - --authorization-kubeconfig=/var/lib/kubernetes/pki/scheduler.conf
            - --kubeconfig=/var/lib/kubernetes/pki/scheduler.conf
            - --profiling=false
            command:
            - /managed-cluster/helper
            - run-companion
            - --
            - /usr/local/bin/kube-scheduler
            env:
            - name: GOGC
              value: "50"
            - name: CONTAINER_NAME
              value: scheduler
            image: registry.k8s.io/kube-scheduler:v1.34.3
            livenessProbe:
              failureThreshold: 10
              httpGet:
                path: /healthz
                port: scheduler
                scheme: HTTPS
              periodSeconds: 60
              timeoutSeconds: 30
            name: scheduler
            ports:
            - containerPort: 10259
              name: scheduler
              protocol: TCP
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
            - mountPath: /var/lib/kubernetes
              name: lib
            - mountPath: /tmp
              name: tmp
            - mountPath: /etc/managed-cluster/orders
              name: helper-orders
              readOnly: true
            - mountPath: /managed-cluster
              name: helper
          - args:
            - --agent-namespace=kube-system
            - --agent-port=8132
            - --agent-service-account=konnectivity-agent
            - --authentication-audience=system:konnectivity-server
            - --cluster-cert=/var/lib/kubernetes/pki/apiserver.crt
            - --cluster-key=/var/lib/kubernetes/pki/apiserver.key
            - --enable-lease-controller=true
            - --kubeconfig=/var/lib/kubernetes/pki/konnectivity.conf
            - --mode=grpc
            - --proxy-strategies=destHost,default
            - --server-port=0
            - --uds-name=/var/lib/kubernetes/konnectivity.sock
            command:
            - /managed-cluster/helper
            - run-companion
            - --
            - /proxy-server
            env:
            - name: GOGC
              value: "50"
            - name: CONTAINER_NAME
              value: konnectivity
            image: registry.k8s.io/kas-network-proxy/proxy-server:v0.36.0
            livenessProbe:
              failureThreshold: 10
              httpGet:
                path: /healthz
                port: tunnel-health
              periodSeconds: 60
              timeoutSeconds: 30
            name: konnectivity
            ports:
            - containerPort: 8132
              name: konnectivity
              protocol: TCP
            - containerPort: 8092
              name: tunnel-health
              protocol: TCP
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
            - mountPath: /var/lib/kubernetes
              name: lib
            - mountPath: /tmp
              name: tmp
            - mountPath: /etc/managed-cluster/orders
              name: helper-orders
              readOnly: true
            - mountPath: /managed-cluster
              name: helper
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
            - mountPath: /var/lib/kubernetes
              name: lib
            - mountPath: /tmp
              name: tmp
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
            - mountPath: /var/lib/kubernetes
              name: lib
            - mountPath: /tmp
              name: tmp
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
      clusterIP: 10.96.0.19
      datastore: SQLite
      datastoreFrom: spec
      distribution: kubernetes
      fixedConfig: '{}'
      konnectivityPort: "8132"
      lineage: 4e437c75
      networkFor: agents
      podCIDR: 10.52.0.0/16
      serversReady: "1"
      serviceCIDR: 10.53.0.0/16
      startedVersion: v1.34.3
      tolerated: "1"
      version: v1.34.3
      volume.agent-default: ephemeral
      volume.control-plane: 'claim:'
      wantedVersion: v1.34.3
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
  - image: example.com/node
    name: default
  datastore:
    kine: {}
  distribution: kubernetes
  join: {}
  version: 1.34.3
