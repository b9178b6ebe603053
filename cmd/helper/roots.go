//go:build linux

package main

import (
	"crypto/x509"
	"fmt"
	"os"

	"golang.org/x/crypto/x509roots/fallback/bundle"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// needsPublicCAs reports whether the pod's datastore may have a certificate from a public CA. The
// helper reaches nothing else whose CA it is not given.
func needsPublicCAs(config *protocol.PodConfig) bool {
	server := config.Server
	return os.Getenv(protocol.EnvDataSource) != "" || (server != nil && len(server.EtcdEndpoints) > 0 && !server.EtcdTLS)
}

// trustPublicCAs stands in for the file of CA roots that the image lacks. Importing the package fallback
// would do the same, but would cost every helper a MiB for as long as its pod runs.
func trustPublicCAs() error {
	pool := x509.NewCertPool()
	for root := range bundle.Roots() {
		certificate, err := x509.ParseCertificate(root.Certificate)
		if err != nil {
			return fmt.Errorf("cannot read a public CA: %w", err)
		}
		pool.AddCertWithConstraint(certificate, root.Constraint)
	}
	x509.SetFallbackRoots(pool)
	return nil
}
