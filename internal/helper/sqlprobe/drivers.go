package sqlprobe

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net/url"
	"strings"

	"github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/nats-io/nats.go"
)

const defaultDatabase = "kubernetes"

func probePostgres(ctx context.Context, dataSource string) *Fault {
	address, err := url.Parse(dataSource)
	if err != nil {
		return malformed
	}
	address.Path = "/" + strings.ToLower(cmp.Or(strings.TrimPrefix(address.Path, "/"), defaultDatabase))
	config, err := pgconn.ParseConfig(address.String())
	if errors.Is(err, fs.ErrNotExist) {
		return nil // it names a file that only the server's container has
	} else if err != nil {
		return malformed
	}
	conn, err := pgconn.ConnectConfig(ctx, config)
	if err == nil {
		_ = conn.Close(ctx) // the answer is in
		return nil
	}
	answer, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		return connectionFault(err)
	}
	return map[string]*Fault{"28P01": denied, "28000": forbidden, "42501": forbidden, "3D000": noDatabase, "53300": busy, "57P03": silent}[answer.Code]
}

func probeMySQL(ctx context.Context, dataSource string) *Fault {
	config, err := mysql.ParseDSN(dataSource)
	if err != nil {
		return malformed
	}
	config.DBName, config.Logger = cmp.Or(config.DBName, defaultDatabase), &mysql.NopLogger{}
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
	var servers []string
	var first *url.URL
	for part := range strings.SplitSeq(dataSource, ",") {
		address, err := url.Parse(part)
		if err != nil || address.Scheme != "nats" {
			return malformed
		}
		first, servers = cmp.Or(first, address), append(servers, "nats://"+address.Host)
	}
	// Without noEmbed kine is the server. Files are only in the server's container.
	if query := first.Query(); !query.Has("noEmbed") || query.Has("credsFile") || query.Has("contextFile") {
		return nil
	}

	options := []nats.Option{nats.Timeout(timeout), nats.NoReconnect(), nats.DontRandomize()}
	if user, password, found := strings.Cut(first.User.String(), ":"); found {
		options = append(options, nats.UserInfo(user, password))
	} else if user != "" {
		options = append(options, nats.Token(user))
	}
	conn, err := nats.Connect(strings.Join(servers, ","), options...)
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
