package scenario

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	withFlatcar     = `addons: {flatcarUpdates: {}}`
	flatcarAgentKey = "flatcar-update-agent-daemonset-object"
)

// stack returns the manifests in one file of the bundle.
func (s *scenario) stack(file string) []simhost.Object {
	s.t.Helper()
	var objects []simhost.Object
	for _, document := range strings.Split(s.get(bundleKey).Data()[file], "\n---\n")[1:] {
		objects = append(objects, parseObject(s.t, document))
	}
	return objects
}

func (s *scenario) guest() *simhost.Guest { return s.host.Guest(s.get(bundleKey)) }

// provided returns the manifests of the provider's Objects.
func (s *scenario) provided() []simhost.Object {
	var objects []simhost.Object
	for _, key := range s.keys("-object") {
		objects = append(objects, s.get(key).Map("spec.forProvider.manifest"))
	}
	return objects
}

// identities names objects as Kind/name/namespace, which is how the bundle lists the add-ons' objects.
func identities(objects []simhost.Object) []string {
	names := make([]string, len(objects))
	for i, object := range objects {
		names[i] = object.Kind() + "/" + object.Name() + "/" + object.Text("metadata.namespace")
	}
	slices.Sort(names)
	return names
}

func (s *scenario) inventory() (generation string, objects []string) {
	var config protocol.Guest
	if err := json.Unmarshal([]byte(s.get(bundleKey).Data()[protocol.GuestFile]), &config); err != nil {
		s.t.Fatalf("cannot read the guest's config: %v", err)
	}
	return fmt.Sprint(config.Addons.Generation), slices.Sorted(slices.Values(config.Addons.Objects))
}

func TestProviderAndBundleDeliverTheSameObjects(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withFlatcar)
	provided := identities(s.provided())
	generation, listed := s.inventory()
	wantSame(t, "the inventory", provided, listed)
	wantSame(t, "the bundled objects", nil, s.stack("addons.yaml"))
	wantIn(t, "the objects", fmt.Sprint(provided), "DaemonSet/flatcar-update-agent/flatcar-update-agent", "Deployment/flatcar-update-operator/", "ClusterRoleBinding/", "Namespace/")

	h := s.edit(`addons: {flatcarUpdates: {delivery: Bundle}}`).settle()
	s.isReady()
	wantSame(t, "the pods that started", nil, h.started)
	wantSame(t, "the bundled objects", provided, identities(s.stack("addons.yaml")))
	wantSame(t, "the provider's resources", nil, append(s.keys("-object"), s.keys("-providerconfig")...))
	next, _ := s.inventory()
	wantSame(t, "the generation", generation, next)
}

func TestNoObjectCanHangOnAGuestThatIsGoneOrReachAnotherCluster(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withFlatcar, withAperture)
	config := s.get("guest-providerconfig")
	wantFields(t, config, `spec.credentials: {source: Secret, secretRef: {namespace: team-a, name: demo-kubeconfig, key: internal}}`)
	for _, key := range append(s.keys("-object"), flatcarAgentKey) {
		wantFields(t, s.get(key), `{spec.managementPolicies: [Observe, Create, Update], spec.providerConfigRef: {kind: ProviderConfig, name: `+config.Name()+`}}`)
	}
}

func TestAnAddonThatIsTurnedOffLeavesTheInventoryOfALaterGeneration(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withAperture).input("defaults: {" + withFlatcar + "}").becomesReady()
	for _, manifest := range s.provided() {
		wantSame(t, manifest.Name()+"'s generation", "1", manifest.Text("metadata.labels", "managedcluster.fn.crossplane.io/generation"))
	}

	s.edit(`addons: {flatcarUpdates: {enabled: false}}`).becomesReady()
	generation, listed := s.inventory()
	wantSame(t, "the generation", "2", generation)
	wantSame(t, "the inventory", identities(s.provided()), listed)
	wantNotIn(t, "the inventory", fmt.Sprint(listed), "flatcar")

	s.edit(`addons: {aperture: null}`).becomesReady()
	generation, listed = s.inventory()
	wantSame(t, "the last inventory", []string{"3"}, append(listed, generation))
}

func TestANamespaceThatMayHoldTheTenantsWorkOutlivesItsAddon(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withAperture, `addons: {aperture: {delivery: Bundle, namespace: apps}}`)
	_, listed := s.inventory()
	wantNotIn(t, "the inventory", fmt.Sprint(listed), "Namespace/")
	wantFields(t, s.stack("addons.yaml")[0], `{kind: Namespace, metadata: {name: apps}}`)

	s.edit(`addons: null`).settle()
	wantSame(t, "the bundled objects", []string{"Namespace/apps/"}, identities(s.stack("addons.yaml")))
}

func TestHostDeliveryRunsOnTheNodesThatWereSetAside(t *testing.T) {
	t.Parallel()
	s := newScenario(t, `addons: {flatcarUpdates: {delivery: Host, nodeSelector: {pool: demo}, forceDrain: true, drainTimeout: 2m,
  rebootWindow: {start: "Thu 23:00", length: 1h30m}, beforeRebootAnnotations: [a, b]}}`).withPrerequisites().becomesReady()

	agent := s.get("flatcar-update-agent-daemonset")
	wantSame(t, "the number of agents", 1, len(s.host.Pods(agent)))
	wantFields(t, agent.Map("spec.template.spec"), `{nodeSelector: {pool: demo}, containers.main.args: [--grace-period=120, --force-drain]}`)
	wantSame(t, "the operator's arguments", []string{"--reboot-window-start=Thu 23:00", "--reboot-window-length=1h30m", "--before-reboot-annotations=a,b"},
		argsOf(s.get("flatcar-update-operator-deployment").Map(mainContainer)))
	wantSame(t, "what is cluster-scoped or the provider's", nil, slices.Concat(s.keys("-cluster"), s.keys("-namespace"), s.keys("-object")))
}

func TestAnAddonWithNoNodeIsReportedAndDoesNotHoldReadyBack(t *testing.T) {
	t.Parallel()
	s := newScenario(t, withFlatcar)
	s.host.GuestNodes = 0
	condition := s.becomesReady().Conditions[addonsReady]
	wantSame(t, "the reason", "NoMatchingNode", condition.Reason)
	wantIn(t, "the message", condition.Message, "x-kubernetes.io/distribution", "matches no node")

	s.host.GuestNodes = 2
	wantSame(t, addonsReady, true, s.becomesReady().Conditions[addonsReady].True)
}

func TestAnAddonRollsOnlyOnceItsConfigHasArrived(t *testing.T) {
	t.Parallel()
	for delivery, key := range map[string]string{"Provider": "aperture-agent-daemonset-object", "Host": "aperture-agent-daemonset"} {
		t.Run(delivery, func(t *testing.T) {
			s := runningScenario(t, withAperture, `addons: {aperture: {nodeSelector: {pool: demo}, delivery: `+delivery+`}}`)
			before := s.get(key)["spec"]
			s.edit(`addons: {aperture: {config: {log: {level: debug}}}}`).step()
			wantSame(t, "the DaemonSet", before, s.get(key)["spec"])
			if s.becomesReady(); reflect.DeepEqual(before, s.get(key)["spec"]) {
				t.Error("the DaemonSet never rolls")
			}
		})
	}
}

func TestWhatTheProviderCannotApplyIsReported(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withFlatcar)
	s.host.Put(s.get(flatcarAgentKey).Patched(parseObject(t, `status: {conditions: [{type: Synced, status: "False", message: quota exceeded}]}`)))
	s.step()
	s.awaits(addonsReady, "DeliveryFailed", "DaemonSet flatcar-update-agent", "quota exceeded")
	wantSame(t, controlPlaneReady, true, s.Conditions[controlPlaneReady].True)
}

func TestManifestsArriveAsWrittenWithANamespace(t *testing.T) {
	t.Parallel()
	const text = "a\n---\nb: $(c) \u0085\u2028\ufeff\x7f<&> \U0001F600"
	s := newScenario(t, `manifests: [{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: 1000000}}]`)
	notes := parseObject(t, `{apiVersion: v1, kind: ConfigMap, metadata: {name: notes}}`).With("data.text", text)
	s.Spec = s.Spec.With("manifests", append(s.Spec["manifests"].([]any), map[string]any(notes)))

	s.settle()
	s.awaits(manifestsApplied, "ManifestRefused", "Widget w", "CustomResourceDefinition")
	stack := s.stack("manifests.yaml")
	wantSame(t, "the text in the guest", text, s.guest().Get(stack[1]).Text("data.text"))
	wantSame(t, "the manifests", []string{"ConfigMap/notes/default", "Widget/w/"}, identities(stack))
	wantSame(t, "the text", text, stack[1].Text("data.text"))
	wantIn(t, "the file", s.get(bundleKey).Data()["manifests.yaml"], "1000000")
}

func configMapNamed(name string) string {
	return `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "` + name + `"}}`
}

func TestManifestsFromASecretMayBeInAnyUsualForm(t *testing.T) {
	t.Parallel()
	a, b := configMapNamed("a"), configMapNamed("b")
	for name, stream := range map[string]string{
		"documents":      "---\n# a comment\n---\n" + a + "\n---\n" + b + "\n---\n",
		"a JSON stream":  a + "\n" + b,
		"a List":         `{apiVersion: v1, kind: List, items: [` + a + `, ` + b + `]}`,
		"from Windows":   "\ufeffapiVersion: v1\r\nkind: ConfigMap\r\nmetadata:\r\n  name: a\r\n---\r\n" + b,
		"with an anchor": "apiVersion: v1\nkind: ConfigMap\ndata: &name {name: a}\nmetadata: *name\n---\n" + b,
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, `manifestsFrom: [{secretName: extra}]`)
			s.host.Put(simhost.Secret("extra", map[string]string{"all.yaml": stream}))
			wantSame(t, "the manifests", []string{"ConfigMap/a/default", "ConfigMap/b/default"}, identities(s.becomesReady().stack("manifests-from.yaml")))
		})
	}
}

func TestAnUnusableSourceOfManifestsDeletesNothingInTheGuest(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ stream, want string }{
		"missing":    {"", "does not exist"},
		"not YAML":   {"password: hunter2\n\tx: [", "document 1 is not an object"},
		"two in one": {configMapNamed("c") + "\npassword: hunter2", "document 1 is not an object"},
		"nameless":   {configMapNamed("c") + "\n---\n{apiVersion: v1, kind: Secret, stringData: {a: hunter2}}", "document 2 has no metadata.name"},
		"large":      {`{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: "` + noise(1000<<10) + `"}}`, "768 KiB"},
		"swelling":   {"a: &a " + strings.Repeat("x", 800<<10) + "\nb: [" + strings.Repeat("*a, ", 11) + "]", "8192 KiB"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, `manifestsFrom: [{secretName: first}, {secretName: second}]`)
			s.host.Put(simhost.Secret("first", map[string]string{"a": configMapNamed("a")}))
			s.host.Put(simhost.Secret("second", map[string]string{"b": configMapNamed("b")}))
			s.becomesReady().host.Delete(s.host.Get("Secret", "second"))
			if c.stream != "" {
				s.host.Put(simhost.Secret("second", map[string]string{"b": c.stream}))
			}

			s.step()
			s.awaits(addonsReady, "WaitingForSecret", "spec.manifestsFrom", c.want)
			wantNotIn(t, "the condition", s.Conditions[addonsReady].Message, "hunter2")
			wantSame(t, "the manifests", []string{"ConfigMap/a/default", "ConfigMap/b/default"}, identities(s.stack("manifests-from.yaml")))
			wantSame(t, controlPlaneReady, true, s.Conditions[controlPlaneReady].True)
		})
	}
}
