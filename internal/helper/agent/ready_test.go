package agent

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

func TestAPodIsReadyUntilItsNodeIsDrainedOrItsKubeletFails(t *testing.T) {
	mux := http.NewServeMux()
	mux.HandleFunc("/healthz", func(http.ResponseWriter, *http.Request) {})
	kubelet := httptest.NewServer(mux)
	defer kubelet.Close()
	dir := ht.Dir(t, map[string]string{"drained": "pod-a\npod-bb\n"})

	ht.Must(t, Ready(t.Context(), t.TempDir(), "pod-a", kubelet.URL+"/healthz"))
	ht.Must(t, Ready(t.Context(), dir, "pod-b", kubelet.URL+"/healthz"))
	ht.Contains(t, fmt.Sprint(Ready(t.Context(), dir, "pod-a", kubelet.URL+"/healthz")), "drained")
	ht.Contains(t, fmt.Sprint(Ready(t.Context(), dir, "pod-b", kubelet.URL+"/failing")), "404")
}
