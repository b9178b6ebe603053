package simhost

import (
	"slices"
	"strconv"
)

// A Controller is a way in which a release of Kubernetes rolls a StatefulSet. The integration tests
// run the same rollouts with the real programs.
type Controller int

// The kinds of Controller. The last two have the feature gate MaxUnavailableStatefulSet.
const (
	Ungated Controller = iota
	Kubernetes135
	Kubernetes137
)

const maxUnavailable = "spec.updateStrategy.rollingUpdate.maxUnavailable"

// defaultMaxUnavailable defaults the field, or drops it, as the API server does.
func (h *Host) defaultMaxUnavailable(o Object) Object {
	if o.Kind() != "StatefulSet" {
		return o
	}
	if h.Controller == Ungated {
		return o.With(maxUnavailable, nil)
	}
	return o.With(maxUnavailable, max(o.Int(maxUnavailable), 1))
}

// replaceOutdated deletes the pods that the controller would update now.
func (h *Host) replaceOutdated(e *entry, replicas, partition int) {
	s := e.pods
	pods := s.pods[:min(len(s.pods), replicas)]
	budget := e.Int(maxUnavailable) - replicas + len(slices.DeleteFunc(slices.Clone(pods), func(p pod) bool { return !p.ready }))
	for i := len(pods) - 1; i >= partition; i-- {
		outdated := pods[i].revision != s.update
		switch {
		case h.Controller == Ungated || e.Kind() != "StatefulSet":
			if outdated {
				h.deletePod(e, i)
			}
			if !pods[i].ready {
				return
			}
		case !outdated || pods[i].terminating || pods[i].gone:
		case h.Controller == Kubernetes137 && !pods[i].ready:
			h.deletePod(e, i)
		case budget > 0:
			h.deletePod(e, i)
			budget--
		}
	}
}

// podObjects returns the Pods of the StatefulSets, with what a rollout reads of them. A Pod that a test
// has stored takes the place of the one with its name.
func (h *Host) podObjects() []Object {
	var all []Object
	for _, set := range h.All("StatefulSet") {
		e := h.objects[idOf(set)]
		for i := 0; e.pods != nil && i < len(e.pods.pods); i++ {
			p, name := e.pods.pods[i], podName(e, i)
			if p.gone || h.Get("Pod", name) != nil {
				continue
			}
			labels := set.Map("spec.selector.matchLabels").With("controller-revision-hash", strconv.Itoa(p.revision))
			o := Object{"apiVersion": "v1", "kind": "Pod"}.With("metadata", Object{"name": name, "uid": name}).
				With("metadata.labels", labels).With("status.conditions", []any{condition("Ready", p.ready)})
			if p.terminating {
				o = o.With("metadata.deletionTimestamp", "2030-01-01T00:00:00Z")
			}
			all = append(all, o)
		}
	}
	return all
}
