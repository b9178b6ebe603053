package sqlprobe

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgproto3"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

func listen(t *testing.T, serve func(net.Conn)) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ht.Must(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() { defer conn.Close(); serve(conn) }()
		}
	}()
	return listener.Addr().String()
}

// postgres has no TLS, and one database with one user.
func postgres(conn net.Conn) {
	backend := pgproto3.NewBackend(conn, conn)
	message, _ := backend.ReceiveStartupMessage()
	startup, plain := message.(*pgproto3.StartupMessage)
	switch {
	case !plain:
		fmt.Fprint(conn, "N")
	case startup.Parameters["user"] != "kine":
		backend.Send(&pgproto3.ErrorResponse{Severity: "FATAL", Code: "28P01"})
	case startup.Parameters["database"] != "kubernetes":
		backend.Send(&pgproto3.ErrorResponse{Severity: "FATAL", Code: "3D000"})
	default:
		backend.Send(&pgproto3.AuthenticationOk{})
		backend.Send(&pgproto3.ReadyForQuery{TxStatus: 'I'})
	}
	_ = backend.Flush()
}

// mysqlRefusing greets a client with an error packet.
func mysqlRefusing(number uint16) func(net.Conn) {
	return func(conn net.Conn) {
		_, _ = conn.Write([]byte{5, 0, 0, 0, 0xff, byte(number), byte(number >> 8), 'n', 'o'})
	}
}

func natsServer(conn net.Conn) {
	fmt.Fprint(conn, "INFO {\"auth_required\":true}\r\n")
	answer := "-ERR 'Authorization Violation'"
	if connect, _ := bufio.NewReader(conn).ReadString('\n'); strings.Contains(connect, `"pass":"right"`) {
		answer = "PONG"
	}
	fmt.Fprint(conn, answer+"\r\n")
	_, _ = io.Copy(io.Discard, conn)
}

func TestFaults(t *testing.T) {
	pg, nats, hangsUp := listen(t, postgres), listen(t, natsServer), listen(t, func(net.Conn) {})
	for source, want := range map[string]*Fault{
		"":                        nil,
		"postgres://kine:x@" + pg: nil,
		"postgresql://kine@" + pg + "/KUBERNETES": nil,
		"postgres://other:x@" + pg:                denied,
		"postgres://kine:x@" + pg + "/missing":    noDatabase,
		"postgres://kine:x@" + hangsUp:            silent,
		"postgres://kine:a/b@" + pg:               malformed,

		"postgres://kine:x@" + pg + "?sslmode=require":                badTLS,
		"mysql://kine:x@tcp(" + listen(t, mysqlRefusing(1045)) + ")/": denied,
		"mysql://kine:x@tcp(" + listen(t, mysqlRefusing(1049)) + ")/": noDatabase,
		"mysql://kine:x@tcp(" + listen(t, mysqlRefusing(3159)) + ")/": badTLS,
		"mysql://kine:x@tcp(" + hangsUp + ")/":                        silent,
		"mysql://kine:x@tcp(" + hangsUp:                               malformed,

		"nats://kine:right@" + nats + "?noEmbed": nil,
		"nats://kine:wrong@" + nats + "?noEmbed": denied,
		"nats://" + hangsUp + "?noEmbed":         silent,
		"nats://" + hangsUp:                      nil,
	} {
		if got := Probe(t.Context(), source); got != want {
			t.Errorf("%s: got %v, want %v", source, got, want)
		}
	}
}

func TestANameIsUnknownOnlyIfDNSHasAnswered(t *testing.T) {
	ht.Equal(t, connectionFault(fmt.Errorf("dial: %w", &net.DNSError{Name: "db.invalid", IsNotFound: true})), unknownHost)
	ht.Equal(t, connectionFault(&net.DNSError{Name: "db.invalid", IsTimeout: true}), silent)
}
