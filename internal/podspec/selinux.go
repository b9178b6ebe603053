package podspec

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
)

// annotationOpenShiftLevel is the SELinux level that OpenShift gives to every pod of a namespace. It
// refuses a pod that asks for another.
const annotationOpenShiftLevel = "openshift.io/sa.scc.mcs"

// SharedSELinux returns the SELinux options of a pod that mounts a claim while another pod may have it
// mounted. Without them each pod gets a random level, and the files belong to only one of the pods.
// A host without SELinux ignores them.
//
// The level is the namespace's, because a namespace's clusters may share a claim for their snapshots,
// and no pod can mount another namespace's claim. It has three categories, since a random level has two
// and so can never include it.
func SharedSELinux(host *observed.Host) *corev1.SELinuxOptions {
	name := host.Composite.Namespace
	if host.ClusterScoped(&corev1.Namespace{}, name).Annotations[annotationOpenShiftLevel] != "" {
		return nil
	}
	// Each category comes from its own third of the 1,024, which keeps them distinct and in order.
	const third = 1024 / 3
	sum := sha256.Sum256([]byte(name))
	category := func(i int) int { return i*third + int(binary.BigEndian.Uint32(sum[4*i:])%third) }
	return &corev1.SELinuxOptions{Level: fmt.Sprintf("s0:c%d,c%d,c%d", category(0), category(1), category(2))}
}
