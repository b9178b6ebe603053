package rollout

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

func TestASettingThatAReleaseAddsCountsOnlyWhereItIsSet(t *testing.T) {
	t.Parallel()
	ch := Chooser{Cluster: &cluster.Cluster{Merged: tree.Map{"used": true}}}
	before := ch.settings(workload.Workload{})
	if ch.settings(workload.Workload{Settings: []*field.Path{cluster.Spec.Child("unused")}, Inputs: []string{""}}) != before {
		t.Error("a setting that is not used changes the hash")
	}
	if ch.settings(workload.Workload{Settings: []*field.Path{cluster.Spec.Child("used")}}) == before {
		t.Error("a setting that is used leaves the hash as it was")
	}
}
