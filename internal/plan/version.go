package plan

import (
	"cmp"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// annotationVersion on the control plane says which version its template runs.
const annotationVersion = cluster.Prefix + "version"

// agentVersion is the last version that every control-plane replica ran, or else
// any, since a kubelet must never be newer than its API server.
func (p *planner) agentVersion() cluster.Version {
	if running, ok := cluster.ParseVersion(p.c.Distribution, cmp.Or(p.state.Version, p.state.StartedVersion)); ok {
		return running
	}
	return p.c.Version
}

// followControlPlane holds back a pool's image during an upgrade when the tenant
// chose it. Our own is that of agentVersion already.
func (p *planner) followControlPlane(w *workload.Workload, ours string) {
	if !p.checkImage(*w, ours) || p.agentVersion() == p.c.Version {
		return
	}
	if image := observed.WorkloadOf(p.w.Find(refOf(w.Object))).MainImage(); image != "" {
		workload.MainContainer(&workload.Template(w.Object).Spec).Image = image
	} else {
		w.Awaits = "the control plane has yet to finish its upgrade"
	}
}

// checkImage keeps an image from being a way round the rules for versions. It
// reports whether the tenant has replaced ours.
func (p *planner) checkImage(w workload.Workload, ours string) bool {
	image := workload.MainContainer(&workload.Template(w.Object).Spec).Image
	if image == p.c.Mirror(ours) && w.Overrides[0].Image == "" {
		return false
	}
	path := w.Overrides[0].Field.Child("image")
	if w.Overrides[0].Image == "" {
		path = w.Overrides[0].Field.Child("podTemplate")
	}

	name, _, pinned := strings.Cut(image, "@")
	_, tag, _ := strings.Cut(name[strings.LastIndex(name, "/")+1:], ":")
	tagged, isVersion := cluster.ParseVersion(p.c.Distribution, tag)
	switch {
	case p.c.Version == cluster.Version{}: // spec.version is what is wrong
	case isVersion && tagged != p.c.Version:
		p.k.Invalid(path, image, "is of version %s, while spec.version is %s; change both together", tagged, p.c.Version)
	case p.c.Platform.Policy.Versions != "" && (!isVersion || pinned):
		p.k.Invalid(path, image, "the platform limits versions (policy.versions), so the image must have the tag %s and no digest", p.c.Version.Tag())
	}
	return true
}
