package k0s

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/datastore"
	"github.com/function-managed-cluster/function-managed-cluster/internal/endpoint"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// ping answers as BusyBox's does, without sending anything.
const pingStub = `set -eu
ping() { echo "PING $SERVICE_HOST ($SERVICE_IP): 56 data bytes"; }
`

// prepared runs the preparation of a ClusterIP cluster on an SQL datastore, and
// returns the config as k0s reads it.
func prepared(t *testing.T, version, source, serviceIP string) tree.Map {
	t.Helper()
	c, k := validate.Resolve(validate.Source{Distributions: []cluster.Distribution{K0s{}.Traits()}, Name: "demo", Namespace: "team-a", Spec: tree.Map{
		"distribution": "k0s", "version": version, "datastore": tree.Map{"kine": tree.Map{"dataSource": source}},
	}})
	server := K0s{}.Server(c, k, endpoint.Internal(c), datastore.Connection{DataSource: &v1alpha1.SecretKeyRef{}})
	dir, err := t.TempDir(), k.Err()
	for _, name := range []string{"config", "ca.crt", "ca.key", "front-proxy-ca.crt", "front-proxy-ca.key", "sa.key", "sa.pub"} {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(server.Config), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}

	cmd := exec.CommandContext(t.Context(), "/bin/sh", "-c", pingStub+strings.NewReplacer("$$", "$", dataDir, "lib").Replace(server.Prepare))
	cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "KEYS_DIR=.", "CONFIG_FILE=config", "SERVICE_IP=" + serviceIP}
	for _, variable := range server.PrepareEnv {
		if variable.ValueFrom != nil {
			variable.Value = source
		}
		cmd.Env = append(cmd.Env, variable.Name+"="+variable.Value)
	}
	if out, err := cmd.CombinedOutput(); err != nil || len(out) > 0 {
		t.Fatalf("the script failed, or wrote to the log: %v\n%s", err, out)
	}

	var config tree.Map
	text, err := os.ReadFile(filepath.Join(dir, "lib", "k0s.yaml"))
	if err := errors.Join(err, yaml.Unmarshal(text, &config)); err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return config
}

func TestADataSourceGoesIntoTheConfigByteForByte(t *testing.T) {
	for _, password := range []string{`& | \ " # $ / x`, `it's ''quoted'`, `\n\\\1&`, "$(id)`id`${HOME}$$", `: #{a}, [b] %s *`, "p\u00e4ss\U0001F511", dataSourcePlaceholder} {
		source := "postgres://kine:" + password + "@db/demo?a=1&b=" + password + " "
		if got := tree.Get(prepared(t, "1.34.3", source, "10.96.0.7"), "spec.storage.kine.dataSource"); got != source {
			t.Errorf("got  %q\nwant %q", got, source)
		}
	}
}

func TestTheGuestsPodsAreGivenTheServicesIPForItsName(t *testing.T) {
	for _, c := range []struct{ version, ip, key, want string }{
		{"1.34.3", "10.96.0.7", "konnectivity", "10.96.0.7:8132"},
		{"1.34.3", "fd00::7", "konnectivity", "[fd00::7]:8132"},
		{"1.34.3", "10.96.0.7", "api", "demo-api.team-a.svc:6443"},
		{"1.34.1", "fd00::7", "api", "fd00::7"},
	} {
		if got := tree.Get(prepared(t, c.version, "postgres://db", c.ip), "spec."+c.key+".externalAddress"); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
