package emit

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/pod-security-admission/api"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/version"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/volume"
	"github.com/function-managed-cluster/function-managed-cluster/internal/condition"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// Customize applies the tenant's and the platform's overrides to a Result's workloads,
// and adds any problems with the resulting pods to the Result's findings.
func Customize(in component.Input, result component.Result) component.Result {
	c, v := in.Cluster, in.NewValidator()
	for i := range result.Workloads {
		w := &result.Workloads[i]
		template := w.Template()
		podspec.Customize(c, v, template, w.Overrides)
		watchSecrets(in.Host, w)
		if w.DistributionImage != "" {
			checkDistributionImage(in, v, w)
		}
		if result.OnHost() {
			podspec.AddPullSecrets(&template.Spec, c.Platform.Images.PullSecrets)
			volume.CheckSize(in.Host, v, *w)
			if !w.Privileged {
				checkPodSecurity(in, v, *w)
			}
		}
		if w.AfterOverrides != nil {
			w.AfterOverrides(&template.Spec)
		}
	}
	result.Findings = result.With(v.Findings())
	return result
}

// annotationSecrets on a pod template restarts the pods when one of the user's Secrets changes.
const annotationSecrets = cluster.Prefix + "secrets-hash"

// watchSecrets restarts a workload when one of the user's Secrets changes, and blocks the
// workload while one is missing.
func watchSecrets(host *observed.Host, w *component.Workload) {
	var contents []string
	for _, use := range w.Secrets {
		// Only readers of the Secret know its UID, so nobody else can use the hash to test
		// guesses at a password.
		secret := host.Named(&corev1.Secret{}, use.Name)
		contents = append(contents, string(secret.UID))
		for _, key := range use.Keys {
			contents = append(contents, base64.StdEncoding.EncodeToString(secret.SecretData()[key]))
		}
	}
	if len(contents) > 0 {
		hash := cluster.Hash(contents...)
		manifest.Annotate(w.Template(), annotationSecrets, hash)
		w.Inputs, w.Blocker = append(w.Inputs, hash), cmp.Or(w.Blocker, host.SecretsBlocker(w.Secrets...))
	}
}

// checkDistributionImage applies the rules for versions to an image that replaces the
// distribution's. An image without a tag is exempt, because it gets the version's tag.
func checkDistributionImage(in component.Input, v *validate.Validator, w *component.Workload) {
	c, main := in.Cluster, podspec.MainContainer(&w.Template().Spec)
	i := slices.IndexFunc(w.Overrides, func(o cluster.Overrides) bool {
		return !podspec.KeepsTag(o, main.Image, w.DistributionImage) && (o.Image != "" || main.Image != c.Mirror(w.DistributionImage))
	})
	if i < 0 {
		return
	}
	version.CheckImage(v, c, w.Overrides[i], main.Image)

	// During an upgrade the tenant's image is of the new version, while agents must run the old
	// one until the control plane has finished.
	if w.DistributionImage == in.Distribution().Image(c.Version) {
		return
	}
	live := in.Host.Find(observed.RefOf(w.Object)).Workload()
	if running := podspec.MainContainer(&live.Template.Spec); running != nil {
		main.Image = running.Image
	} else {
		w.Blocker = cmp.Or(w.Blocker, condition.New(condition.Waiting, "the control plane has yet to finish its upgrade"))
	}
}

// checkPodSecurity refuses a host workload whose pods violate the platform's Pod Security level.
func checkPodSecurity(in component.Input, v *validate.Validator, w component.Workload) {
	c := in.Cluster
	level := api.Level(c.Platform.Policy.PodSecurity)
	detail := podspec.SecurityViolations(level, w.Template())
	if detail == "" {
		return
	}
	path := cluster.Spec
	if w.DistributionImage != "" && level == api.LevelRestricted && c.Distribution.RunsAsRoot {
		path = path.Child("distribution")
		detail += fmt.Sprintf("; %s needs baseline", c.Distribution.Name)
		for _, other := range in.Distributions {
			if traits := other.Traits(); !traits.RunsAsRoot {
				detail += fmt.Sprintf(", while %s meets restricted", traits.Name)
			}
		}
	}
	for _, overrides := range w.Overrides {
		if len(overrides.PodTemplate) > 0 {
			path = overrides.Field.Child("podTemplate")
		}
	}
	v.Forbid(path, "the pods of %s must meet Pod Security %q (policy.podSecurity): %s", w.Title, level, detail)
}
