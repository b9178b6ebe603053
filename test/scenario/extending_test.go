package scenario

import (
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// toy is a whole distribution: two containers, and a config of one line.
type toy struct{}

func (toy) Traits() cluster.Distribution {
	return cluster.Distribution{Name: "toy", BuildPrefix: "toy", FirstBuild: 1, SharesEtcd: true}
}

func (toy) Image(typed cluster.Version) string { return "example.com/toy:" + typed.Tag() }

func (d toy) Server(c *cluster.Cluster, v *validate.Validator, address cluster.Address, _ cluster.Connection) distro.Server {
	v.ForbidFlags(cluster.Spec.Child("controlPlane", "args"), c.ControlPlane.Args, map[string]string{"port": "use spec.endpoint"})
	return distro.Server{
		ConfigFile: "toy.conf",
		Config:     "url=" + address.URL(),
		Containers: []corev1.Container{
			{Name: "scheduler", Image: "example.com/toy-scheduler:v1"},
			{Name: podspec.Main, Image: d.Image(c.Version), Command: []string{"/toy"}, Ports: []corev1.ContainerPort{podspec.Port(cluster.PortAPI, 6443)}},
		},
		Security:   podspec.RestrictedPod(),
		DataDir:    "/var/lib/toy",
		Kubeconfig: "/var/lib/toy/admin.conf",
	}
}

func (toy) Agent(_ *cluster.Cluster, _ *validate.Validator, pool cluster.Pool) distro.Agent {
	return distro.Agent{
		Start:   protocol.Agent{Command: []string{"/toy", "node"}},
		Args:    distro.PoolLabels(pool),
		DataDir: "/var/lib/toy", KubeletDir: "/var/lib/kubelet",
	}
}

func (toy) AgentSecret(_ *cluster.Cluster, clusterKeys *keys.Keys) (map[string][]byte, []keys.BootstrapToken) {
	token := clusterKeys.AgentBootstrapToken()
	return map[string][]byte{"token": []byte(token.String())}, []keys.BootstrapToken{token}
}

func (toy) Join(_ *keys.Keys, address cluster.Address, token keys.BootstrapToken, _ distro.Machine) (encoded, command string) {
	return token.String(), distro.Words("toy", "join", address.URL(), token.String())
}

func (toy) GuestImages(*cluster.Cluster) (images []string, rest string) { return nil, "" }

// toyAddon is a whole add-on. An annotation stands in for its field in the spec.
var toyAddon = component.Component{Name: "toy", Condition: v1alpha1.ConditionAddonsReady, Build: buildToy}

func buildToy(in component.Input) component.Result {
	c, v := in.Cluster, in.NewValidator()
	way, on := c.Annotations["toy"]
	if !on {
		return component.Result{}
	}
	site := addon.NewSite(c, v, cluster.Spec.Child("addons", "toy"), v1alpha1.Delivery(way), "toy", map[string]string{"pool": "demo"})
	meta := site.Meta("toy", "toy")
	daemons := &appsv1.DaemonSet{ObjectMeta: meta, Spec: appsv1.DaemonSetSpec{
		Selector: podspec.Select(c.Selector("toy")),
		Template: corev1.PodTemplateSpec{
			ObjectMeta: podspec.PodMeta(meta),
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: podspec.Main, Image: "example.com/toy-addon:v1"}}},
		},
	}}
	return component.Result{
		Findings:  v.Findings(),
		Delivery:  site.Delivery,
		Objects:   site.Namespaces("toy", "baseline"),
		Workloads: []component.Workload{{Object: daemons, Title: "the toy"}},
	}
}

func withToys(s *scenario) *scenario {
	f := s.host.Function.(*function)
	f.Distributions, f.Components = append(f.Distributions, toy{}), slices.Insert(f.Components, 0, toyAddon)
	return s
}

func TestADistributionIsOneType(t *testing.T) {
	t.Parallel()
	s := withToys(newScenario(t, withEverything, `distribution: toy`)).input(`policy: {podSecurity: restricted}`).becomesReady()
	wantFields(t, s.Status, `version: v1.34.3+toy1`)
	wantFields(t, s.get(serversKey).Map("spec.template.spec.containers.main"), `{image: "example.com/toy:v1.34.3-toy1", readinessProbe.httpGet.path: /readyz}`)
	wantSame(t, "the Service's ports", 1, len(s.get(apiKey).List("spec.ports")))
	wantIn(t, "the join command", s.get(joinKey).Data()["command"], "toy join https://demo-api")

	wantFields(t, s.edit(`version: 1.35.1`).becomesReady().get(poolKey).Map(mainContainer), `image: "example.com/toy:v1.35.1-toy1"`)
	s.edit(`controlPlane: {args: [--port=1]}`).isRefused("use spec.endpoint")
}

func TestAnAddonIsOneFunction(t *testing.T) {
	t.Parallel()
	for way, daemonSet := range map[string]func(*scenario) simhost.Object{
		"Provider": func(s *scenario) simhost.Object {
			return s.get("toy-daemonset-object").Map("spec.forProvider.manifest")
		},
		"Bundle": func(s *scenario) simhost.Object { return s.stack("addons.yaml")[1] },
		"Host":   func(s *scenario) simhost.Object { return s.get("toy-daemonset") },
	} {
		t.Run(way, func(t *testing.T) {
			s := withToys(newScenario(t, `annotations: {toy: `+way+`}`)).input(`images: {registry: mirror.example.com}`).becomesReady()
			wantSame(t, "the image", "mirror.example.com/toy-addon:v1", daemonSet(s).Text(mainContainer+".image"))
			s.edit(`annotations: null`).becomesReady()
			wantSame(t, "what is left", nil, slices.Concat(s.keys("toy"), identities(s.stack("addons.yaml"))))
		})
	}
}
