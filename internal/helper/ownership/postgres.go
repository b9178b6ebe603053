package ownership

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/sqlprobe"
)

// PostgreSQL's error codes.
const (
	postgresNoDatabase   = "3D000"
	postgresNoTable      = "42P01"
	postgresDuplicateKey = "23505"
	postgresStarting     = "57P03"
)

type postgres struct {
	conn *pgconn.PgConn

	// schema is where kine creates its table. A later schema of the search path may be another cluster's.
	schema string
}

func openPostgres(ctx context.Context, dataSource string, files sqlprobe.TLS) (Store, error) {
	config, err := sqlprobe.PostgresConfig(dataSource, files)
	if err != nil {
		return nil, errMalformed
	}
	conn, err := pgconn.ConnectConfig(ctx, config)
	if postgresCode(err) == postgresNoDatabase {
		// kine would create the database, but by then two clusters could have passed the check.
		createErr := createPostgres(ctx, config.Copy())
		if conn, err = pgconn.ConnectConfig(ctx, config); err != nil {
			err = errors.Join(err, createErr)
		}
	}
	if postgresCode(err) == postgresStarting {
		return nil, errUnreachable
	} else if err != nil {
		return nil, err
	}
	db := &postgres{conn: conn}
	schema, err := db.query(ctx, "SELECT quote_ident(current_schema())")
	if err == nil && schema == nil {
		err = errors.New("no schema of the search path exists")
	}
	if err != nil {
		db.Close()
		return nil, err
	}
	db.schema = string(schema)
	return &sqlStore{database: db}, nil
}

func createPostgres(ctx context.Context, config *pgconn.Config) error {
	name := config.Database
	config.Database = "postgres"
	conn, err := pgconn.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return conn.Exec(ctx, fmt.Sprintf(`CREATE DATABASE "%s"`, strings.ReplaceAll(name, `"`, `""`))).Close() // %q would quote for Go, not for SQL.
}

func postgresCode(err error) string {
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok {
		return answer.Code
	}
	return ""
}

func (p *postgres) Close() { _ = p.conn.Close(context.Background()) } // nothing is left to send

func (p *postgres) table(name string) string { return p.schema + "." + name }

func (p *postgres) raise(ctx context.Context, table string, id int64) error {
	_, err := p.exec(ctx, fmt.Sprintf("SELECT setval(pg_get_serial_sequence(?, 'id'), %d)", id), table)
	return err
}

func (p *postgres) run(ctx context.Context, statement string, args []string) *pgconn.Result {
	values := make([][]byte, len(args))
	for i := len(args) - 1; i >= 0; i-- { // from the end, since a schema's name may hold a ?
		at := strings.LastIndex(statement, "?")
		statement, values[i] = statement[:at]+"$"+strconv.Itoa(i+1)+statement[at+1:], []byte(args[i])
	}
	const binaryFormat = 1 // in which text and bytea are their bytes
	return p.conn.ExecParams(ctx, statement, values, nil, nil, []int16{binaryFormat}).Read()
}

func (p *postgres) query(ctx context.Context, statement string, args ...string) ([]byte, error) {
	result := p.run(ctx, statement, args)
	switch {
	case postgresCode(result.Err) == postgresNoTable:
		return nil, nil
	case result.Err != nil || len(result.Rows) == 0:
		return nil, result.Err
	}
	return result.Rows[0][0], nil
}

func (p *postgres) exec(ctx context.Context, statement string, args ...string) (int64, error) {
	result := p.run(ctx, statement, args)
	if postgresCode(result.Err) == postgresDuplicateKey {
		return 0, errRace
	}
	return result.CommandTag.RowsAffected(), result.Err
}
