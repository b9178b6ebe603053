package apiserver

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
)

// These flags can repeat. The API server signs for the first issuer, and accepts them all.
const (
	IssuerFlag  = "service-account-issuer"
	KeyFileFlag = "service-account-key-file"
)

const (
	identityDir    = "/etc/managed-cluster/identity"
	volumeIdentity = "identity"
	otherKeysFile  = "identity-keys.pem"

	// annotationIdentity has the Revision of the cluster.Identity that a pod runs with.
	annotationIdentity = cluster.Prefix + "identity"
)

// addIdentity keeps the distribution's own issuer and key accepted, since its controller manager goes on
// signing the tokens in Secrets with them.
func (f *Flags) addIdentity() {
	identity := f.cluster.Access.Identity
	if f.FirstIssuer = identity.Issuer; identity.Issuer != "" {
		key := identityDir + "/" + keys.ServiceAccountKey
		f.own("spec.workloadIdentity", map[string]string{
			"service-account-signing-key-file": key,
			"service-account-jwks-uri":         identity.Issuer + "/" + cluster.KeySetPath,
		})
		f.Added = append(f.Added, Flag{KeyFileFlag, key})
	}
	if identity.OtherKeys != "" {
		f.Added = append(f.Added, Flag{KeyFileFlag, configDir + "/" + otherKeysFile})
	}
	for _, issuer := range identity.OtherIssuers {
		f.Added = append(f.Added, Flag{IssuerFlag, issuer})
	}
}

func mountIdentity(identity cluster.Identity, pod *corev1.PodTemplateSpec) {
	if revision := identity.Revision(); revision != "" {
		manifest.Annotate(pod, annotationIdentity, revision)
	}
	if identity.KeySecret != "" {
		pod.Spec.Volumes = append(pod.Spec.Volumes, podspec.SecretVolume(volumeIdentity, identity.KeySecret))
		main := podspec.MainContainer(&pod.Spec)
		main.VolumeMounts = append(main.VolumeMounts, podspec.ReadOnly(volumeIdentity, identityDir))
	}
}

// HasIdentity reports whether a pod with some annotations runs with an Identity.
func HasIdentity(annotations map[string]string, identity cluster.Identity) bool {
	return annotations[annotationIdentity] == identity.Revision()
}
