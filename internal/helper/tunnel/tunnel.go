// Package tunnel carries the connections of the guest's pods through a proxy that routes by SNI.
// Pods dial the API by IP address and send no server name, and a ClientHello cannot be changed in
// transit. So each connection is wrapped in a second TLS connection that has the name.
//
// The outer connection only carries the name, and neither end verifies the other. The pod's own TLS
// runs inside it, end to end with the API server. So no node holds a key, and client certificates
// work.
package tunnel

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"log/slog"
	"net"
	"sync"
	"time"
)

const (
	connectTimeout = 10 * time.Second

	// shutdownDelay is how long new connections still come after a pod is told to stop.
	shutdownDelay = 5 * time.Second
)

// Run is the command `helper tunnel`.
func Run(ctx context.Context, args []string) error {
	wraps, unwraps := len(args) == 4 && args[0] == "wrap", len(args) == 3 && args[0] == "unwrap"
	if !wraps && !unwraps {
		return errors.New("usage: helper tunnel wrap LISTEN PROXY NAME | unwrap LISTEN SERVER")
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", args[1])
	if err != nil {
		return err
	}
	if wraps {
		context.AfterFunc(ctx, func() { listener.Close() })
		Wrap(listener, args[2], args[3])
		return nil
	}
	context.AfterFunc(ctx, func() { time.AfterFunc(shutdownDelay, func() { listener.Close() }) })
	return Unwrap(listener, args[2])
}

// Wrap forwards each connection to a proxy, inside TLS with a server name, until the listener is
// closed.
func Wrap(listener net.Listener, proxy, name string) {
	dialer := &tls.Dialer{Config: &tls.Config{ServerName: name, MinVersion: tls.VersionTLS13, InsecureSkipVerify: true}} // see the package's comment
	serve(listener, func(ctx context.Context, _ net.Conn) (net.Conn, error) { return dialer.DialContext(ctx, "tcp", proxy) })
}

// Unwrap forwards the content of each wrapped connection to a server. Once the listener is closed,
// it returns when the last connection has ended.
func Unwrap(listener net.Listener, server string) error {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	if err != nil {
		return err
	}
	blank := &x509.Certificate{}
	certificate, err := x509.CreateCertificate(rand.Reader, blank, blank, public, private)
	if err != nil {
		return err
	}
	config := &tls.Config{MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}}}
	serve(tls.NewListener(listener, config), func(ctx context.Context, wrapped net.Conn) (net.Conn, error) {
		if err := wrapped.(*tls.Conn).HandshakeContext(ctx); err != nil {
			return nil, errUnwrapped
		}
		return new(net.Dialer).DialContext(ctx, "tcp", server)
	}).Wait()
	return nil
}

// errUnwrapped is not logged, because a proxy's health checks cause it.
var errUnwrapped = errors.New("the connection is not a wrapped one")

// serve joins each connection to the one that onward dials for it, until the listener is closed. It
// returns a WaitGroup for the connections that are still open.
func serve(listener net.Listener, onward func(context.Context, net.Conn) (net.Conn, error)) *sync.WaitGroup {
	var open sync.WaitGroup
	for {
		in, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return &open
		} else if err != nil {
			slog.Warn("Cannot take a connection", "error", err)
			time.Sleep(time.Second) // lets other connections end, if file descriptors have run out
			continue
		}
		open.Go(func() {
			defer in.Close()
			ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
			defer cancel()
			if out, err := onward(ctx, in); err == nil {
				join(in, out)
			} else if !errors.Is(err, errUnwrapped) {
				slog.Warn("Cannot pass a connection on", "error", err)
			}
		})
	}
}

// join copies both ways until either end is done. The inner TLS has its own close_notify, so it
// does not need a half-closed connection.
func join(a, b net.Conn) {
	relay := func(to, from net.Conn) {
		_, _ = io.Copy(to, from) // closing the connections tells both ends of a failure
		to.Close()
		from.Close()
	}
	go relay(a, b)
	relay(b, a)
}
