package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/crossplane/function-sdk-go/logging"
	"github.com/google/go-cmp/cmp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cli/render"
	"github.com/function-managed-cluster/function-managed-cluster/internal/reconcile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/server"
)

var updateGolden = flag.Bool("update", false, "Rewrite the files in testdata/golden.")

// exampleCommands returns, by name, the preview that example/README.md
// prescribes for each example.
func exampleCommands(t *testing.T) map[string]render.Command {
	t.Helper()
	nested, err := filepath.Glob(filepath.Join("example", "*", "xr.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	commands := map[string]render.Command{}
	for _, xr := range append(nested, filepath.Join("example", "xr.yaml")) {
		dir := filepath.Dir(xr)
		c := render.Command{Composite: xr, Composition: filepath.Join("example", "composition.yaml")}
		files, err := os.ReadDir(dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			switch path := filepath.Join(dir, file.Name()); file.Name() {
			case "composition.yaml":
				c.Composition = path
			case "observed.yaml":
				c.ObservedResources = path
			case "required.yaml":
				c.RequiredResources = []string{path}
			}
		}
		commands[filepath.Base(dir)] = c
	}
	return commands
}

// previewExample returns what a preview prints, with its standard error as YAML comments.
func previewExample(t *testing.T, c render.Command, fn *Function) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if err := c.Execute(t.Context(), fn, nil, &stdout, &stderr); err != nil {
		t.Fatal(err)
	}
	var remarks strings.Builder
	for line := range strings.Lines(stderr.String()) {
		remarks.WriteString("# " + line)
	}
	return remarks.String() + stdout.String()
}

func TestExamplesMatchTheirGoldenFiles(t *testing.T) {
	for name, c := range exampleCommands(t) {
		t.Run(name, func(t *testing.T) {
			got := previewExample(t, c, NewFunction(logging.NewNopLogger()))
			path := filepath.Join("testdata", "golden", name+".yaml")
			if *updateGolden {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(path)
			if diff := cmp.Diff(string(want), got); diff != "" {
				t.Errorf("if this change is meant, run `go test . -run Golden -update` (read error: %v); -golden +got:\n%s", err, diff)
			}
		})
	}
}

func TestAPreviewIsTheSameOnAnotherDay(t *testing.T) {
	for name, c := range exampleCommands(t) {
		t.Run(name, func(t *testing.T) {
			today, later := NewFunction(logging.NewNopLogger()), NewFunction(logging.NewNopLogger())
			later.reconciler.Now = func() time.Time { return time.Now().AddDate(1, 1, 1).Add(5 * time.Hour) }
			if diff := cmp.Diff(previewExample(t, c, today), previewExample(t, c, later)); diff != "" {
				t.Errorf("-today +later:\n%s", diff)
			}
		})
	}
}

func TestEveryExampleIsListedAndNoGoldenFileIsStale(t *testing.T) {
	readme, err := os.ReadFile(filepath.Join("example", "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	golden, err := filepath.Glob(filepath.Join("testdata", "golden", "*"))
	if err != nil {
		t.Fatal(err)
	}
	for name := range exampleCommands(t) {
		if name != "example" && !bytes.Contains(readme, []byte("]("+name+")")) {
			t.Errorf("example/README.md doesn't link to %s", name)
		}
		golden = slices.DeleteFunc(golden, func(path string) bool { return filepath.Base(path) == name+".yaml" })
	}
	if len(golden) > 0 {
		t.Errorf("no example belongs to %v", golden)
	}
}

func TestWithNoCommandTheFlagsAreThoseOfAFunction(t *testing.T) {
	// Crossplane starts a function with this variable and no argument.
	t.Setenv("TLS_SERVER_CERTS_DIR", "/tls/server")
	for name, tc := range map[string]struct {
		args []string
		want serveCommand
	}{
		"as Crossplane starts it": {nil, serveCommand{Options: server.Options{
			Network: "tcp", Address: ":9443", TLSCertsDir: "/tls/server", MaxRecvMessageSize: 128, MetricsAddress: ":8080",
		}}},
		"every flag": {
			[]string{"-d", "--network=unix", "--address", "fn.sock", "--tls-certs-dir=certs", "--insecure", "--max-recv-message-size=8", "--metrics-address="},
			serveCommand{Debug: true, Options: server.Options{Network: "unix", Address: "fn.sock", TLSCertsDir: "certs", Insecure: true, MaxRecvMessageSize: 8}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var got cli
			parsed, err := kong.Must(&got).Parse(tc.args)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(tc.want, got.Serve); diff != "" || parsed.Command() != "serve" {
				t.Errorf("got the command %q; -want +got:\n%s", parsed.Command(), diff)
			}
		})
	}
}

func TestHelpNamesEveryDistribution(t *testing.T) {
	for _, d := range reconcile.Distributions() {
		if name := string(d.Traits().Name); !strings.Contains(description, name) {
			t.Errorf("--help doesn't name the distribution %s", name)
		}
	}
}

type recordingLogger struct {
	logging.Logger
	lines *strings.Builder
}

func (l recordingLogger) Info(message string, values ...any)  { fmt.Fprintln(l.lines, message, values) }
func (l recordingLogger) Debug(message string, values ...any) { l.Info(message, values...) }

// Requests and responses hold keys, so the log must have only names and counts.
func TestOnlyTheOutlineOfACallIsLogged(t *testing.T) {
	var lines strings.Builder
	previewExample(t, exampleCommands(t)["example"], NewFunction(recordingLogger{lines: &lines}))
	outline := regexp.MustCompile(`^(Composed \[namespace \S+ name \S+ resources \d+ requirements \d+ fatal false]\n)+$`)
	if !outline.MatchString(lines.String()) {
		t.Errorf("the log is:\n%s", &lines)
	}
}
