package datastore

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

var (
	// passwordAfterUser also matches a password whose special characters were not escaped, unless one
	// of them is a question mark, which starts a URL's options.
	passwordAfterUser = regexp.MustCompile(`^[^:/?]*:[^?]+@`)
	passwordOption    = regexp.MustCompile(`[?&](ssl)?password=[^&]`)
)

// refusePassword refuses a password in the ManagedCluster itself, which the built-in ClusterRole view
// can read. That role cannot read the Input, so a password is allowed there.
func refusePassword(v *validate.Validator, path *field.Path, source string) {
	if !v.FromPlatform(path) && hasPassword(source) {
		v.Unusable(path, "", "has a password, which everyone who may view the ManagedCluster can read; change the password, put the data source in a Secret, and name that in dataSourceSecretRef")
	}
}

func hasPassword(source string) bool {
	switch scheme, rest, _ := strings.Cut(source, "://"); scheme {
	case "nats":
		return strings.Contains(rest, "@") // NATS reads a user without a password as a token.
	case "mysql":
		// The MySQL driver ends the credentials at the last @ before the last slash.
		server := rest[:max(strings.LastIndex(rest, "/"), 0)]
		_, password, _ := strings.Cut(server[:max(strings.LastIndex(server, "@"), 0)], ":")
		return password != ""
	default:
		return passwordAfterUser.MatchString(rest) || passwordOption.MatchString(rest)
	}
}
