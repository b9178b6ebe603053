package tunnel

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"os"
	"path/filepath"
)

// OfferKine passes connections on to kine's socket, until the listener is closed. kine checks no
// credentials, so a client must have a certificate of the CA in tlsDir. While that folder is empty,
// every client is refused.
func OfferKine(listener net.Listener, tlsDir, socket string) {
	config := &tls.Config{MinVersion: tls.VersionTLS13, GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) { return mutualTLS(tlsDir) }}
	serve(tls.NewListener(listener, config), func(ctx context.Context, client net.Conn) (net.Conn, error) {
		if err := client.(*tls.Conn).HandshakeContext(ctx); err != nil {
			return nil, errUnwrapped
		}
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	})
}

// mutualTLS reads the files for each client, because they come, go and are renewed while the pod runs.
func mutualTLS(dir string) (*tls.Config, error) {
	certificate, err := tls.LoadX509KeyPair(filepath.Join(dir, "tls.crt"), filepath.Join(dir, "tls.key"))
	if err != nil {
		return nil, err
	}
	authorities, err := os.ReadFile(filepath.Join(dir, "ca.crt"))
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(authorities)
	return &tls.Config{
		MinVersion: tls.VersionTLS13, NextProtos: []string{"h2"}, Certificates: []tls.Certificate{certificate},
		ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: trusted,
	}, err
}
