package keys

import (
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	// LeafLifetime matches the lifetime of the leaf certificates that the distributions issue.
	LeafLifetime = 365 * 24 * time.Hour

	// RenewAfter is the age at which a certificate is renewed, with a third of its lifetime left.
	RenewAfter = LeafLifetime / 3 * 2
)

// A Subject is who a certificate is for. With DNSNames, the certificate is valid for a server too.
type Subject struct {
	CommonName string
	Groups     []string
	DNSNames   []string
}

// An Issuer issues leaf certificates during one call, and tracks when the first of them expires or
// is due for renewal.
type Issuer struct {
	Entropy Entropy
	Now     time.Time

	// Expiry is when the first of the stored certificates expires. Newly issued certificates do not
	// count, since they may never be stored.
	Expiry time.Time

	// Renewal is when the first of the stored certificates is due for renewal.
	Renewal time.Time

	// Err is set if signing failed, which happens only if the source of randomness is broken.
	Err error
}

// Credentials returns ca.crt, tls.crt and tls.key for a subject. The pair in stored is kept while it
// is valid and not due for renewal, so that a settled cluster causes no writes.
func (i *Issuer) Credentials(ca *Authority, subject Subject, stored map[string][]byte) map[string][]byte {
	pair := Pair{Cert: stored["tls.crt"], Key: stored["tls.key"]}
	if !i.keep(ca, subject, pair) {
		pair = i.issue(ca, subject)
	}
	return map[string][]byte{"ca.crt": ca.Trusted, "tls.crt": pair.Cert, "tls.key": pair.Key}
}

func (i *Issuer) keep(ca *Authority, subject Subject, pair Pair) bool {
	cert, _, ok := parsePair(pair)
	if !ok || cert.Subject.CommonName != subject.CommonName || !slices.Equal(cert.Subject.Organization, subject.Groups) ||
		!slices.Equal(cert.DNSNames, subject.DNSNames) || i.Now.Add(time.Hour).Before(cert.NotBefore) || cert.CheckSignatureFrom(ca.cert) != nil {
		return false
	}
	// Renewal cannot extend a certificate that expires together with its CA.
	if cert.NotAfter.Before(ca.cert.NotAfter) {
		due := cert.NotAfter.Add(-cert.NotAfter.Sub(cert.NotBefore) / 3)
		if !i.Now.Before(due) {
			return false
		}
		i.Renewal = earliest(i.Renewal, due)
	}
	i.Expiry = earliest(i.Expiry, cert.NotAfter)
	return true
}

func (i *Issuer) issue(ca *Authority, subject Subject) Pair {
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: subject.CommonName, Organization: subject.Groups},
		DNSNames:    subject.DNSNames,
		NotBefore:   i.Now.Add(-skew),
		NotAfter:    earliest(ca.cert.NotAfter, i.Now.Add(LeafLifetime)),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}
	if len(subject.DNSNames) > 0 {
		template.ExtKeyUsage = append(template.ExtKeyUsage, x509.ExtKeyUsageServerAuth)
	}
	pair, err := sign(i.Entropy, template, ca)
	if err != nil {
		i.Err = errors.Join(i.Err, fmt.Errorf("cannot issue a certificate for %s: %w", subject.CommonName, err))
	}
	return pair
}

func earliest(soFar, t time.Time) time.Time {
	if soFar.IsZero() || t.Before(soFar) {
		return t
	}
	return soFar
}

// A Signer issues certificates with one cluster's keys.
type Signer struct {
	*Keys
	*Issuer
}

// Issue returns ca.crt, tls.crt and tls.key for a client of the API server or, with the authority
// EtcdCA, for etcd. It keeps the stored pair as Credentials does.
func (s Signer) Issue(authority string, subject Subject, stored map[string][]byte) map[string][]byte {
	if authority == EtcdCA {
		return s.Credentials(s.Etcd, subject, stored)
	}
	data := s.Credentials(s.Client, subject, stored)
	data["ca.crt"] = s.Server.Trusted
	return data
}
