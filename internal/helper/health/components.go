package health

import (
	"context"
	"crypto/tls"
	"io"
	"net/http"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// The components listen on loopback with certificates that they make themselves,
// and are sent nothing.
var loopback = &http.Client{
	Timeout:   4 * time.Second,
	Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}},
}

// AskComponents says which components are healthy.
func AskComponents(ctx context.Context, components []protocol.Component) map[string]bool {
	up := map[string]bool{}
	for _, component := range components {
		up[component.Name] = answers(ctx, component.URL)
	}
	return up
}

func answers(ctx context.Context, url string) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return false
	}
	response, err := loopback.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body) // so that the connection is used again

	// One that was told to ask for credentials is running, at least.
	return response.StatusCode < http.StatusInternalServerError
}
