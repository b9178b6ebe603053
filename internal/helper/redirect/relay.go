package redirect

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"time"
)

const dialTimeout = 5 * time.Second

// Relays serve a host that resolves a Service's address when a socket connects, as Cilium does in place of
// kube-proxy. Such a host drops a packet that netfilter has addressed to a Service. So there a connection is
// redirected to a relay in the pod, which dials the Service with a socket of its own.
//
// Other hosts get no relay, so that the guest's NetworkPolicies still see the API's address.
type Relays struct {
	// Dial and Listen make TCP sockets.
	Dial   func(ctx context.Context, to netip.AddrPort) (net.Conn, error)
	Listen func(at netip.AddrPort) (net.Listener, error)

	// Sockets is the folder with the kernel's lists of those sockets.
	Sockets string

	// routes maps each Service that has been tried to its relay, or to itself.
	routes map[netip.AddrPort]netip.AddrPort
}

// NewRelays returns Relays for the process's own network.
func NewRelays() *Relays {
	return &Relays{
		Dial: func(ctx context.Context, to netip.AddrPort) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "tcp", to.String())
		},
		Listen:  func(at netip.AddrPort) (net.Listener, error) { return net.Listen("tcp", at.String()) },
		Sockets: "/proc/net",
	}
}

// Route returns where to send the packets that are meant for a Service. With an error, that is the Service.
func (r *Relays) Route(ctx context.Context, service netip.AddrPort) (netip.AddrPort, error) {
	if route, tried := r.routes[service]; tried {
		return route, nil
	}
	route, err := r.try(ctx, service)
	if err != nil {
		return service, fmt.Errorf("cannot tell how the host leads to %s: %w", service, err)
	}
	if r.routes == nil {
		r.routes = map[netip.AddrPort]netip.AddrPort{}
	}
	r.routes[service] = route
	return route, nil
}

func (r *Relays) try(ctx context.Context, service netip.AddrPort) (netip.AddrPort, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conn, err := r.Dial(ctx, service)
	if err != nil {
		return service, err
	}
	defer conn.Close()
	local := addressOf(conn.LocalAddr())
	if direct, err := r.isConnected(local, service); direct || err != nil {
		return service, err
	}
	listener, err := r.Listen(netip.AddrPortFrom(local.Addr(), 0))
	if err != nil {
		return service, err
	}
	slog.Info("The host resolves Services in sockets, so connections are relayed", "service", service)
	go r.serve(listener, service)
	return addressOf(listener.Addr()), nil
}

func addressOf(address net.Addr) netip.AddrPort {
	parsed := address.(*net.TCPAddr).AddrPort()
	return netip.AddrPortFrom(parsed.Addr().Unmap(), parsed.Port())
}

// isConnected reports whether the kernel has a socket from one address to another. A socket cannot be
// asked for its peer, because the host translates that answer back.
func (r *Relays) isConnected(from, to netip.AddrPort) (bool, error) {
	file := r.Sockets + "/tcp"
	if from.Addr().Is6() {
		file += "6"
	}
	list, err := os.ReadFile(file)
	if err != nil {
		return false, err
	}
	listed := false
	for line := range strings.Lines(string(list)) {
		if fields := strings.Fields(line); len(fields) > 2 && parseSocket(fields[1]) == from {
			if listed = true; parseSocket(fields[2]) == to {
				return true, nil
			}
		}
	}
	if !listed {
		return false, errors.New("the kernel does not list the socket")
	}
	return false, nil
}

// parseSocket reads ADDRESS:PORT in hexadecimal, where the address is words in the processor's byte order.
func parseSocket(text string) netip.AddrPort {
	words, portText, _ := strings.Cut(text, ":")
	ip, _ := hex.DecodeString(words) // the heading gives no valid address
	for i := 0; i+4 <= len(ip); i += 4 {
		binary.NativeEndian.PutUint32(ip[i:], binary.BigEndian.Uint32(ip[i:]))
	}
	address, _ := netip.AddrFromSlice(ip)
	port, _ := strconv.ParseUint(portText, 16, 16)
	return netip.AddrPortFrom(address, uint16(port))
}

func (r *Relays) serve(listener net.Listener, service netip.AddrPort) {
	for {
		in, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			slog.Warn("Cannot take a connection", "error", err)
			time.Sleep(time.Second) // lets other connections end, if file descriptors have run out
			continue
		}
		go r.pass(in, service)
	}
}

// pass copies both ways until either end is done. The connections are TLS, which needs no half-closed one.
func (r *Relays) pass(in net.Conn, service netip.AddrPort) {
	defer in.Close()
	ctx, cancel := context.WithTimeout(context.Background(), dialTimeout)
	defer cancel()
	out, err := r.Dial(ctx, service)
	if err != nil {
		return // the client reports that, and tries again
	}
	go func() {
		defer out.Close()
		_, _ = io.Copy(out, in) // closing the connections tells both ends of a failure
	}()
	_, _ = io.Copy(in, out)
}
