package components

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

// customize applies the tenant's and the platform's overrides to a builder's
// workloads, and checks the result.
func (in Input) customize(set workload.Set) workload.Set {
	c, k := in.Cluster, in.Check
	for i, w := range set.Workloads {
		workload.Customize(c, k, w)
		in.useSecrets(&set.Workloads[i])
		if !set.OnHost() {
			continue
		}
		template := workload.Template(w.Object)
		for _, name := range c.Platform.Images.PullSecrets {
			if secret := (corev1.LocalObjectReference{Name: name}); !slices.Contains(template.Spec.ImagePullSecrets, secret) {
				template.Spec.ImagePullSecrets = append(template.Spec.ImagePullSecrets, secret)
			}
		}
		if !w.Privileged {
			k.PodSecurity(c, w.Title, template, w.Overrides)
		}
		if statefulSet, ok := w.Object.(*appsv1.StatefulSet); ok {
			for _, claim := range statefulSet.Spec.VolumeClaimTemplates {
				k.VolumeSize(w.Volume, in.Host.Find(observed.ClaimRef(c, workload.Role(w.Object), claim.Name, 0)))
			}
		}
	}
	set.Warnings = append(set.Warnings, k.TakeWarnings()...)
	return set
}

// annotationSecrets on a pod template restarts the pods when a Secret of the user's changes.
const annotationSecrets = cluster.Prefix + "secrets-hash"

// useSecrets ties a workload's pods to the user's Secrets, and holds it back while
// one is missing.
func (in Input) useSecrets(w *workload.Workload) {
	var missing condition.Wait
	var contents []string
	for _, use := range w.Secrets {
		missing = cmp.Or(missing, in.Host.AwaitSecret(use.Name, use.Field, use.Keys...))
		// The UID is a salt that only readers of the Secret know, so the hash is no
		// way to test guesses at a password.
		secret := in.Host.Named("v1", "Secret", use.Name)
		contents = append(contents, secret.Text("metadata", "uid"))
		for _, key := range use.Keys {
			contents = append(contents, secret.Text("data", key))
		}
	}
	if len(contents) > 0 {
		hash := cluster.Hash(contents...)
		workload.Annotate(workload.Template(w.Object), annotationSecrets, hash)
		w.Inputs, w.Awaits = append(w.Inputs, hash), cmp.Or(missing, w.Awaits)
	}
}

// checkImage reports whether the tenant has replaced the distribution's image, and
// checks the one that takes its place. One without a tag follows the version as ours does.
func (in Input) checkImage(w workload.Workload, ours string) bool {
	image := workload.MainContainer(&workload.Template(w.Object).Spec).Image
	for _, overrides := range w.Overrides {
		if !workload.KeepsTag(overrides, image, ours) && (overrides.Image != "" || image != in.Cluster.Mirror(ours)) {
			in.Check.DistributionImage(in.Cluster, overrides, image)
			return true
		}
	}
	return false
}
