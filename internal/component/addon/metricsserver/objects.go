package metricsserver

import (
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

const (
	image = "registry.k8s.io/metrics-server/metrics-server:v0.8.1"

	role = "metrics-server"

	// name differs from the names in upstream's manifests and chart, so that a tenant's own
	// metrics-server shares no object with this one, except for the APIService.
	name = "managed-cluster-" + role

	port     = 10250
	portName = "https"

	// annotationCAs holds the CAs that sign the kubelets' certificates. metrics-server reads them only
	// when it starts. As part of the template, they replace the pod when a rotation changes them.
	annotationCAs = cluster.Prefix + "kubelet-cas"
	caDir         = "/etc/kubelet-cas"
)

// selector leaves out the cluster's name, because a snapshot may be restored under another
// name, and a Deployment's selector cannot change.
func selector() map[string]string { return map[string]string{cluster.LabelRole: role} }

func meta(c *cluster.Cluster) metav1.ObjectMeta {
	meta := c.Meta(role, role)
	meta.Name, meta.Namespace = name, metav1.NamespaceSystem
	return meta
}

// objects builds all but the Deployment and the APIService.
func objects(c *cluster.Cluster) []manifest.Object {
	account := rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Name: name, Namespace: metav1.NamespaceSystem}
	read := []string{"get", "list", "watch"}

	reader := meta(c)
	reader.Name, reader.Namespace = cluster.ManagedBy+":metrics-reader", ""
	reader.Labels["rbac.authorization.k8s.io/aggregate-to-view"] = "true" // The roles edit and admin include view.

	return slices.Concat(
		addon.ClusterGrant(meta(c), account,
			rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"nodes/metrics"}, Verbs: []string{"get"}},
			rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"nodes", "pods"}, Verbs: read},
			rbacv1.PolicyRule{APIGroups: []string{"authentication.k8s.io"}, Resources: []string{"tokenreviews"}, Verbs: []string{"create"}},
			rbacv1.PolicyRule{APIGroups: []string{"authorization.k8s.io"}, Resources: []string{"subjectaccessreviews"}, Verbs: []string{"create"}},
		),
		[]manifest.Object{
			&corev1.ServiceAccount{ObjectMeta: meta(c)},
			// This Role lets metrics-server watch the front proxy's CAs, and so follow their rotation.
			&rbacv1.RoleBinding{
				ObjectMeta: meta(c),
				RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: "extension-apiserver-authentication-reader"},
				Subjects:   []rbacv1.Subject{account},
			},
			&rbacv1.ClusterRole{ObjectMeta: reader, Rules: []rbacv1.PolicyRule{{APIGroups: []string{"metrics.k8s.io"}, Resources: []string{"nodes", "pods"}, Verbs: read}}},
			&corev1.Service{ObjectMeta: meta(c), Spec: corev1.ServiceSpec{
				Selector: selector(),
				Ports:    []corev1.ServicePort{{Name: portName, Port: 443, TargetPort: intstr.FromString(portName)}},
			}},
		},
	)
}

func deployment(c *cluster.Cluster, kubeletCAs string) *appsv1.Deployment {
	podMeta := podspec.PodMeta(meta(c))
	podMeta.Annotations = manifest.With(podMeta.Annotations, map[string]string{
		annotationCAs: kubeletCAs,
		// The cluster autoscaler would otherwise never remove the node of a kube-system pod with an emptyDir.
		"cluster-autoscaler.kubernetes.io/safe-to-evict": "true",
	})
	return &appsv1.Deployment{ObjectMeta: meta(c), Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(1)),
		Selector: podspec.Select(selector()),
		Template: corev1.PodTemplateSpec{ObjectMeta: podMeta, Spec: corev1.PodSpec{
			ServiceAccountName: name,
			PriorityClassName:  "system-cluster-critical",
			NodeSelector:       map[string]string{corev1.LabelOSStable: "linux"},
			Tolerations:        []corev1.Toleration{{Key: "CriticalAddonsOnly", Operator: corev1.TolerationOpExists}},
			SecurityContext:    podspec.RestrictedPod(),
			Containers: []corev1.Container{{
				Name:  podspec.Main,
				Image: image,
				Args: []string{
					"--secure-port=" + strconv.Itoa(port),
					"--cert-dir=/tmp",
					"--kubelet-certificate-authority=" + caDir + "/ca.crt",
					"--kubelet-preferred-address-types=InternalIP,ExternalIP,Hostname",
					"--kubelet-use-node-status-port",
					"--metric-resolution=15s",
				},
				Ports:           []corev1.ContainerPort{podspec.Port(portName, port)},
				Resources:       podspec.Requests("20m", "64Mi"),
				ReadinessProbe:  &corev1.Probe{ProbeHandler: httpsGet("/readyz"), PeriodSeconds: 5, TimeoutSeconds: 5, FailureThreshold: 6},
				LivenessProbe:   &corev1.Probe{ProbeHandler: httpsGet("/livez"), PeriodSeconds: 15, TimeoutSeconds: 5, FailureThreshold: 8},
				SecurityContext: podspec.RestrictedContainer(),
				VolumeMounts:    []corev1.VolumeMount{podspec.Mount("tmp", "/tmp"), podspec.ReadOnly("kubelet-cas", caDir)},
			}},
			Volumes: []corev1.Volume{
				podspec.EmptyDir("tmp"),
				{Name: "kubelet-cas", VolumeSource: corev1.VolumeSource{DownwardAPI: &corev1.DownwardAPIVolumeSource{Items: []corev1.DownwardAPIVolumeFile{
					{Path: "ca.crt", FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.annotations['" + annotationCAs + "']"}},
				}}}},
			},
		}},
	}}
}

func httpsGet(path string) corev1.ProbeHandler {
	handler := podspec.HTTPGet(portName, path)
	handler.HTTPGet.Scheme = corev1.URISchemeHTTPS
	return handler
}
