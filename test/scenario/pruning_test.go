package scenario

import (
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

const (
	shopNamespace = `{apiVersion: v1, kind: Namespace, metadata: {name: shop}}`
	ordersClaim   = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: orders, namespace: default}}`
	diskVolume    = `{apiVersion: v1, kind: PersistentVolume, metadata: {name: disk}}`
	widgetsCRD    = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com}, spec: {group: example.com, names: {kind: Widget}}}`
	webDeployment = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: default}}`
	leaverBinding = `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: leaver}}`
)

func manifestsOf(manifests ...string) string {
	return "manifests: [" + strings.Join(manifests, ", ") + "]"
}

func withPrune(manifest, value string) string {
	return strings.Replace(manifest, "metadata: {", "metadata: {annotations: {managedcluster.fn.crossplane.io/prune: "+value+"}, ", 1)
}

func (s *scenario) guestHas(want bool, manifests ...string) {
	s.t.Helper()
	for _, manifest := range manifests {
		object := parseObject(s.t, manifest)
		wantSame(s.t, "whether the guest has "+object.Kind()+" "+object.Name(), want, s.guest().Get(object) != nil)
	}
}

func (s *scenario) putInGuest(object simhost.Object) {
	s.t.Helper()
	if err := s.guest().Put(object); err != nil {
		s.t.Fatalf("the guest refuses %s: %v", object.Name(), err)
	}
}

// warningThat returns the warnings that hold a text.
func (s *scenario) warningThat(text string) (found string) {
	warnings, _ := s.Status["warnings"].([]any)
	for _, warning := range warnings {
		if strings.Contains(warning.(string), text) {
			found += warning.(string)
		}
	}
	return found
}

func TestAMistypedManifestDeletesOnlyRevokedBindings(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ manifest, right, wrong, named string }{
		{shopNamespace, "Namespace", "NameSpace", "Namespace shop"},
		{withPrune(shopNamespace, `"true"`), "Namespace", "NameSpace", "Namespace shop"},
		{ordersClaim, "Claim", "Clam", "PersistentVolumeClaim default/orders"},
		{widgetsCRD, "apiextensions", "apiextension", "CustomResourceDefinition widgets.example.com"},
		{webDeployment, "apps/", "app/", "Deployment default/web"},
		{webDeployment, "default", "defalt", "Deployment default/web"},
	} {
		t.Run(c.wrong, func(t *testing.T) {
			s := runningScenario(t, manifestsOf(c.manifest, leaverBinding))
			s.edit(manifestsOf(strings.Replace(c.manifest, c.right, c.wrong, 1))).settle()
			s.awaits(manifestsApplied, "ManifestRefused")
			s.guestHas(true, c.manifest)
			s.guestHas(false, leaverBinding)
			wantIn(t, "the warnings", s.warnings(), c.named)

			s.edit(manifestsOf(c.manifest)).becomesReady().guestHas(true, c.manifest)
			wantNotIn(t, "the warnings after the correction", s.warnings(), c.named)
		})
	}
}

func TestAnEmptiedSourceLeavesWhatHoldsDataAndReportsTheRest(t *testing.T) {
	t.Parallel()
	data := []string{shopNamespace, ordersClaim, diskVolume, widgetsCRD}
	s := newScenario(t, `manifestsFrom: [{secretName: extra}]`)
	s.host.Put(simhost.Secret("extra", map[string]string{"all": strings.Join(append(data, webDeployment, leaverBinding), "\n---\n")}))
	s.becomesReady().host.Put(simhost.Secret("extra", map[string]string{"all": ""}))

	events := s.settle().warnings
	s.isReady()
	s.guestHas(true, data...)
	s.guestHas(false, webDeployment, leaverBinding)
	wantIn(t, "the warning of what stays", s.warningThat("hold data"),
		": CustomResourceDefinition widgets.example.com, Namespace shop, PersistentVolume disk, PersistentVolumeClaim default/orders")
	wantIn(t, "the events", strings.Join(events, "\n"), "deleted from the guest within the last day: ClusterRoleBinding leaver, Deployment default/web")

	s.putInGuest(s.guest().Get(parseObject(t, shopNamespace)).Patched(parseObject(t, withPrune(shopNamespace, `"true"`))))
	s.putInGuest(s.guest().Get(parseObject(t, ordersClaim)).Patched(parseObject(t, withPrune(ordersClaim, `"false"`))))
	s.host.Now = s.host.Now.Add(2 * oneDay)
	s.becomesReady().guestHas(false, shopNamespace)
	s.guestHas(true, ordersClaim)
	wantIn(t, "the warning of what went", s.warningThat("were deleted"), "day: Namespace shop")
	wantNotIn(t, "the warnings", s.warnings(), "orders", "leaver")
}

func TestThePruneAnnotationOverridesTheKind(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, manifestsOf(withPrune(shopNamespace, `"true"`), withPrune(webDeployment, `"false"`)))
	s.edit(`manifests: null`).becomesReady()
	s.guestHas(false, shopNamespace)
	s.guestHas(true, webDeployment)
}

func TestAnyOtherValueOfThePruneAnnotationIsRefused(t *testing.T) {
	t.Parallel()
	for _, value := range []string{`"False"`, `false`, `""`, `null`} {
		manifest := withPrune(webDeployment, value)
		if value != `null` { // A merge patch would remove a null from the spec.
			newScenario(t, manifestsOf(manifest)).isRefused("spec.manifests[0].metadata.annotations[managedcluster.fn.crossplane.io/prune]", `"true" or "false"`)
		}
		s := newScenario(t, `manifestsFrom: [{secretName: extra}]`)
		s.host.Put(simhost.Secret("extra", map[string]string{"all": manifest}))
		s.settle()
		s.awaits(manifestsApplied, "WaitingForSecret", "spec.manifestsFrom[0]", "document 1", "managedcluster.fn.crossplane.io/prune")
	}
}

func TestAnObjectThatMovesIntoASourceSurvivesAnyMistakeInIt(t *testing.T) {
	t.Parallel()
	for name, content := range map[string]string{"missing": "", "unreadable": "{", "mistyped": strings.Replace(webDeployment, "apps/", "app/", 1)} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t, manifestsOf(webDeployment, leaverBinding, configMapNamed("unwanted")))
			if content != "" {
				s.host.Put(simhost.Secret("extra", map[string]string{"all": content}))
			}
			s.edit(`{manifests: null, manifestsFrom: [{secretName: extra}]}`).settle()
			s.guestHas(true, webDeployment)
			s.guestHas(false, leaverBinding)
			wantIn(t, "the warning of what waits", s.warningThat("will be deleted"), ": ConfigMap default/unwanted, Deployment default/web")

			s.host.Put(simhost.Secret("extra", map[string]string{"all": webDeployment}))
			s.becomesReady().guestHas(true, webDeployment)
			wantIn(t, "the warning of what went", s.warningThat("were deleted"), ": ClusterRoleBinding leaver, ConfigMap default/unwanted")
			wantNotIn(t, "the warnings", s.warnings(), "web")
		})
	}
}

const (
	flatcarNamespace = `{apiVersion: v1, kind: Namespace, metadata: {name: flatcar-update-agent}}`
	flatcarAgent     = `{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: flatcar-update-agent, namespace: flatcar-update-agent}}`
	tenantsNotes     = `{apiVersion: v1, kind: ConfigMap, metadata: {name: notes, namespace: flatcar-update-agent}}`
)

func flatcarBy(delivery string) string {
	return `addons: {flatcarUpdates: {nodeSelector: {pool: demo}, delivery: ` + delivery + `}}`
}

func TestAnAddonStaysWhenItsDeliveryChanges(t *testing.T) {
	t.Parallel()
	for from, to := range map[string]string{"Bundle": "Provider", "Provider": "Bundle"} {
		t.Run(from, func(t *testing.T) {
			s := runningScenario(t, flatcarBy(from))
			for _, delivery := range []string{to, from} {
				s.edit(flatcarBy(delivery)).becomesReady(func() { s.guestHas(true, flatcarNamespace, flatcarAgent) })
			}
			wantSame(t, "the warnings of objects that left", "", s.warningThat("left the manifests"))
		})
	}
}

func TestAnAddonThatLeavesTheGuestLeavesItsNamespace(t *testing.T) {
	t.Parallel()
	for name, edits := range map[string][]string{
		"Bundle, off":           {flatcarBy("Bundle"), `addons: null`},
		"Provider, off":         {flatcarBy("Provider"), `addons: null`},
		"Bundle, Provider, off": {flatcarBy("Bundle"), flatcarBy("Provider"), `addons: null`},
		"Bundle, Host":          {flatcarBy("Bundle"), flatcarBy("Host")},
		"Host, Provider, Host":  {flatcarBy("Host"), flatcarBy("Provider"), flatcarBy("Host")},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t).withPrerequisites()
			for _, edit := range edits[:len(edits)-1] {
				s.edit(edit).becomesReady()
			}
			s.putInGuest(parseObject(t, tenantsNotes))
			s.edit(edits[len(edits)-1]).becomesReady()
			s.guestHas(false, flatcarAgent)
			s.guestHas(true, flatcarNamespace, tenantsNotes)
			wantIn(t, "the warning of what stays", s.warningThat("hold data"), "Namespace flatcar-update-agent")
			wantIn(t, "the warning of what went", s.warningThat("were deleted"), "DaemonSet flatcar-update-agent/flatcar-update-agent")
		})
	}
}
