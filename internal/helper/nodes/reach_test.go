package nodes

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	restclient "k8s.io/client-go/rest"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
)

func TestAKubeletsAnswerInPlainTextIsUnderstood(t *testing.T) {
	for status, tc := range map[int]struct{ body, want string }{
		http.StatusInternalServerError: {"[+]ping ok\n[-]syncloop failed: reason withheld", "<nil>"},
		http.StatusUnauthorized:        {"Unauthorized", "its kubelet refuses the API server's credentials"},
		http.StatusForbidden:           {"Forbidden (user=kube-apiserver)", "its kubelet refuses the API server's credentials"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, tc.body, status) }))
		t.Cleanup(server.Close)
		client, err := kube.NewClient(&restclient.Config{Host: server.URL})
		ht.Must(t, err)
		ht.Equal(t, fmt.Sprint(AskKubelet(t.Context(), client, "a")), tc.want)
	}
}
