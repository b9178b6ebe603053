package rollout

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func TestASettingThatAReleaseAddsCountsOnlyWhereItIsSet(t *testing.T) {
	t.Parallel()
	ch := Chooser{Input: component.Input{Cluster: &cluster.Cluster{Merged: tree.Map{"used": true}}}}
	before := ch.settingsHash(component.Workload{})
	if ch.settingsHash(component.Workload{Restarting: component.Restarting{Settings: []*field.Path{cluster.Spec.Child("unused")}, Inputs: []string{""}}}) != before {
		t.Error("a setting that is not used changes the hash")
	}
	if ch.settingsHash(component.Workload{Restarting: component.Restarting{Settings: []*field.Path{cluster.Spec.Child("used")}}}) == before {
		t.Error("a setting that is used leaves the hash as it was")
	}
}
