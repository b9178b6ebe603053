package companions

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// secretsOf returns the Secrets without which a companion's pods cannot start, such as a cloud's credentials.
func secretsOf(host *observed.Host, each companion) []cluster.SecretUse {
	var uses []cluster.SecretUse
	// A use without keys takes the whole Secret.
	use := func(name string, optional *bool, keys ...string) {
		if ptr.Deref(optional, false) {
			return
		}
		if len(keys) == 0 {
			for key, value := range host.Named(&corev1.Secret{}, name).SecretData() {
				if len(value) > 0 {
					keys = append(keys, key)
				}
			}
			slices.Sort(keys)
		}
		uses = append(uses, cluster.SecretUse{Name: name, Keys: keys, Field: each.overrides.Field.Child("podTemplate")})
	}

	for container := range podspec.Containers(&each.written) {
		for _, source := range container.EnvFrom {
			if ref := source.SecretRef; ref != nil {
				use(ref.Name, ref.Optional)
			}
		}
		for _, variable := range container.Env {
			if from := variable.ValueFrom; from != nil && from.SecretKeyRef != nil {
				use(from.SecretKeyRef.Name, from.SecretKeyRef.Optional, from.SecretKeyRef.Key)
			}
		}
	}
	for _, volume := range each.written.Volumes {
		if secret := volume.Secret; secret != nil {
			use(secret.SecretName, secret.Optional, keysOf(secret.Items)...)
		}
		for _, source := range ptr.Deref(volume.Projected, corev1.ProjectedVolumeSource{}).Sources {
			if secret := source.Secret; secret != nil {
				use(secret.Name, secret.Optional, keysOf(secret.Items)...)
			}
		}
	}
	return uses
}

func keysOf(items []corev1.KeyToPath) []string {
	var keys []string
	for _, item := range items {
		keys = append(keys, item.Key)
	}
	return keys
}
