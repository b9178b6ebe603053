package integration

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// hostRulesInTheManual returns the hostRules of every recipe for a companion.
func hostRulesInTheManual(t *testing.T) (rules []rbacv1.PolicyRule) {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(rig.Root, "docs", "platform", "companions.md"))
	rig.Must(t, err)
	for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(page, -1) {
		var input struct {
			Companions []struct{ HostRules []rbacv1.PolicyRule }
		}
		rig.Must(t, yaml.Unmarshal(block[1], &input))
		for _, companion := range input.Companions {
			rules = append(rules, companion.HostRules...)
		}
	}
	return rules
}

func TestCrossplaneMayGrantWhatTheAutoscalerNeeds(t *testing.T) {
	host := rig.StartHost(t)
	crossplane := grantCrossplane(t, host)
	role := &rbacv1.Role{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "autoscaler"}, Rules: hostRulesInTheManual(t)}
	const refusal = "attempting to grant RBAC permissions not currently held"
	if err := crossplane.Create(t.Context(), role); err == nil || !strings.Contains(err.Error(), refusal) {
		t.Fatalf("without deploy/cluster-api.yaml, the manual promises %q, and Crossplane gets: %v", refusal, err)
	}

	aggregate := &rbacv1.ClusterRole{}
	rig.Must(t, host.Get(t.Context(), client.ObjectKey{Name: "crossplane"}, aggregate))
	for _, object := range rig.Read(t, filepath.Join(rig.Root, "deploy", "cluster-api.yaml")) {
		if object.GetLabels()["rbac.crossplane.io/aggregate-to-crossplane"] == "true" {
			aggregate.Rules = append(aggregate.Rules, rig.As[rbacv1.ClusterRole](t, object).Rules...)
		}
	}
	rig.Must(t, host.Update(t.Context(), aggregate))

	// The API server reads roles from a cache.
	var refused error
	if wait.PollUntilContextTimeout(t.Context(), 50*time.Millisecond, 30*time.Second, true, func(context.Context) (bool, error) {
		refused = crossplane.Create(t.Context(), role)
		return refused == nil, nil
	}) != nil {
		t.Error(refused)
	}
}
