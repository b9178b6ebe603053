package keys

import (
	"crypto/x509"
	"slices"
	"strconv"
	"strings"
)

const (
	adminPrefix = "managed-cluster:admin:"

	// The group masters bypasses RBAC, so only a new CA can revoke its certificates.
	masters = "system:masters"
)

// Admin returns the subject of the kubeconfig of a generation. A negative generation stands for a
// certificate in system:masters, which a cluster may still have from before kubeconfigs had
// generations.
func Admin(generation int32) Subject {
	if generation < 0 {
		return Subject{CommonName: "admin", Groups: []string{masters}}
	}
	return Subject{CommonName: adminPrefix + strconv.Itoa(int(generation))}
}

// AdminGeneration returns the generation of an admin's certificate.
func AdminGeneration(certificate []byte) (generation int32, isAdmin bool) {
	cert, err := x509.ParseCertificate(certificateDER(certificate))
	if err != nil {
		return 0, false
	}
	if slices.Contains(cert.Subject.Organization, masters) {
		return -1, true
	}
	number, isAdmin := strings.CutPrefix(cert.Subject.CommonName, adminPrefix)
	parsed, err := strconv.ParseUint(number, 10, 30)
	return int32(parsed), isAdmin && err == nil
}
