package kube

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"
)

func TestAServerThatIsNotReadyIsToldFromOneThatIsSilent(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "[+]ping ok\n[-]poststarthook/rbac/bootstrap-roles failed: reason withheld", http.StatusInternalServerError)
	}))
	defer server.Close()
	guest := &Guest{Kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	kubeconfig := fmt.Sprintf(`{current-context: a, contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: %q}}]}`, server.URL)
	if err := os.WriteFile(guest.Kubeconfig, []byte(kubeconfig), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"these checks fail: poststarthook/rbac/bootstrap-roles", ErrSilent.Error()} {
		if got := fmt.Sprint(guest.Ready(t.Context())); got != want {
			t.Errorf("got %q; want %q", got, want)
		}
		server.Close()
	}
}

func TestNewCredentialsAreReadAsSoonAsTheOldAreRefused(t *testing.T) {
	var valid atomic.Value
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != valid.Load() {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer server.Close()
	guest := &Guest{Kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	for token, want := range []string{"<nil> <nil>", "it answers 401 Unauthorized <nil>"} {
		valid.Store(fmt.Sprint("Bearer t", token))
		kubeconfig := fmt.Sprintf(`{current-context: a, contexts: [{name: a, context: {cluster: a, user: a}}], users: [{name: a, user: {token: t%d}}],
			clusters: [{name: a, cluster: {server: %q, insecure-skip-tls-verify: true}}]}`, token, server.URL)
		if err := os.WriteFile(guest.Kubeconfig, []byte(kubeconfig), 0o600); err != nil {
			t.Fatal(err)
		}
		guest.readAt = guest.readAt.Add(-2 * time.Second)
		if got := fmt.Sprint(guest.Ready(t.Context()), guest.Ready(t.Context())); got != want {
			t.Errorf("got %q; want %q", got, want)
		}
	}
}
