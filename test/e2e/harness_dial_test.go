package e2e

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os/exec"
	"strings"
	"time"
)

// dial connects to an address as a pod on the host would. The tests run inside the private
// host's network. From outside a given cluster, they reach a Service's or a StatefulSet
// pod's name through a port-forward.
func dial(ctx context.Context, network, address string) (net.Conn, error) {
	dialer := net.Dialer{Timeout: 3 * time.Second}
	name, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	name, inCluster := strings.CutSuffix(strings.TrimSuffix(name, ".cluster.local"), ".svc")
	if onPrivateHost() || !inCluster {
		return dialer.DialContext(ctx, network, address)
	}

	labels := strings.Split(name, ".") // service.namespace, or pod.service.namespace
	target := "service/" + labels[0]
	if len(labels) == 3 {
		target = "pod/" + labels[0]
	}
	local, stop, err := portForward(labels[len(labels)-1], target, port)
	if err != nil {
		return nil, err
	}
	conn, err := dialer.DialContext(ctx, network, local)
	if err != nil {
		stop()
		return nil, err
	}
	return forwardedConn{Conn: conn, stop: stop}, nil
}

func portForward(namespace, target, port string) (local string, stop func(), err error) {
	forwarding, stop := context.WithCancel(ctx)
	cmd := exec.CommandContext(forwarding, "kubectl", "port-forward", "--address=127.0.0.1", "--namespace="+namespace, target, ":"+port)
	output, writer := io.Pipe()
	cmd.Stdout, cmd.Stderr = writer, writer
	go func() { writer.CloseWithError(errors.Join(cmd.Run(), io.EOF)) }()

	line, err := bufio.NewReader(output).ReadString('\n')
	go func() { _, _ = io.Copy(io.Discard, output) }()
	if _, scanErr := fmt.Sscanf(line, "Forwarding from %s", &local); scanErr != nil {
		stop()
		return "", nil, fmt.Errorf("cannot forward to %s: %s: %w", target, strings.TrimSpace(line), errors.Join(err, scanErr))
	}
	return local, stop, nil
}

type forwardedConn struct {
	net.Conn
	stop func()
}

func (c forwardedConn) Close() error {
	defer c.stop()
	return c.Conn.Close()
}
