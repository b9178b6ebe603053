package scenario

import "testing"

func TestMonitoringOpensTheControlPlaneToAScraperAlone(t *testing.T) {
	t.Parallel()
	for distribution, restarts := range map[string]int{"k0s": 1, "k3s": 1, "kubernetes": 0} {
		t.Run(distribution, func(t *testing.T) {
			t.Parallel()
			s := runningScenario(t, `distribution: `+distribution)
			h := s.edit(`addons: {monitoring: {namespace: prometheus}}`).settle()
			s.becomesReady()
			wantSame(t, "the pods that started", restarts, len(h.started))
			wantSame(t, "the Secret", "demo-metrics", s.get("metrics-secret").Name())
			wantSame(t, "the Service's selector", s.get(serversKey).Map("spec.selector.matchLabels"), s.get("metrics-control-plane-service").Map("spec.selector"))
			wantFields(t, s.get("metrics-etcd-networkpolicy"),
				`spec.ingress: [{from: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: prometheus}}}], ports: [{port: 2381, protocol: TCP}]}]`)

			s.edit(`addons: {monitoring: {namespace: other}}`).staysUndisturbed()
			s.edit(`addons: {monitoring: {enabled: false}}`).becomesReady()
			wantSame(t, "what is left", nil, s.keys("metrics"))
			wantNotIn(t, "the guest's objects", s.get(bundleKey).Data()["system.yaml"], "function-managed-cluster:metrics")
		})
	}
}

func TestMonitoringLeavesOutAnEtcdThatIsNotOurs(t *testing.T) {
	t.Parallel()
	s := runningScenario(t, `{addons: {monitoring: {}}, datastore: {kine: {}}}`)
	wantSame(t, "the resources", []string{"metrics-control-plane-service", "metrics-secret"}, s.keys("metrics"))
	s.edit(`addons: {monitoring: {namespace: Not_A_Name}}`).isRefused("spec.addons.monitoring.namespace")
}
