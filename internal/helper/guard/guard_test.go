package guard

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func TestAGuardStaysUntilTheStackIsWholeAndQuiet(t *testing.T) {
	g := protocol.Guard{Dir: filepath.Join(t.TempDir(), "manifests", "helm"), Files: 2}
	ht.Must(t, Place(g))
	if _, err := yaml.YAMLToJSON([]byte(ht.Read(t, g.Dir, fileName))); err == nil {
		t.Error("k0s could parse the guard")
	}
	expect := func(now time.Time, want bool) {
		t.Helper()
		gone, _, err := Lift(g, now)
		ht.Must(t, err)
		ht.Equal(t, []bool{gone, !ht.Exists(g.Dir, fileName)}, []bool{want, want})
	}
	later := time.Now().Add(time.Hour)
	expect(later, false)
	ht.Write(t, filepath.Join(g.Dir, "crd.yaml"), "")
	ht.Write(t, filepath.Join(g.Dir, ".chart.yaml.123.tmp"), "")
	expect(later, false)

	chart := filepath.Join(g.Dir, "chart.yaml")
	ht.Write(t, chart, "")
	ht.Must(t, os.Chtimes(chart, later, later))
	expect(later, false)
	expect(later.Add(quiet), true)
	expect(later, true)
}
