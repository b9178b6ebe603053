# These constraints let a k0s control plane run on OpenShift, and allow little else. Bind the ClusterRole to
# the service accounts of each namespace that has a k0s cluster; see docs/platform/hosts.md.
apiVersion: security.openshift.io/v1
kind: SecurityContextConstraints
metadata: {name: managed-cluster-k0s}
allowHostDirVolumePlugin: false
allowHostIPC: false
allowHostNetwork: false
allowHostPID: false
allowHostPorts: false
allowPrivilegeEscalation: false
allowPrivilegedContainer: false
# k0s starts as root, and hands its files to the users that its children run as.
allowedCapabilities: [CHOWN, DAC_OVERRIDE, FOWNER, KILL, SETGID, SETUID]
requiredDropCapabilities: [ALL]
readOnlyRootFilesystem: false
runAsUser: {type: RunAsAny}
fsGroup: {type: RunAsAny}
supplementalGroups: {type: RunAsAny}
seLinuxContext: {type: MustRunAs}
seccompProfiles: [runtime/default]
volumes: [configMap, downwardAPI, emptyDir, persistentVolumeClaim, projected, secret]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-managed-cluster:k0s-scc
rules:
- apiGroups: [security.openshift.io]
  resources: [securitycontextconstraints]
  resourceNames: [managed-cluster-k0s]
  verbs: [use]
