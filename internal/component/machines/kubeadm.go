package machines

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	bootstrapv1 "sigs.k8s.io/cluster-api/api/bootstrap/kubeadm/v1beta2"

	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
)

const kubeadmTemplateKind = "KubeadmConfigTemplate"

// flatcarUnits is a Container Linux Config. kubeadm needs containerd, which nothing else would start
// first. locksmithd would reboot into an update with no drain, which is the update agent's job.
const flatcarUnits = `systemd:
  units:
  - name: locksmithd.service
    mask: true
  - name: kubeadm.service
    dropins:
    - name: 10-managed-cluster.conf
      contents: |
        [Unit]
        Wants=network-online.target containerd.service
        After=network-online.target containerd.service
        [Service]
        Environment=PATH=` + flatcarPath + `
`

// kubeadmTemplate has Cluster API write each machine's user data, with a token that lasts only until the machine has joined.
func kubeadmTemplate(meta metav1.ObjectMeta, b bootstrap) *bootstrapv1.KubeadmConfigTemplate {
	registration := bootstrapv1.NodeRegistrationOptions{Name: b.Name}
	args := manifest.With(b.KubeletArgs, map[string]string{"node-labels": strings.Join(distro.Pairs(b.Node.NodeLabels), ",")})
	for _, name := range slices.Sorted(maps.Keys(args)) {
		registration.KubeletExtraArgs = append(registration.KubeletExtraArgs, bootstrapv1.Arg{Name: name, Value: new(args[name])})
	}
	var taints []corev1.Taint
	for _, taint := range b.Node.NodeTaints {
		taints = append(taints, distro.ParseTaint(taint))
	}
	if len(taints) > 0 {
		registration.Taints = &taints
	}

	config := bootstrapv1.KubeadmConfigSpec{
		Format:             bootstrapv1.Format(b.Format),
		PreKubeadmCommands: b.Commands,
		JoinConfiguration:  bootstrapv1.JoinConfiguration{NodeRegistration: registration},
	}
	if b.Format == v1beta1.Ignition {
		config.Ignition.ContainerLinuxConfig.AdditionalConfig = flatcarUnits
	}
	return &bootstrapv1.KubeadmConfigTemplate{
		TypeMeta:   metav1.TypeMeta{APIVersion: bootstrapv1.GroupVersion.String(), Kind: kubeadmTemplateKind},
		ObjectMeta: meta,
		Spec:       bootstrapv1.KubeadmConfigTemplateSpec{Template: bootstrapv1.KubeadmConfigTemplateResource{Spec: config}},
	}
}
