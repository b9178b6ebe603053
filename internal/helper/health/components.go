package health

import (
	"context"
	"crypto/tls"
	"io"
	"net/http"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// loopback skips verification, because the components have self-signed certificates. They listen on
// loopback, and the requests carry no credentials.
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

	// A component that is configured to demand credentials answers 401 or 403, and so is running.
	return response.StatusCode < http.StatusInternalServerError
}
