package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const editsInARow = 10

// BenchmarkEdit times ten edits of a cluster that has just become Ready. Each edit follows as soon as
// the last has taken effect, so Crossplane's circuit breaker has no time to recover. The figure
// edits-with-breaker-open says how many of them met it.
func BenchmarkEdit(b *testing.B) {
	for _, kind := range []struct {
		name   string
		budget time.Duration

		// edit returns the nth edit, and a check that passes once it has taken effect.
		edit func(c *cluster, n int) (spec string, landed func() error)
	}{
		{"Annotation", 3 * time.Second, annotationEdit},
		{"HibernateAndWake", 3 * time.Second, hibernationEdit},
		{"Manifest", 5 * time.Second, manifestEdit},
	} {
		b.Run(kind.name, func(b *testing.B) {
			taken, open := timings{}, 0
			for b.Loop() {
				ns := newNamespace(b)
				c := ns.apply("demo", onThreeEtcd)
				c.waitUp()
				for n := range editsInARow {
					spec, landed := kind.edit(c, n)
					if c.condition("Responsive").Status == metav1.ConditionFalse {
						open++
					}
					began := time.Now()
					c.edit(spec)
					closelyAwait(b, landed)
					taken.add("edit", began)
				}
				// A StatefulSet that is still creating pods would make a deleted claim again.
				c.waitUp()
				c.delete(metav1.DeletePropagationBackground)
				ns.waitEmpty()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(taken.median("edit"), "s-median")
			b.ReportMetric(slices.Max(taken["edit"]), "s-worst")
			b.ReportMetric(float64(open)/float64(b.N), "edits-with-breaker-open")
			b.Logf("seconds: %.1f; the median is within the budget of %s: %t", taken["edit"], kind.budget, taken.median("edit") <= kind.budget.Seconds())
		})
	}
}

// annotationEdit has landed when the API's Service has the annotation.
func annotationEdit(c *cluster, n int) (string, func() error) {
	value, service := fmt.Sprint(n), &corev1.Service{ObjectMeta: c.publicName("api")}
	return fmt.Sprintf(`endpoint: {annotations: {example.com/edit: %q}}`, value), func() error {
		if must(c.t, host.refresh(service)); service.Annotations["example.com/edit"] != value {
			return fmt.Errorf("the Service has the annotations %v", service.Annotations)
		}
		return nil
	}
}

// hibernationEdit has landed when the control plane is scaled. BenchmarkBoot times the pods' start.
func hibernationEdit(c *cluster, n int) (string, func() error) {
	hibernate := n%2 == 0
	return fmt.Sprintf(`hibernate: %t`, hibernate), func() error {
		var sets appsv1.StatefulSetList
		c.find(&sets, "control-plane")
		if replicas := *sets.Items[0].Spec.Replicas; (replicas == 0) != hibernate {
			return fmt.Errorf("the control plane has %d replicas", replicas)
		}
		return nil
	}
}

// manifestEdit has landed when the guest has the object as it was written.
func manifestEdit(c *cluster, n int) (string, func() error) {
	value, guest, got := fmt.Sprint(n), c.guest(), &corev1.ConfigMap{ObjectMeta: named("default", "edited")}
	return fmt.Sprintf(`manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: edited}, data: {edit: %q}}]`, value), func() error {
		if err := guest.refresh(got); err != nil {
			return err
		}
		if got.Data["edit"] != value {
			return fmt.Errorf("the guest's ConfigMap has %v", got.Data)
		}
		return nil
	}
}
