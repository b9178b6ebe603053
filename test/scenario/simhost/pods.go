package simhost

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// A podSet is the pods of a workload. All kinds roll as a StatefulSet with
// parallel pod management does, since the function paces the rollout of no other kind.
type podSet struct {
	pods            []pod
	templates       []Object // by revision
	current, update int
	generation      int

	// voters is the largest number of an etcd's pods that have run at once. No member
	// is ready unless a majority of that number runs.
	voters int
}

type pod struct {
	revision       int
	started, ready bool

	// A pod that is gone is created again at the next Tick. A terminating pod is gone
	// once Host.Stuck no longer names it.
	terminating, gone bool

	secrets map[string]Object
}

// A Pod is a test's view of a pod.
type Pod struct {
	Name     string
	Template Object
	Ready    bool

	// Secrets has the mounted Secrets as they were when the pod started, by volume. It is nil
	// until the pod starts.
	Secrets map[string]Object
}

// Pods returns a workload's pods, by ordinal.
func (h *Host) Pods(workload Object) []Pod {
	e := h.objects[idOf(workload)]
	if e == nil || e.pods == nil {
		return nil
	}
	pods := make([]Pod, len(e.pods.pods))
	for i, p := range e.pods.pods {
		pods[i] = Pod{Name: podName(e, i), Template: e.pods.templates[p.revision], Ready: p.ready, Secrets: p.secrets}
	}
	return pods
}

func podName(e *entry, ordinal int) string { return e.Name() + "-" + strconv.Itoa(ordinal) }

func (h *Host) runPods(e *entry) {
	if e.pods == nil {
		e.pods = &podSet{}
	}
	s := e.pods
	if generation := e.Int("metadata.generation"); generation != s.generation {
		s.generation, s.update = generation, s.revision(e.Map("spec.template"))
	}
	partition := e.Int("spec.updateStrategy.rollingUpdate.partition")

	replicas := h.replicas(e)
	for i := range s.pods {
		if i >= replicas || s.pods[i].terminating {
			h.deletePod(e, i)
		}
	}
	h.probe(e)
	h.replaceOutdated(e, replicas, partition)
	for i := range replicas {
		if i == len(s.pods) {
			s.pods = append(s.pods, pod{gone: true})
		}
		if s.pods[i].gone && i < partition {
			s.pods[i] = h.newPod(e, i, s.current)
		} else if s.pods[i].gone {
			s.pods[i] = h.newPod(e, i, s.update)
		}
	}
	for len(s.pods) > 0 && s.pods[len(s.pods)-1].gone {
		s.pods = s.pods[:len(s.pods)-1]
	}
	h.setStatus(e, s.status(e.Kind()))
}

// Evict deletes one of a workload's pods.
func (h *Host) Evict(workload Object, ordinal int) { h.deletePod(h.objects[idOf(workload)], ordinal) }

func (h *Host) deletePod(e *entry, ordinal int) {
	p := &e.pods.pods[ordinal]
	stuck := !p.gone && h.Stuck[podName(e, ordinal)]
	*p = pod{revision: p.revision, terminating: stuck, gone: !stuck}
}

func (s *podSet) revision(template Object) int {
	if i := slices.IndexFunc(s.templates, func(known Object) bool { return reflect.DeepEqual(known, template) }); i >= 0 {
		return i
	}
	s.templates = append(s.templates, template)
	return len(s.templates) - 1
}

func (h *Host) replicas(e *entry) int {
	if e.Kind() != "DaemonSet" {
		return e.Int("spec.replicas")
	}
	return len(slices.DeleteFunc(h.All("Node"), func(node Object) bool {
		return !matches(e.Map("spec.template.spec.nodeSelector"), node.Map("metadata.labels"))
	}))
}

func (h *Host) newPod(e *entry, ordinal, revision int) pod {
	h.Starts = append(h.Starts, podName(e, ordinal))
	h.writes++
	return pod{revision: revision}
}

// claims names a pod's claims, and makes those that are missing as a StatefulSet would.
func (h *Host) claims(e *entry, ordinal int) []string {
	var names []string
	for _, template := range e.List("spec.volumeClaimTemplates") {
		name := fmt.Sprintf("%s-%s", template.Name(), podName(e, ordinal))
		if names = append(names, name); h.Get("PersistentVolumeClaim", name) != nil {
			continue
		}
		claim := Object{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": template["metadata"], "spec": template["spec"]}.
			With("metadata.name", name).With("metadata.labels", e.Map("spec.selector.matchLabels"))
		if admitted, err := h.admit(claim, nil); err == nil {
			h.store(admitted)
		}
	}
	return names
}

func (h *Host) probe(e *entry) {
	s, running := e.pods, 0
	for i := range s.pods {
		p := &s.pods[i]
		if p.gone || p.terminating {
			continue
		}
		if !p.started && h.canStart(s.templates[p.revision], h.claims(e, i)) {
			p.started, p.secrets = true, h.mountedSecrets(s.templates[p.revision])
		}
		if p.ready = p.started && !h.Down[podName(e, i)]; p.ready {
			running++
		}
	}
	if e.Text("metadata.labels", labelComponent) != "etcd" {
		return
	}
	s.voters = max(s.voters, running)
	for i := range s.pods {
		s.pods[i].ready = s.pods[i].ready && 2*running > s.voters
	}
}

func (h *Host) mountedSecrets(template Object) map[string]Object {
	secrets := map[string]Object{}
	for _, volume := range template.List("spec.volumes") {
		secrets[volume.Text("name")] = h.Get("Secret", volume.Text("secret.secretName")+volume.Text("projected.sources.0.secret.name"))
	}
	return secrets
}

func (s *podSet) status(kind string) Object {
	count := func(holds func(pod) bool) (n int) {
		for _, p := range s.pods {
			if !p.gone && holds(p) {
				n++
			}
		}
		return n
	}
	ready, updated := count(func(p pod) bool { return p.ready }), count(func(p pod) bool { return !p.terminating && p.revision == s.update })
	all := count(func(pod) bool { return true })
	if ready == all && updated == all {
		s.current = s.update
	}
	if kind == "DaemonSet" {
		return daemonSetStatus(s.generation, all, ready, updated)
	}
	status := replicaStatus(s.generation, all, ready, updated)
	if kind == "StatefulSet" {
		status["availableReplicas"] = float64(ready)
		status["currentRevision"], status["updateRevision"] = strconv.Itoa(s.current), strconv.Itoa(s.update)
		status["currentReplicas"] = float64(count(func(p pod) bool { return !p.terminating && p.revision == s.current }))
	}
	return status
}
