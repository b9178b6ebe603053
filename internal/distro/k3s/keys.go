package k3s

import (
	"slices"
	"strings"
)

// serverKeys lists the flags of `k3s server`, from v1.31 to v1.33.
var serverKeys = slices.Concat(serverOnlyKeys, nodeOnlyKeys, sharedKeys)

// serverOnlyKeys lists the flags that `k3s agent` does not have.
var serverOnlyKeys = strings.Fields(`
	advertise-address advertise-port agent-token agent-token-file cluster-cidr cluster-dns cluster-domain
	cluster-init cluster-reset cluster-reset-restore-path datastore-cafile datastore-certfile datastore-endpoint
	datastore-keyfile default-local-storage-path disable disable-agent disable-apiserver disable-cloud-controller
	disable-controller-manager disable-etcd disable-helm-controller disable-kube-proxy disable-network-policy
	disable-scheduler egress-selector-mode embedded-registry etcd-arg etcd-disable-snapshots etcd-expose-metrics
	etcd-s3 etcd-s3-access-key etcd-s3-bucket etcd-s3-bucket-lookup-type etcd-s3-config-secret etcd-s3-endpoint
	etcd-s3-endpoint-ca etcd-s3-folder etcd-s3-insecure etcd-s3-proxy etcd-s3-region etcd-s3-retention
	etcd-s3-secret-key etcd-s3-session-token etcd-s3-skip-ssl-verify etcd-s3-timeout etcd-snapshot-compress
	etcd-snapshot-dir etcd-snapshot-name etcd-snapshot-reconcile-interval etcd-snapshot-retention
	etcd-snapshot-schedule-cron flannel-backend flannel-external-ip flannel-ipv6-masq helm-job-image
	https-listen-port kine-tls kube-apiserver-arg kube-cloud-controller-arg kube-cloud-controller-manager-arg
	kube-controller-arg kube-controller-manager-arg kube-scheduler-arg secrets-encryption
	secrets-encryption-provider service-cidr service-node-port-range servicelb-namespace supervisor-metrics
	system-default-registry tls-san tls-san-security write-kubeconfig write-kubeconfig-group
	write-kubeconfig-mode
`)

// nodeOnlyKeys lists the keys that a server uses only if it also runs an agent, which ours never do.
var nodeOnlyKeys = strings.Fields(`
	airgap-extra-registry container-runtime-endpoint default-runtime disable-default-registry-endpoint docker
	flannel-cni-conf flannel-conf image-credential-provider-bin-dir image-credential-provider-config
	image-service-endpoint kube-proxy-arg kubelet-arg nonroot-devices pause-image private-registry
	protect-kernel-defaults resolv-conf selinux snapshotter
`)

// sharedKeys lists the flags that `k3s server` and `k3s agent` both have, besides nodeOnlyKeys.
var sharedKeys = strings.Fields(`
	alsologtostderr bind-address config data-dir debug enable-pprof flannel-iface lb-server-port log
	node-external-dns node-external-ip node-internal-dns node-ip node-label node-name node-taint
	prefer-bundled-bin rootless server token token-file v vmodule vpn-auth vpn-auth-file with-node-id
`)
