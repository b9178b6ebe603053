// Package etcd starts and maintains a member of the managed etcd, and diagnoses any etcd that does
// not serve.
package etcd

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"go.etcd.io/etcd/client/pkg/v3/transport"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// An Endpoint is an etcd's URL and the credentials for it.
type Endpoint struct {
	URL string

	// TLSDir, if set, has ca.crt, tls.crt and tls.key.
	TLSDir string
}

// Endpoints returns an Endpoint for each URL. They use the credentials in tlsDir only if useTLS is set.
func Endpoints(urls []string, useTLS bool, tlsDir string) []Endpoint {
	if !useTLS {
		tlsDir = ""
	}
	endpoints := make([]Endpoint, len(urls))
	for i, url := range urls {
		endpoints[i] = Endpoint{URL: url, TLSDir: tlsDir}
	}
	return endpoints
}

func (e Endpoint) config() (clientv3.Config, error) {
	config := clientv3.Config{
		Endpoints: []string{e.URL},
		Logger:    zap.NewNop(),
		// The back-off is short, so that a member which has just started is noticed at once.
		DialOptions: []grpc.DialOption{grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 1.5, MaxDelay: time.Second},
			MinConnectTimeout: 5 * time.Second,
		})},
	}
	if e.TLSDir == "" {
		return config, nil
	}
	var err error
	config.TLS, err = transport.TLSInfo{
		TrustedCAFile: filepath.Join(e.TLSDir, "ca.crt"),
		CertFile:      filepath.Join(e.TLSDir, "tls.crt"),
		KeyFile:       filepath.Join(e.TLSDir, "tls.key"),
	}.ClientConfig()
	return config, err
}

// Connect returns a client, which dials when it is used.
func (e Endpoint) Connect() (*clientv3.Client, error) {
	config, err := e.config()
	if err != nil {
		return nil, err
	}
	return clientv3.New(config)
}

// dial fails at once, and with the cause, if nothing listens. etcd's client would wait for its
// deadline and report only a timeout.
func (e Endpoint) dial(ctx context.Context) (net.Conn, error) {
	address, err := url.Parse(e.URL)
	if err != nil {
		return nil, err
	}
	return new(net.Dialer).DialContext(ctx, "tcp", address.Host)
}

// Listens reports whether the endpoint takes connections.
func (e Endpoint) Listens(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	conn, err := e.dial(ctx)
	return err == nil && conn.Close() == nil
}

// FullMessage is the message for a cluster whose etcd has reached its quota.
const FullMessage = "etcd is full and takes no writes. Delete objects in the guest, or raise etcd's quota"

// Diagnose returns why an etcd does not serve, or nil if it does.
func Diagnose(ctx context.Context, endpoints []Endpoint) *protocol.Problem {
	var first *protocol.Problem
	for _, endpoint := range endpoints {
		found := endpoint.diagnose(ctx)
		if found == nil || found.Reason == protocol.ReasonDatastoreFull {
			return found
		}
		first = cmp.Or(first, found)
	}
	return first
}

func (e Endpoint) diagnose(ctx context.Context) *protocol.Problem {
	ctx, cancel := context.WithTimeout(ctx, 4*time.Second)
	defer cancel()
	silent := problem(protocol.ReasonDatastoreUnreachable, "etcd at %s does not answer. Check that it runs, and that the control plane's pods may reach it", e.URL)

	conn, err := e.dial(ctx)
	if dns, ok := errors.AsType[*net.DNSError](err); ok && !dns.IsTimeout {
		return problem(protocol.ReasonDatastoreUnreachable, "etcd at %s does not answer: its host name is unknown. Check the name", e.URL)
	} else if err != nil {
		return silent
	}
	defer conn.Close()
	config, err := e.config()
	if err == nil {
		err = e.handshake(ctx, conn, config.TLS)
	}
	if err != nil {
		return problem(protocol.ReasonDatastoreRefused, "TLS with etcd at %s fails: %s. Check ca.crt, tls.crt and tls.key in its Secret", e.URL, quote.Text(err.Error()))
	}

	client, err := clientv3.New(config)
	if err != nil {
		return silent
	}
	defer client.Close()
	status, err := client.Status(ctx, e.URL)
	switch {
	case err != nil:
		return silent
	case status.Leader == 0:
		return problem(protocol.ReasonDatastoreUnreachable, "etcd at %s has no leader. More than half of its members must run", e.URL)
	case strings.Contains(strings.Join(status.Errors, " "), "NOSPACE"):
		return problem(protocol.ReasonDatastoreFull, FullMessage)
	}
	return nil
}

// handshake returns an error only if TLS fails. A server that does not answer is not a TLS problem.
func (e Endpoint) handshake(ctx context.Context, conn net.Conn, config *tls.Config) error {
	address, err := url.Parse(e.URL)
	if err != nil || address.Scheme != "https" {
		return err
	}
	if config = config.Clone(); config == nil {
		config = &tls.Config{}
	}
	config.ServerName, config.NextProtos = address.Hostname(), []string{"h2"}
	secured := tls.Client(conn, config)
	if err = secured.HandshakeContext(ctx); err == nil {
		// In TLS 1.3, the server rejects a client certificate only after the handshake.
		_ = secured.SetReadDeadline(time.Now().Add(300 * time.Millisecond))
		_, err = secured.Read(make([]byte, 1))
	}
	if err != nil && strings.Contains(err.Error(), "tls: ") {
		return err
	}
	return nil
}

func problem(reason, format string, args ...any) *protocol.Problem {
	return &protocol.Problem{Part: protocol.PartDatastore, Reason: reason, Message: fmt.Sprintf(format, args...)}
}
