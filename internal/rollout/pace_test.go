package rollout

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

func TestPace(t *testing.T) {
	// Every case is an etcd of three members.
	type live struct {
		replicas, pods, ready, updated, current, partition int32
		unobserved                                         bool
	}
	settled := live{replicas: 3, pods: 3, ready: 3, updated: 3, current: 3}
	for name, tc := range map[string]struct {
		live               live
		wanted             int32
		changed, losesData bool
		want               Pace
	}{
		"a settled set stays":                            {live: settled, wanted: 3, want: Pace{Replicas: 3}},
		"a healthy set rolls":                            {live: settled, wanted: 3, changed: true, want: Pace{Replicas: 3}},
		"a set grows at once":                            {live: settled, wanted: 5, want: Pace{Replicas: 5}},
		"a set shrinks by one":                           {live: settled, wanted: 1, want: Pace{Replicas: 2}},
		"a set does not shrink while it rolls":           {live: settled, wanted: 1, changed: true, want: Pace{Replicas: 3}},
		"a set does not shrink until the last pod went":  {live: live{replicas: 2, pods: 3, ready: 3, updated: 3, current: 3}, wanted: 1, want: Pace{Replicas: 2}},
		"a member that is down pauses a new rollout":     {live: live{replicas: 3, pods: 3, ready: 2, updated: 3, current: 3}, wanted: 3, changed: true, want: Pace{Replicas: 3, Paused: true, Partition: 3}},
		"a member that is down pauses nothing at rest":   {live: live{replicas: 3, pods: 3, ready: 2, updated: 3, current: 3}, wanted: 3, want: Pace{Replicas: 3}},
		"a pause spares the pods that are not touched":   {live: live{replicas: 3, pods: 3, ready: 2, updated: 1, current: 2}, wanted: 3, want: Pace{Replicas: 3, Paused: true, Partition: 2}},
		"a correction can replace the touched pod":       {live: live{replicas: 3, pods: 3, ready: 2, updated: 1, current: 2, partition: 2}, wanted: 3, changed: true, want: Pace{Replicas: 3, Paused: true, Partition: 2}},
		"a pause keeps its partition":                    {live: live{replicas: 3, pods: 3, ready: 2, updated: 0, current: 2, partition: 3}, wanted: 3, want: Pace{Replicas: 3, Paused: true, Partition: 3}},
		"a pause ends when all are ready":                {live: live{replicas: 3, pods: 3, ready: 3, updated: 1, current: 2, partition: 2}, wanted: 3, want: Pace{Replicas: 3}},
		"a status from before a pause does not end it":   {live: live{replicas: 3, pods: 3, ready: 3, updated: 2, partition: 1, unobserved: true}, wanted: 3, want: Pace{Replicas: 3, Partition: 1}},
		"without a quorum there is nothing to spare":     {live: live{replicas: 3, pods: 3, ready: 1, updated: 3, current: 3}, wanted: 3, changed: true, want: Pace{Replicas: 3}},
		"with no member up, all stop":                    {live: live{replicas: 3, pods: 3, updated: 3, current: 3}, wanted: 3, changed: true, want: Pace{}},
		"pods with the only copy of data never all stop": {live: live{replicas: 3, pods: 3, updated: 3, current: 3}, wanted: 3, changed: true, losesData: true, want: Pace{Replicas: 3}},
		"a stop lasts until the controller has seen it":  {live: live{pods: 3, unobserved: true}, wanted: 3, want: Pace{}},
		"a pod that is stuck does not keep a set down":   {live: live{pods: 1}, wanted: 3, want: Pace{Replicas: 3}},
	} {
		t.Run(name, func(t *testing.T) {
			set := &appsv1.StatefulSet{TypeMeta: metav1.TypeMeta{Kind: "StatefulSet"}, Status: appsv1.StatefulSetStatus{
				Replicas: tc.live.pods, ReadyReplicas: tc.live.ready, UpdatedReplicas: tc.live.updated, CurrentReplicas: tc.live.current,
			}}
			Pace{Replicas: tc.live.replicas, Partition: tc.live.partition}.Apply(set)
			if tc.live.unobserved {
				set.Generation = 1
			}
			if tc.live.updated < tc.live.pods {
				set.Status.UpdateRevision = "next"
			}
			fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(set)
			if err != nil {
				t.Fatal(err)
			}
			got := PaceOf(component.Scaling{Members: 3, Quorum: 2}, tc.losesData, tc.wanted, new(observed.Host).Wrap(fields).Workload(), tc.changed,
				Pods{ReportsHealthy: func(int32) bool { return false }})
			if got != tc.want {
				t.Errorf("got %+v, want %+v", got, tc.want)
			}
		})
	}
}
