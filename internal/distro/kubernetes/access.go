package kubernetes

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro/apiserver"
	"github.com/function-managed-cluster/function-managed-cluster/internal/keys"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// addAccess adds the flags for authentication, audit, encryption and rotated keys. Anonymous requests stay
// allowed, since `kubeadm join` begins with one.
func addAccess(c *cluster.Cluster, v *validate.Validator, config config, server, controllers, scheduler *corev1.Container) {
	access := apiserver.ServerFlags(c, v, dataDir)
	if slices.Contains(server.Args, "--kubelet-certificate-authority="+trustBundleOf(keys.ServerCA)) {
		access.VerifyKubelets(dataDir)
	}
	addFlags(server, access, givenAPIServerFlags(c, config))
	addFlags(controllers, apiserver.ControllerFlags(c, v, dataDir), config.ControllerManager.flags())
	addFlags(scheduler, apiserver.SchedulerFlags(c, v, dataDir), config.Scheduler.flags())
}

// addFlags adds the flags of access to a container, and removes the flags that they override.
func addFlags(container *corev1.Container, access *apiserver.Flags, given flags) {
	dropped := map[string]bool{}
	for name := range access.Values {
		dropped[name] = !slices.Contains(additive, name)
	}
	for name, values := range given {
		for _, value := range values {
			if !slices.Contains(additive, name) && !access.Keep(cluster.Spec.Child("controlPlane"), name+"="+value) {
				dropped[name] = true
			}
		}
	}
	container.Args = slices.DeleteFunc(container.Args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return dropped[flagName(name)]
	})
	for _, pair := range distro.Pairs(access.Values) {
		container.Args = append(container.Args, "--"+pair)
	}
	if access.FirstIssuer != "" {
		container.Args = slices.Insert(container.Args, 0, apiserver.Flag{Name: apiserver.IssuerFlag, Value: access.FirstIssuer}.String())
	}
	for _, flag := range access.Added {
		container.Args = append(container.Args, flag.String())
	}
}
