package ownership

import (
	"context"
	"errors"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/sqlprobe"
)

// kinePrefix is the API server's default, which every distribution uses with kine.
const kinePrefix = "/registry/"

// errMalformed replaces the drivers' errors, which quote the data source.
var errMalformed = errors.New("the data source cannot be parsed, or a file that it names cannot be read")

// OpenKine connects to the database or the bucket of a data source, as kine does.
func OpenKine(ctx context.Context, dataSource string, files sqlprobe.TLS) (Store, error) {
	switch scheme, rest, _ := strings.Cut(dataSource, "://"); scheme {
	case "postgres", "postgresql":
		return openPostgres(ctx, dataSource, files)
	case "mysql":
		return openMySQL(ctx, rest, files)
	}
	source, ok := sqlprobe.ParseNATS(dataSource)
	if !ok {
		return nil, errMalformed
	}
	return openNATS(source, files)
}
