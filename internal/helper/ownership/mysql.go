package ownership

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/go-sql-driver/mysql"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/sqlprobe"
)

// MySQL's error numbers.
const (
	mysqlNoDatabase   = 1049
	mysqlDuplicateKey = 1062
	mysqlNoTable      = 1146
)

type mySQL struct{ db *sql.DB }

func openMySQL(ctx context.Context, dsn string, files sqlprobe.TLS) (Store, error) {
	config, err := sqlprobe.MySQLConfig(dsn, files)
	if err != nil {
		return nil, errMalformed
	}
	db, err := connectMySQL(ctx, config)
	if mysqlNumber(err) == mysqlNoDatabase {
		// kine would create the database, but by then two clusters could have passed the check.
		if err = createMySQL(ctx, config.Clone()); err == nil {
			db, err = connectMySQL(ctx, config)
		}
	}
	if err != nil {
		return nil, err
	}
	return &sqlStore{database: mySQL{db}}, nil
}

func connectMySQL(ctx context.Context, config *mysql.Config) (*sql.DB, error) {
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, errMalformed
	}
	db := sql.OpenDB(connector)
	if err := db.PingContext(ctx); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

func createMySQL(ctx context.Context, config *mysql.Config) error {
	name := config.DBName
	config.DBName = ""
	db, err := connectMySQL(ctx, config)
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(ctx, "CREATE DATABASE IF NOT EXISTS `"+strings.ReplaceAll(name, "`", "``")+"`")
	return err
}

func mysqlNumber(err error) uint16 {
	if answer, ok := errors.AsType[*mysql.MySQLError](err); ok {
		return answer.Number
	}
	return 0
}

func (m mySQL) Close() { m.db.Close() }

func (mySQL) table(name string) string { return name }

func (mySQL) raise(context.Context, string, int64) error { return nil } // The insert has done it.

func (m mySQL) query(ctx context.Context, statement string, args ...string) ([]byte, error) {
	var value []byte
	err := m.db.QueryRowContext(ctx, statement, asValues(args)...).Scan(&value)
	if errors.Is(err, sql.ErrNoRows) || mysqlNumber(err) == mysqlNoTable {
		return nil, nil
	}
	return value, err
}

func (m mySQL) exec(ctx context.Context, statement string, args ...string) (int64, error) {
	result, err := m.db.ExecContext(ctx, statement, asValues(args)...)
	if mysqlNumber(err) == mysqlDuplicateKey {
		return 0, errRace
	} else if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func asValues(args []string) []any {
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = arg
	}
	return values
}
