package integration

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/function-managed-cluster/function-managed-cluster/internal/fleet"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

var monitoringDir = filepath.Join(rig.Root, "deploy", "monitoring")

// ruleFile writes the PrometheusRule's groups as the operator would.
func ruleFile(t *testing.T, groups any) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "rules.yaml")
	rig.Must(t, os.WriteFile(file, []byte(tree.YAML(tree.Map{"groups": groups})), 0o600))
	return file
}

func shippedRules(t *testing.T) any {
	t.Helper()
	return tree.Get(rig.Read(t, filepath.Join(monitoringDir, "rules.yaml"))[0].Object, "spec.groups")
}

func TestTheAlertsFireWhenTheyShould(t *testing.T) {
	t.Parallel()
	rules := ruleFile(t, shippedRules(t))
	rig.Output(t, "promtool", "check", "rules", rules)

	cases, err := os.ReadFile(filepath.Join("testdata", "alerts.yaml"))
	rig.Must(t, err)
	beside := filepath.Join(filepath.Dir(rules), "alerts.yaml")
	rig.Must(t, os.WriteFile(beside, cases, 0o600))
	rig.Output(t, "promtool", "test", "rules", beside)

	tree.Walk(shippedRules(t), func(rule tree.Map) {
		if name := tree.Text(rule, "alert"); name != "" && !strings.Contains(string(cases), name) {
			t.Errorf("%s has no test", name)
		}
	})
}

func TestTheDashboardAndTheRulesAskForSeriesThatExist(t *testing.T) {
	t.Parallel()
	file, err := os.ReadFile(filepath.Join(monitoringDir, "dashboard.json"))
	rig.Must(t, err)
	var dashboard tree.Map
	rig.Must(t, json.Unmarshal(file, &dashboard))

	descriptions := make(chan *prometheus.Desc, 100)
	fleet.New(time.Now).Describe(descriptions)
	close(descriptions)
	var known strings.Builder
	for description := range descriptions {
		known.WriteString(description.String())
	}
	var queries []any
	tree.Walk([]any{shippedRules(t), dashboard}, func(fields tree.Map) {
		fmt.Fprintf(&known, "%q", tree.Text(fields, "record"))
		if query := tree.Text(fields, "expr"); query != "" {
			queries = append(queries, tree.Map{"record": fmt.Sprintf("query:%d", len(queries)), "expr": query})
		}
	})
	rig.Output(t, "promtool", "check", "rules", ruleFile(t, []any{tree.Map{"name": "queries", "rules": queries}}))

	names := regexp.MustCompile(`[\w:]*managedcluster_[\w:]+`).FindAllString(tree.JSON(queries), -1)
	if len(names) == 0 {
		t.Fatal("no query names a series of ours")
	}
	for _, name := range names {
		if !strings.Contains(known.String(), `"`+name+`"`) {
			t.Errorf("nothing makes the series %s", name)
		}
	}
}

func TestTheMonitoringFolderBuilds(t *testing.T) {
	t.Parallel()
	var kinds []string
	for _, object := range rig.Parse(t, rig.Output(t, "kubectl", "kustomize", monitoringDir)) {
		kinds = append(kinds, object.GetKind())
	}
	if got := strings.Join(kinds, " "); got != "ConfigMap PodMonitor PodMonitor PrometheusRule" {
		t.Errorf("it holds %s", got)
	}
}
