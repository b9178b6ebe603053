package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/input/v1beta1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/render"
	"github.com/function-managed-cluster/function-managed-cluster/internal/jsonfield"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

var (
	// A manual holds YAML in a fenced block, or in a here-document for kubectl.
	manualYAML      = regexp.MustCompile("(?ms)^ *```ya?ml\n(.*?)^ *```|-f - <<'?EOF'?\n(.*?)^ *EOF$")
	manualSeparator = regexp.MustCompile(`(?m)^ *---\s*$`)
)

func TestEveryManifestInTheManualRenders(t *testing.T) {
	for page, text := range manualPages(t) {
		if err := checkManualPage(t.Context(), text); err != nil {
			t.Errorf("%s: %v", page, err)
		}
	}
}

func TestAMistakeInTheManualIsFound(t *testing.T) {
	fenced := func(text string) string { return "Prose.\n\n```yaml\n" + text + "\n```\n" }
	const composition = "apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nspec:\n" +
		"  compositeTypeRef: {apiVersion: example.com/v1, kind: Cluster}\n" +
		"  pipeline: [{step: a, functionRef: {name: function-managed-cluster}, input: {apiVersion: " + v1beta1.APIVersion + ", kind: Input, %s: {}}}]"
	for name, tc := range map[string]struct{ page, right, wrong string }{
		"whole cluster":     {fenced(tree.YAML(smallestManualCluster("k0s")) + "  %s: true"), "hibernate", "hibernat"},
		"part of a cluster": {fenced("spec:\n  %s: [{name: a}]"), "agents", "agent"},
		"part of a spec":    {fenced("endpoint: {%s: NodePort}"), "type", "typ"},
		"part of an Input":  {fenced("policy: {%s: restricted}"), "podSecurity", "podSecurty"},
		"Composition":       {fenced(composition), "policy", "polcy"},
		"second document":   {fenced("{apiVersion: v1, kind: Namespace}\n---\nspec: {%s: {}}"), "join", "joim"},
		"here-document":     {"```sh\nkubectl apply -f - <<'EOF'\nspec: {%s: {}}\nEOF\n```\n", "join", "joim"},
		"part of neither":   {fenced("%s: {}"), "network", "nonsense"},
	} {
		t.Run(name, func(t *testing.T) {
			if err := checkManualPage(t.Context(), fmt.Sprintf(tc.page, tc.right)); err != nil {
				t.Errorf("refused with %s: %v", tc.right, err)
			}
			if err := checkManualPage(t.Context(), fmt.Sprintf(tc.page, tc.wrong)); err == nil {
				t.Errorf("accepted with %s", tc.wrong)
			}
		})
	}
}

func checkManualPage(ctx context.Context, text string) error {
	var problems []error
	for _, at := range manualYAML.FindAllStringSubmatchIndex(text, -1) {
		block := manualYAML.ExpandString(nil, "$1$2", text, at)
		for _, document := range manualSeparator.Split(string(block), -1) {
			if err := checkManualDocument(ctx, document); err != nil {
				problems = append(problems, fmt.Errorf("the block at line %d: %w", 1+strings.Count(text[:at[0]], "\n"), err))
			}
		}
	}
	return errors.Join(problems...)
}

// checkManualDocument renders a cluster, an Input or a Composition. Part of a
// cluster or of an Input is completed first. Other kinds need only be YAML.
func checkManualDocument(ctx context.Context, document string) error {
	var object tree.Map
	if err := yaml.UnmarshalStrict([]byte(document), &object); err != nil || object == nil {
		return err
	}
	switch kind := object["kind"]; {
	case kind == v1beta1.Kind || (kind == "Composition" && tree.Get(object, "spec.pipeline") != nil):
		return renderManualInput(ctx, object)
	case kind == v1alpha1.Kind || (kind != nil && tree.Get(object, "spec.distribution") != nil):
		return renderManualCluster(ctx, object)
	case kind != nil:
		return nil
	case onlyFieldsOf[v1alpha1.Spec](object):
		object = tree.Map{"spec": object}
		fallthrough
	case onlyFieldsOf[v1alpha1.ManagedCluster](object):
		distribution, _ := tree.Get(object, "spec.distribution").(string)
		return renderManualCluster(ctx, tree.Merge(smallestManualCluster(cmp.Or(distribution, "k0s")), object))
	case onlyFieldsOf[v1beta1.Input](object):
		return renderManualInput(ctx, tree.Merge(tree.Map{"apiVersion": v1beta1.APIVersion, "kind": v1beta1.Kind}, object))
	}
	return errors.New("is not part of a cluster or of an Input; give it its kind, or fence it as text")
}

func onlyFieldsOf[T any](object tree.Map) bool {
	for name := range object {
		if _, ok := jsonfield.Of(reflect.TypeFor[T]()).ByName[name]; !ok {
			return false
		}
	}
	return true
}

func smallestManualCluster(distribution string) tree.Map {
	return tree.Map{
		"apiVersion": v1alpha1.Group + "/" + v1alpha1.Version, "kind": v1alpha1.Kind,
		"metadata": tree.Map{"name": "demo"},
		"spec":     tree.Map{"distribution": distribution, "version": "1.34.3"},
	}
}

func renderManualCluster(ctx context.Context, cluster tree.Map) error {
	return renderManual(ctx, cluster, tree.Map{
		"apiVersion": v1beta1.APIVersion, "kind": v1beta1.Kind,
		"policy": tree.Map{"allowAgents": true, "allowHostAddons": true, "allowPodIdentity": true},
		"machines": tree.Map{"classes": tree.Map{"medium": tree.Map{
			"apiVersion": "infrastructure.cluster.x-k8s.io/v1", "kind": "CloudMachineTemplate", "spec": tree.Map{"template": tree.Map{"spec": tree.Map{}}},
		}}},
	})
}

// renderManualInput accepts an Input that renders with either k0s or k3s, since its policy may rule one out.
func renderManualInput(ctx context.Context, input tree.Map) error {
	composed, _ := tree.Get(input, "spec.compositeTypeRef").(tree.Map)
	err := renderManual(ctx, tree.Merge(smallestManualCluster("k0s"), composed), input)
	if err != nil && renderManual(ctx, tree.Merge(smallestManualCluster("k3s"), composed), input) == nil {
		return nil
	}
	return err
}

func renderManual(ctx context.Context, cluster, input tree.Map) error {
	stdin := strings.NewReader(tree.JSON([]any{cluster, input}))
	return (&render.Command{Composite: "-"}).Execute(ctx, newFunction(time.Now), stdin, io.Discard, io.Discard)
}
