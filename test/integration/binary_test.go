package integration

import (
	"encoding/base64"
	"strings"
	"syscall"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

func TestTheBinaryLogsNoSecretAndStopsOnSIGTERM(t *testing.T) {
	// Lines of a Secret that are shorter than this could be in the log by chance.
	const shortestSecret = 20
	server := rig.Serve(t, rig.Build(t), "--debug", "--metrics-address=")
	var secrets []string
	for _, e := range rig.Examples(t) {
		for _, u := range e.Preview(t, server).Composed {
			if u.GetKind() != "Secret" {
				continue
			}
			for _, value := range rig.As[corev1.Secret](t, u).Data {
				secrets = append(secrets, base64.StdEncoding.EncodeToString(value))
				secrets = append(secrets, strings.Split(string(value), "\n")...)
			}
		}
	}

	log, err := server.Stop(syscall.SIGTERM)
	if err != nil {
		t.Errorf("after SIGTERM: %v", err)
	}
	if len(secrets) == 0 || !strings.Contains(log, "Composed") {
		t.Fatalf("found %d secret values, and a log without calls:\n%s", len(secrets), log)
	}
	for _, secret := range secrets {
		if len(secret) >= shortestSecret && strings.Contains(log, secret) {
			t.Fatalf("the log holds %q", secret)
		}
	}
}
