package diff

import (
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
)

// later says how an edit changes what the cluster will do by itself.
func later(was, is *v1alpha1.Status) (lines []string) {
	switch before, next := ptr.Deref(was.NextVersion, v1alpha1.NextVersion{}), ptr.Deref(is.NextVersion, v1alpha1.NextVersion{}); {
	case next == before, next.Version == "" && is.Version != was.Version:
	case next.Version == "":
		lines = append(lines, "no longer upgrades to "+before.Version)
	case next.At == "":
		lines = append(lines, "skips "+next.Version+": "+next.Skipped)
	default:
		lines = append(lines, "upgrades to "+next.Version+" at "+next.At+", which restarts the control plane and the pools")
	}
	switch before, next := ptr.Deref(was.Hibernation, v1alpha1.HibernationStatus{}), ptr.Deref(is.Hibernation, v1alpha1.HibernationStatus{}); {
	case next == before:
	case next.SleepsAt != "":
		lines = append(lines, "sleeps at "+next.SleepsAt+", which stops every pod and deletes the pools' machines")
	case next.WakesAt != "":
		lines = append(lines, "wakes at "+next.WakesAt)
	default:
		lines = append(lines, "no longer sleeps or wakes on a schedule")
	}
	return lines
}
