package keys

import (
	"crypto/x509"
	"slices"
	"strconv"
	"strings"
)

const (
	adminPrefix = "managed-cluster:admin:"

	// masters bypasses RBAC, so nothing but a new CA revokes its certificates.
	masters = "system:masters"
)

// Admin is who the kubeconfig of a generation signs in as. One below zero is that of
// earlier releases.
func Admin(generation int32) Subject {
	if generation < 0 {
		return Subject{CommonName: "admin", Groups: []string{masters}}
	}
	return Subject{CommonName: adminPrefix + strconv.Itoa(int(generation))}
}

// AdminGeneration returns the generation of an admin's certificate.
func AdminGeneration(certificate []byte) (generation int32, isAdmin bool) {
	cert, err := x509.ParseCertificate(firstBlock(certificate, "CERTIFICATE"))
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
