package scenario

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

func selectsPod(selector simhost.Object, template simhost.Object) bool {
	labels := template.Map("metadata.labels")
	for key, value := range selector.Map("matchLabels") {
		if labels[key] != value {
			return false
		}
	}
	return !slices.ContainsFunc(selector.List("matchExpressions"), func(in simhost.Object) bool {
		return !slices.Contains(in["values"].([]any), labels[in.Text("key")])
	})
}

// selected lists the keys of the workloads whose pods a selector matches.
func (s *scenario) selected(selector simhost.Object) []string {
	var keys []string
	for key, template := range s.podTemplates() {
		if selectsPod(selector, template) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// selectorOf returns the selector of any kind that has one, as a label selector.
func selectorOf(object simhost.Object) simhost.Object {
	switch {
	case object.Kind() == "NetworkPolicy":
		return object.Map("spec.podSelector")
	case object.Kind() == "Service":
		return simhost.Object{}.With("matchLabels", object.Map("spec.selector"))
	}
	return object.Map("spec.selector")
}

func TestClustersOfAnyLegalNameLiveSideBySide(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("a", 252)
	first := newScenario(t, withEverything, withMicroservices, `endpoint: {type: NodePort}`,
		`agents: [{name: etcd, storage: {}}, {name: `+long[:62]+`x}, {name: `+long[:62]+`y}]`)

	// The host refuses an illegal name, a taken port, and an object that has another owner.
	var clusters []*scenario
	for _, name := range []string{"demo", "demo-agent", "demo-api", "demo.a", "demo-a", "1demo", "c1demo", "0", long[:63], long + "x", long + "y", long[:20] + "." + long[:60]} {
		clusters = append(clusters, first.another(name).becomesReady())
	}
	for _, s := range clusters {
		for key, object := range s.Resources() {
			selector := selectorOf(object)
			if selector == nil {
				continue
			}
			if len(s.selected(selector)) == 0 {
				t.Errorf("%s of %s selects none of its pods", key, s.Name)
			}
			for _, other := range clusters {
				if other != s && len(other.selected(selector)) > 0 {
					t.Errorf("%s of %s selects the pods of %s", key, s.Name, other.Name)
				}
			}
		}
		wantSame(t, "the kubeconfig's name", s.get(kubeconfigKey).Name(), s.Status.Text("kubeconfigSecretName"))
	}
}

func TestNoTwoWorkloadsOfAClusterShareAPod(t *testing.T) {
	t.Parallel()
	forEachShape(t, func(t *testing.T, s *scenario) {
		for key := range s.becomesReady().podTemplates() {
			if selector := selectorOf(s.get(key)); selector != nil {
				wantSame(t, "the pods of "+key, []string{key}, s.selected(selector))
			}
		}
	})
}

func TestOnlyThisClustersOwnPodsReachItsEtcd(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, withEverything)
	neighbour := s.another("neighbour").becomesReady()
	policy := s.get("etcd-networkpolicy")
	wantSame(t, "the isolated pods", []string{etcdKey}, s.selected(selectorOf(policy)))
	wantFields(t, policy, `spec.policyTypes: [Ingress]`)

	admitted := map[string][]string{}
	for _, rule := range policy.List("spec.ingress") {
		wantFields(t, rule, `{from.0.namespaceSelector: null, from.0.ipBlock: null, from.1: null}`)
		wantSame(t, "the neighbour's pods that are admitted", nil, neighbour.selected(rule.Map("from.0.podSelector")))
		for _, port := range rule.List("ports") {
			admitted[fmt.Sprint(port["port"])] = s.selected(rule.Map("from.0.podSelector"))
		}
	}
	wantSame(t, "who is admitted", map[string][]string{"2379": {backupKey, serversKey, etcdKey, followerKey}, "2380": {etcdKey}}, admitted)

	s.edit(`network: {isolate: false}`).settle()
	wantSame(t, "the policies", nil, s.keys("-networkpolicy"))
}
