package reports_test

import (
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/componenttest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/reports"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

func TestOnlyTheReportsOfWantedPodsCount(t *testing.T) {
	stored := &corev1.ConfigMap{
		ObjectMeta: (&cluster.Cluster{Name: "demo", Namespace: "team-a"}).Meta("control-plane", "report"),
		Data:       map[string]string{"cp-0": `{"podUID": "a"}`, "cp-1": `{"podUID": `, "cp-3": `{"podUID": "d"}`, "etcd-0": `{"podUID": "e"}`},
	}
	in, _, _ := componenttest.Call{Observed: []manifest.Object{stored}}.Resolve(t)
	for name, tc := range map[string]struct {
		wanted, pods int32
		want         []string
	}{
		"a damaged and a missing report are skipped": {4, 4, []string{"cp-0=a", "cp-3=d"}},
		"a pod that was scaled away is skipped":      {3, 4, []string{"cp-0=a"}},
		"without pods every report is stale":         {4, 0, nil},
	} {
		t.Run(name, func(t *testing.T) {
			set := &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Name: "cp"}}
			var got []string
			for _, report := range reports.Of(in.Host, observed.Workload{Object: in.Host.Wrap(manifest.EncodeObject(set)), Wanted: tc.wanted, Pods: tc.pods}) {
				got = append(got, report.Pod+"="+report.PodUID)
			}
			if !slices.Equal(got, tc.want) {
				t.Errorf("got %v, want %v", got, tc.want)
			}
		})
	}
}
