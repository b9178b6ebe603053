package kube

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// A Client reaches the guest.
type Client struct {
	dynamic.Interface

	// REST is for the paths that are not objects.
	REST *rest.RESTClient

	// untimed shares REST's connection, and has no limit on a request's time, which would end every watch.
	untimed *rest.RESTClient
}

// NewClient returns a client that does not limit its own rate: its callers bound
// their work.
func NewClient(config *rest.Config) (*Client, error) {
	config = dynamic.ConfigFor(config)
	config.UserAgent, config.QPS, config.Timeout = Manager, -1, 30*time.Second
	config.WarningHandler, config.DisableCompression = rest.NoWarnings{}, true
	client, err := rest.UnversionedRESTClientFor(config)
	if err != nil {
		return nil, err
	}
	untimed, err := rest.UnversionedRESTClientForConfigAndClient(config, &http.Client{Transport: client.Client.Transport})
	if err != nil {
		return nil, err
	}
	return &Client{Interface: dynamic.New(client), REST: client, untimed: untimed}, nil
}

// A Guest is the API server in this pod. Its kubeconfig appears once the server
// has started, and may get new credentials at each restart.
type Guest struct {
	Kubeconfig string

	mu     sync.Mutex
	digest [sha256.Size]byte
	client *Client
	readAt time.Time

	// isReady is the last result of Ready.
	isReady atomic.Bool
}

// Client returns a client with the credentials of the last second, or of the last minute while the
// API server is ready for them. Reading them takes longer than a request.
func (g *Guest) Client() (*Client, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if age := time.Since(g.readAt); age < time.Second || age < time.Minute && g.isReady.Load() {
		return g.client, nil
	}
	// clientcmd would treat a missing file as an empty one.
	if _, err := os.Stat(g.Kubeconfig); err != nil {
		return nil, err
	}
	config, err := clientcmd.BuildConfigFromFlags("", g.Kubeconfig)
	if err != nil {
		return nil, err
	}
	if err := rest.LoadTLSFiles(config); err != nil {
		return nil, err
	}
	config.CAFile, config.CertFile, config.KeyFile = "", "", ""
	digest := sha256.Sum256(bytes.Join([][]byte{[]byte(config.Host), []byte(config.BearerToken), config.CAData, config.CertData, config.KeyData}, []byte{0}))

	if g.client == nil || digest != g.digest {
		client, err := NewClient(config)
		if err != nil {
			return nil, err
		}
		if g.client != nil {
			utilnet.CloseIdleConnectionsFor(g.client.REST.Client.Transport)
		}
		g.client, g.digest = client, digest
	}
	g.readAt = time.Now()
	return g.client, nil
}

// UsualStart is how long it pays to ask a new API server very often whether it is ready. One that takes
// longer is short of processor time, and each question takes some more from it.
const UsualStart = 10 * time.Second

var failedCheck = regexp.MustCompile(`\[-\](\S+) failed`)

// These are the errors of an API server that does not listen.
var (
	ErrNotStarted = errors.New("it has not started")
	ErrSilent     = errors.New("it does not answer")
)

// Ready returns why the API server is not ready. The error holds no secret.
func (g *Guest) Ready(ctx context.Context) error {
	err := g.askReadyz(ctx)
	g.isReady.Store(err == nil)
	return err
}

func (g *Guest) askReadyz(ctx context.Context) error {
	client, err := g.Client()
	if err != nil {
		return ErrNotStarted
	}
	ctx, cancel := context.WithTimeout(ctx, 8*time.Second)
	defer cancel()

	// The REST client would drop the status and the body of a failure in plain text.
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, client.REST.Get().AbsPath("/readyz").URL().String(), nil)
	if err != nil {
		return err
	}
	response, err := client.REST.Client.Do(request)
	if err != nil {
		return ErrSilent
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body) // The status is the verdict.
	if response.StatusCode == http.StatusOK {
		return nil
	}
	var checks []string
	for _, match := range failedCheck.FindAllSubmatch(body, 4) {
		checks = append(checks, string(match[1]))
	}
	if len(checks) > 0 {
		return fmt.Errorf("these checks fail: %s", strings.Join(checks, ", "))
	}
	return fmt.Errorf("it answers %s", response.Status)
}
