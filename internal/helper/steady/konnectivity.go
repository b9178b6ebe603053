package steady

import (
	"fmt"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// countVariable is read by no program. k0s sets it to restart konnectivity's agents whenever the number of
// replicas changes, because an agent would otherwise go on believing the last number that a server told it.
const countVariable = "K0S_CONTROLLER_COUNT"

const leaseReader = `
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: managed-cluster-konnectivity-agent, namespace: kube-system}
rules: [{apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: managed-cluster-konnectivity-agent, namespace: kube-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: managed-cluster-konnectivity-agent}
subjects: [{kind: ServiceAccount, name: konnectivity-agent, namespace: kube-system}]
`

// serverLease is formatted with a replica's number. It lasts for 68 years, so nothing has to
// renew it. k0s prunes it when there are fewer replicas.
const serverLease = `---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: managed-cluster-konnectivity-server-%d, namespace: kube-system, labels: {k8s-app: konnectivity-server}}
spec: {renewTime: "2025-01-01T00:00:00.000000Z", leaseDurationSeconds: 2147483647}
`

// replaceServerCount lets konnectivity's agent follow the number of replicas without a restart, and
// returns the objects that it needs for that. It leaves any other container as it is.
func replaceServerCount(c container, countsLeases bool) ([]*unstructured.Unstructured, error) {
	env, _ := c["env"].([]any)
	i := slices.IndexFunc(env, func(entry any) bool { return textOf(entry, "name") == countVariable })
	if i < 0 {
		return nil, nil
	}
	count, err := strconv.Atoi(textOf(env[i], "value"))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", countVariable, err)
	}
	c["env"] = slices.Delete(env, i, i+1)

	// For an hour by default, a tunnel to a replica that has vanished would count as one of those that the
	// agent needs. The server drops an agent that pings more often than every 30 seconds.
	args, _ := c["args"].([]any)
	args = append(args, "--keepalive-time=40s", "--sync-interval-cap=5s")
	if !countsLeases {
		// An older agent can only go on dialing, in case it reaches a replica that is new to it.
		c["args"] = append(args, "--sync-forever")
		return nil, nil
	}
	c["args"] = append(args, "--count-server-leases")
	needed := []byte(leaseReader)
	for replica := range max(count, 1) {
		needed = fmt.Appendf(needed, serverLease, replica)
	}
	return decode(needed)
}

func textOf(entry any, key string) string {
	fields, _ := entry.(map[string]any)
	text, _ := fields[key].(string)
	return text
}
