package scenario

import (
	"strings"
	"testing"
)

func TestAPoolWithStorageIsToldToJoinAgainAtEachOfARotationsRestarts(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ spec, credentials string }{
		"k0s":        {`agents: [{name: default, storage: {}}]`, "/var/lib/k0s/kubelet.conf /var/lib/k0s/kubelet/pki /var/lib/k0s/pki"},
		"kubernetes": {`{distribution: kubernetes, agents: [{name: default, image: example.com/node, storage: {}}]}`, "/var/lib/node/kubelet.conf /var/lib/kubelet/pki /var/lib/node/pki"},
	} {
		t.Run(name, func(t *testing.T) {
			s := runningScenario(t, c.spec)
			rejoin := func() string {
				return asYAML(t, parseObject(t, s.get(poolKey).Text("spec.template.metadata.annotations", "managedcluster.fn.crossplane.io/orders")).Get("agent.rejoin"))
			}
			seen := []string{rejoin()}
			s.edit(rotateCAs).rotates(func() {
				if now := rejoin(); now != seen[len(seen)-1] {
					seen = append(seen, now)
				}
			})
			if len(seen) != 3 {
				t.Fatalf("want no request to rejoin, and then one for each of two restarts, got %q", seen)
			}
			wantIn(t, "the request to rejoin", seen[2], strings.Fields(c.credentials)...)
			s.becomesReady().staysUndisturbed()
		})
	}
}
