package tunnel

import (
	"bytes"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func listen(t *testing.T) net.Listener {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

func TestAClientsOwnTLSReachesTheServerUnbroken(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, _ = w.Write(body)
	}))
	server.TLS = &tls.Config{ClientAuth: tls.RequireAnyClientCert}
	server.StartTLS()
	defer server.Close()

	node, pod, stopped := listen(t), listen(t), make(chan error)
	go Wrap(node, pod.Addr().String(), "demo-pods.example.com")
	go func() { stopped <- Unwrap(pod, server.Listener.Addr().String()) }()

	client, sent := server.Client(), bytes.Repeat([]byte("0123456789"), 100_000)
	client.Transport.(*http.Transport).TLSClientConfig.Certificates = server.TLS.Certificates
	for _, when := range []string{"at first", "once the pod takes no new connection"} {
		response, err := client.Post("https://"+node.Addr().String(), "text/plain", bytes.NewReader(sent))
		if err != nil {
			t.Fatalf("%s: %v", when, err)
		}
		got, err := io.ReadAll(response.Body)
		if response.Body.Close(); err != nil || !bytes.Equal(got, sent) {
			t.Fatalf("%s: got %d bytes of %d back, and %v", when, len(got), len(sent), err)
		}
		pod.Close()
	}
	server.CloseClientConnections()
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}

func TestTheProxyIsAskedForTheNameAndItsRefusalEndsTheConnection(t *testing.T) {
	node, proxy := listen(t), listen(t)
	go Wrap(node, proxy.Addr().String(), "demo-pods.example.com")
	client, err := new(net.Dialer).DialContext(t.Context(), "tcp", node.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	wrapped, err := proxy.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer wrapped.Close()

	var asked string
	_ = tls.Server(wrapped, &tls.Config{GetConfigForClient: func(hello *tls.ClientHelloInfo) (*tls.Config, error) {
		asked = hello.ServerName
		return nil, errors.New("no such route")
	}}).HandshakeContext(t.Context())
	if got, _ := io.ReadAll(client); asked != "demo-pods.example.com" || len(got) > 0 {
		t.Errorf("the proxy was asked for %q, and the client got %q", asked, got)
	}
}

func TestWrongArgumentsGiveTheUsage(t *testing.T) {
	if err := Run(t.Context(), []string{"wrap", "127.0.0.1:0"}); err == nil || !strings.Contains(err.Error(), "usage") {
		t.Errorf("got %v", err)
	}
}
