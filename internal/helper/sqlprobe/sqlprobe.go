// Package sqlprobe connects to a data source as kine does, and finds out why kine cannot use it.
//
// A data source is a secret, and the drivers' errors quote it. So every Fault
// is a fixed sentence.
package sqlprobe

import (
	"context"
	"errors"
	"net"
	"strings"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const timeout = 4 * time.Second

// A Fault is what is wrong with a data source.
type Fault struct {
	Reason, Message string

	// Certain is false for a fault that can also occur during a healthy start.
	Certain bool
}

var (
	malformed = &Fault{protocol.ReasonDatastoreRefused, "the data source cannot be parsed. Check its form and its parameters, and percent-encode the password in a URL", true}
	denied    = &Fault{protocol.ReasonDatastoreRefused, "the database server refuses the user or the password in the data source. Correct them", true}
	forbidden = &Fault{protocol.ReasonDatastoreRefused, "the database server does not admit the data source's user to its database from here. Check the user's grants, the server's access rules, and whether it demands TLS", true}
	badTLS    = &Fault{protocol.ReasonDatastoreRefused, "TLS with the database server fails. Check that it offers TLS, that its certificate is valid for its name, and the TLS parameters of the data source", true}

	// kine creates the database if it may.
	noDatabase  = &Fault{protocol.ReasonDatastoreRefused, "the database that the data source names does not exist. Create it, or let its user create databases", false}
	busy        = &Fault{protocol.ReasonDatastoreRefused, "the database server has no connection to spare. Raise its limit", false}
	unknownHost = &Fault{protocol.ReasonDatastoreUnreachable, "the host name in the data source is unknown. Check the name", false}
	silent      = &Fault{protocol.ReasonDatastoreUnreachable, "the database server does not answer. Check that it runs, the host and port in the data source, and that the control plane's pods may reach it", false}
)

// Probe connects once, and returns nil if it finds no fault.
func Probe(ctx context.Context, dataSource string) *Fault {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	switch scheme, rest, _ := strings.Cut(dataSource, "://"); scheme {
	case "postgres", "postgresql":
		return probePostgres(ctx, dataSource)
	case "mysql":
		return probeMySQL(ctx, rest)
	case "nats":
		return probeNATS(dataSource)
	}
	return nil
}

// connectionFault classifies an error that did not come from the database itself.
func connectionFault(err error) *Fault {
	if dns, ok := errors.AsType[*net.DNSError](err); ok && !dns.IsTimeout {
		return unknownHost
	}
	// The drivers do not all wrap the errors of crypto/tls, many of which have no type.
	for _, sign := range []string{"tls: ", "x509: ", "server refused TLS"} {
		if strings.Contains(err.Error(), sign) {
			return badTLS
		}
	}
	return silent
}
