package main

import (
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/server"
)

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
