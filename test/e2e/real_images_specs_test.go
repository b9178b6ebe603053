package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"sigs.k8s.io/yaml"
)

// The private host cannot run the tests on real images, but it can show that the function accepts their specs.
func TestRenderTheSpecsOfTheTestsOnRealImages(t *testing.T) {
	t.Setenv("E2E_NODE_IMAGE", "registry.example.com:5000/node:"+upstream.version)
	for _, d := range []distribution{upstream, k0s, k3s} {
		ns := &namespace{t: t, name: "team-a", distribution: d}
		specs := map[string][]string{"an upgrade": {ns.upgradeSpec()}}
		for datastore := range managedDatastores {
			specs[datastore] = []string{ns.lifeSpec(datastore, snapshotsByHand()), withPackedChart}
			specs["a restore of "+datastore] = []string{ns.lifeSpec(datastore, `restore: {claimName: snapshots}`)}
		}
		// Only a trial may refuse this edit.
		specs["a bad edit"] = []string{ns.badEdit()}
		if d == k3s {
			specs["machines"] = []string{forOutsideMachines, withPoolBesideMachines}
		}

		for name, parts := range specs {
			spec := map[string]any{"distribution": d.name, "version": d.version}
			for _, part := range parts {
				must(t, yaml.Unmarshal([]byte(part), &spec))
			}
			u := object(clusterAPIVersion, "ManagedCluster", ns.name, "demo")
			u.Object["spec"] = spec
			manifest, err := json.Marshal(u)
			must(t, err)
			program := filepath.Join(os.Getenv("DIST"), "function-managed-cluster")
			if err := says("kind: Service")(run(string(manifest), program, "render", "-", repository+"/example/composition.yaml")); err != nil {
				t.Errorf("%s on %s: %v", name, d.name, err)
			}
		}
	}
}
