package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/files"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/model"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// bookkeeping has the roles of the objects in which the function and its helpers keep notes.
var bookkeeping = []string{cluster.RoleState, cluster.RoleReport, cluster.RoleAccepted}

// A comparison fills in an Answer from a cluster before and after an edit.
type comparison struct {
	Answer

	before, after *model.Host
}

func compare(before, after *model.Host) (Answer, error) {
	c := &comparison{before: before, after: after}
	if err := c.compareGuest(); err != nil {
		return Answer{}, err
	}
	c.compareCharts()
	inGuest := c.Restarts
	c.Restarts = nil
	c.compareWorkloads()
	c.compareMachines()
	c.Restarts = append(c.Restarts, inGuest...)
	c.compareHost()
	c.compareStatus()
	c.TriedFirst, c.Jobs = after.Trial.Exists(), after.Jobs

	// The bundle also has the helper's own settings, which matter only if they are all that changes.
	if was, is := before.Find("Secret", cluster.RoleBundle), after.Find("Secret", cluster.RoleBundle); c.grade() == None && was != nil && is != nil && differ(&was.Unstructured, &is.Unstructured) {
		c.Host.Changed = append(c.Host.Changed, "Secret "+is.GetName())
	}
	return c.Answer, nil
}

// workloads returns the planner's descriptions of the workloads on the host, by key.
func workloads(h *model.Host) map[string]component.Workload {
	all := map[string]component.Workload{}
	for _, result := range h.Plan.Earlier {
		for _, w := range result.Workloads {
			if result.OnHost() {
				all[observed.RefOf(w.Object).Key()] = w
			}
		}
	}
	return all
}

func (c *comparison) compareWorkloads() {
	were, are := workloads(c.before), workloads(c.after)
	// The control plane comes first, and then etcd, since they matter most.
	rank := func(key string) int {
		return slices.Index([]string{protocol.PartDatastore, protocol.PartControlPlane}, were[key].Reports)
	}
	keys := keysOf(were, are)
	slices.SortStableFunc(keys, func(a, b string) int { return rank(b) - rank(a) })

	for _, key := range keys {
		was, existed := were[key]
		if !existed {
			was = are[key]
		}
		named := Workload{Object: manifest.Describe(was.Object), Title: was.Title}
		from, to, rollouts := model.Pods(c.before.Resources[key]), model.Pods(c.after.Resources[key]), c.after.Rollouts[key]
		if from != to {
			c.Scaled = append(c.Scaled, Scale{Workload: named, From: from, To: to})
		}
		// Pods that the edit adds or removes do not count as restarted.
		restarts := len(rollouts) > 0 && min(from, to) > 0
		if restarts {
			restart := Restart{Workload: named, Times: len(rollouts)}
			if manifest.Replicas(was.Object) != nil {
				restart.Pods = min(from, to)
			}
			c.Restarts = append(c.Restarts, restart)
		}
		if was.LosesData && from > 0 && (restarts || to < from) {
			c.DataLost = append(c.DataLost, lostWith(was))
		}

		// Only the control plane and etcd report, and the API needs a quorum of each.
		switch {
		case was.Reports == "" || from == 0 || c.API.Down:
		case to == 0:
			c.API.Down, c.API.Why = true, "until the cluster wakes"
		case restarts && slices.Min(rollouts) <= was.Quorum:
			c.API.Down, c.API.Why = true, "while "+was.Title+" restarts, as it has no pod to spare"
		}
	}
}

func lostWith(w component.Workload) string {
	if w.Reports != "" {
		return "every object of the cluster, as the volume of " + w.Title + " is ephemeral"
	}
	return "the ephemeral volumes of " + w.Title
}

func (c *comparison) compareHost() {
	for _, key := range keysOf(c.before.Resources, c.after.Resources) {
		was, is := c.before.Resources[key], c.after.Resources[key]
		o := cmp.Or(is, was)
		title, role := o.GetKind()+" "+o.GetName(), cluster.RoleOf(o)
		switch {
		case slices.Contains(bookkeeping, role), o.GetKind() == "Job":
		case o.GetKind() == model.KindProviderObject, role == cluster.RoleBundle: // They only carry the guest's objects.
		case was == nil:
			c.Host.Created = append(c.Host.Created, title)
		case is == nil:
			if c.Host.Deleted = append(c.Host.Deleted, title); o.GetKind() == "PersistentVolumeClaim" {
				c.DataLost = append(c.DataLost, title)
			}
		case o.GetKind() == "ConfigMap" && strings.HasSuffix(role, "-"+cluster.RoleReport):
		case differ(&was.Unstructured, &is.Unstructured) && len(c.after.Rollouts[key]) == 0 && model.Pods(was) == model.Pods(is):
			c.Host.Changed = append(c.Host.Changed, title+growth(was, is))
		}
	}
}

func growth(was, is *files.Object) string {
	const size = "spec.resources.requests.storage"
	if from, to := tree.Text(was.Object, size), tree.Text(is.Object, size); from != to {
		return fmt.Sprintf(" (grows from %s to %s)", from, to)
	}
	return ""
}

func (c *comparison) compareGuest() error {
	were, err := c.before.Guest()
	if err != nil {
		return err
	}
	are, err := c.after.Guest()
	if err != nil {
		return err
	}
	for _, key := range keysOf(were, are) {
		was, is := were[key], are[key]
		// Apart from its workloads, the system stack has bookkeeping and tokens, whose names are half of the token.
		if o := cmp.Or(is, was); o.Stack == protocol.StackSystem && !model.IsWorkload(o.Object) {
			continue
		}
		switch {
		case was.Object == nil:
			c.Guest.Created = append(c.Guest.Created, is.Title)
		case is.Object == nil && was.Stays:
			c.Guest.Kept = append(c.Guest.Kept, was.Title)
		case is.Object == nil:
			if c.Guest.Deleted = append(c.Guest.Deleted, was.Title); was.HoldsData {
				c.DataLost = append(c.DataLost, was.Title+" in the guest")
			}
		case !model.SameTemplate(was.Object, is.Object):
			c.Restarts = append(c.Restarts, Restart{Workload: Workload{Object: is.Title, Title: is.Title, InGuest: true}, Times: 1})
		case differ(was.Object, is.Object):
			c.Guest.Changed = append(c.Guest.Changed, is.Title)
		}
	}
	return nil
}

// differ compares two versions of an object, without the labels and annotations in which the function keeps notes.
func differ(a, b *unstructured.Unstructured) bool {
	content := func(u *unstructured.Unstructured) tree.Map {
		u = u.DeepCopy()
		for _, field := range []string{"metadata.labels", "metadata.annotations"} {
			values, _ := tree.Get(u.Object, field).(tree.Map)
			maps.DeleteFunc(values, func(key string, _ any) bool {
				return strings.HasPrefix(key, cluster.Prefix) && key != protocol.AnnotationPrune
			})
			if len(values) == 0 {
				tree.Delete(u.Object, field)
			}
		}
		return u.Object
	}
	return !model.SameTemplate(a, b) || !tree.Equal(withoutTemplate(content(a)), withoutTemplate(content(b)))
}

// withoutTemplate is needed because a template that a workload keeps may be encoded in another way.
func withoutTemplate(object tree.Map) tree.Map {
	if model.IsWorkload(&unstructured.Unstructured{Object: object}) {
		tree.Delete(object, "spec.template")
	}
	return object
}

func (c *comparison) compareStatus() {
	was, is := c.before.Outcome, c.after.Outcome
	if from, to := was.Status.Endpoint, is.Status.Endpoint; from != to {
		c.API.MovesFrom, c.API.MovesTo = cmp.Or(model.Unassigned(from), from), cmp.Or(model.Unassigned(to), to)
	}
	if was.Status.DeletionProtection != is.Status.DeletionProtection {
		c.Host.Changed = append(c.Host.Changed, "the deletion protection (now "+cmp.Or(is.Status.DeletionProtection, "Off")+")")
	}
	c.Later = later(was.Status, is.Status)
	c.Warnings = sets.List(sets.New(is.Status.Warnings...).Delete(was.Status.Warnings...))
	if is.Status.RolloutPending && !was.Status.RolloutPending {
		until := "they next restart"
		if plan := c.after.Plan; plan.Cluster.Maintenance.Window != nil {
			until += ", or the maintenance window at " + plan.Cluster.Maintenance.Window.Turn(plan.Now).At.Format(time.RFC3339)
		}
		c.Warnings = append(c.Warnings, "some pods keep their settings until "+until+", and status.rolloutPending is true until then")
	}

	// A workload that waits takes no edit, so what the cluster waited for already matters too.
	c.Waits = waits(c.after)
}

func waits(h *model.Host) []string {
	all := sets.New[string]()
	for _, condition := range h.Outcome.Conditions {
		if condition.BlocksReady() && !h.Plan.Cluster.Hibernate {
			all.Insert(condition.Message)
		}
	}
	return sets.List(all)
}

func keysOf[V any](a, b map[string]V) []string {
	return sets.List(sets.KeySet(a).Union(sets.KeySet(b)))
}
