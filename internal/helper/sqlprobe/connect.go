package sqlprobe

import (
	"cmp"
	"errors"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/nats-io/nats.go"
	"go.etcd.io/etcd/client/pkg/v3/transport"
)

const defaultDatabase = "kubernetes"

var errContextFile = errors.New("the data source has a contextFile, which only kine reads")

// TLS holds kine's flags for its connection to the datastore.
type TLS struct {
	CAFile, CertFile, KeyFile string
	SkipVerify                bool
}

// KineTLS reads kine's flags, and then its environment.
func KineTLS(flags []string, getenv func(string) string) TLS {
	setting := func(name string) string {
		for i, flag := range slices.Backward(flags) {
			switch given, value, hasValue := strings.Cut(strings.TrimLeft(flag, "-"), "="); {
			case given != name:
			case hasValue:
				return value
			case name == "skip-verify":
				return "true"
			case i+1 < len(flags):
				return flags[i+1]
			}
		}
		return getenv("KINE_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_")))
	}
	return TLS{CAFile: setting("ca-file"), CertFile: setting("cert-file"), KeyFile: setting("key-file"), SkipVerify: setting("skip-verify") == "true"}
}

// PostgresConfig reads a data source as kine does.
func PostgresConfig(dataSource string, files TLS) (*pgconn.Config, error) {
	address, err := url.Parse(dataSource)
	if err != nil {
		return nil, err
	}
	address.Path = "/" + strings.ToLower(cmp.Or(strings.TrimPrefix(address.Path, "/"), defaultDatabase))
	query := address.Query()
	for name, file := range map[string]string{"sslrootcert": files.CAFile, "sslcert": files.CertFile, "sslkey": files.KeyFile} {
		if file != "" && !query.Has(name) {
			query.Set(name, file)
			query.Set("sslmode", cmp.Or(query.Get("sslmode"), "verify-full"))
		}
	}
	// These parameters are for pgx. pgconn would pass them on to the server, which refuses them.
	for _, name := range []string{"default_query_exec_mode", "statement_cache_capacity", "description_cache_capacity"} {
		query.Del(name)
	}
	address.RawQuery = strings.ReplaceAll(query.Encode(), "+", "%20")
	return pgconn.ParseConfig(address.String())
}

// MySQLConfig reads a data source, without its scheme, as kine does.
func MySQLConfig(dsn string, files TLS) (*mysql.Config, error) {
	config, err := mysql.ParseDSN(dsn)
	if err != nil {
		return nil, err
	}
	config.DBName, config.Logger = cmp.Or(config.DBName, defaultDatabase), &mysql.NopLogger{}
	if config.TLS == nil && files.CAFile+files.CertFile+files.KeyFile != "" {
		config.TLS, err = transport.TLSInfo{
			TrustedCAFile: files.CAFile, CertFile: files.CertFile, KeyFile: files.KeyFile, InsecureSkipVerify: files.SkipVerify,
		}.ClientConfig()
	}
	return config, err
}

// NATS is a data source for NATS.
type NATS struct {
	Query url.Values

	first   *url.URL
	servers []string
}

// ParseNATS reads a data source as kine does. The first of its URLs has the options.
func ParseNATS(dataSource string) (NATS, bool) {
	var source NATS
	for part := range strings.SplitSeq(dataSource, ",") {
		address, err := url.Parse(part)
		if err != nil || address.Scheme != "nats" {
			return NATS{}, false
		}
		source.first, source.servers = cmp.Or(source.first, address), append(source.servers, "nats://"+address.Host)
	}
	source.Query = source.first.Query()
	return source, true
}

// InPod reports whether kine runs its embedded NATS server. Builds of kine without that server
// connect to the named host, even if noEmbed is missing.
func (n NATS) InPod() bool {
	host := n.first.Hostname()
	ip := net.ParseIP(host)
	return !n.Query.Has("noEmbed") && (host == "" || host == "localhost" || ip.IsLoopback() || ip.IsUnspecified())
}

// Connect connects once.
func (n NATS) Connect(files TLS) (*nats.Conn, error) {
	if n.Query.Has("contextFile") {
		return nil, errContextFile
	}
	options := []nats.Option{nats.Timeout(timeout), nats.NoReconnect(), nats.DontRandomize()}
	if user, password, found := strings.Cut(n.first.User.String(), ":"); found {
		options = append(options, nats.UserInfo(user, password))
	} else if user != "" {
		options = append(options, nats.Token(user))
	}
	if file := n.Query.Get("credsFile"); file != "" {
		options = append(options, nats.UserCredentials(file))
	}
	if files.CAFile != "" {
		options = append(options, nats.RootCAs(files.CAFile))
	}
	if files.CertFile != "" && files.KeyFile != "" {
		options = append(options, nats.ClientCert(files.CertFile, files.KeyFile))
	}
	return nats.Connect(strings.Join(n.servers, ","), options...)
}
