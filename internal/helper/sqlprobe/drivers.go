package sqlprobe

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/nats-io/nats.go"
)

func probePostgres(ctx context.Context, dataSource string) *Fault {
	config, err := PostgresConfig(dataSource, TLS{})
	if errors.Is(err, fs.ErrNotExist) {
		return nil // it names a file that only the server's container has
	} else if err != nil {
		return malformed
	}
	conn, err := pgconn.ConnectConfig(ctx, config)
	if err == nil {
		_ = conn.Close(ctx) // the probe has already succeeded
		return nil
	}
	answer, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		return connectionFault(err)
	}
	return map[string]*Fault{"28P01": denied, "28000": forbidden, "42501": forbidden, "3D000": noDatabase, "53300": busy, "57P03": silent}[answer.Code]
}

func probeMySQL(ctx context.Context, dataSource string) *Fault {
	config, err := MySQLConfig(dataSource, TLS{})
	if err != nil {
		return malformed
	}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return malformed
	}
	conn, err := connector.Connect(ctx)
	if err == nil {
		conn.Close()
		return nil
	}
	if errors.Is(err, mysql.ErrNoTLS) {
		return badTLS
	}
	answer, ok := errors.AsType[*mysql.MySQLError](err)
	if !ok {
		return connectionFault(err)
	}
	return map[uint16]*Fault{1045: denied, 1698: denied, 1044: forbidden, 1130: forbidden, 1049: noDatabase, 3159: badTLS, 1040: busy}[answer.Number]
}

func probeNATS(dataSource string) *Fault {
	source, ok := ParseNATS(dataSource)
	if !ok {
		return malformed
	}
	// Without noEmbed, kine runs the NATS server itself. The files that a data source names exist
	// only in the server's container.
	if query := source.Query; !query.Has("noEmbed") || query.Has("credsFile") || query.Has("contextFile") {
		return nil
	}

	conn, err := source.Connect(TLS{})
	switch {
	case err == nil:
		conn.Close()
		return nil
	case strings.Contains(strings.ToLower(err.Error()), nats.AUTHORIZATION_ERR):
		return denied
	case errors.Is(err, nats.ErrSecureConnRequired), errors.Is(err, nats.ErrSecureConnWanted):
		return badTLS
	}
	return connectionFault(err)
}
