package prepare

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"time"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/keyutil"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	// leafLifetime must match the lifetime that the function assumes when it restarts pods for a
	// renewal.
	leafLifetime = 365 * 24 * time.Hour

	// skew backdates a certificate, for clients whose clocks run behind.
	skew = 5 * time.Minute
)

// issue writes a new key, which never leaves the pod, and its certificate.
func issue(leaf protocol.Leaf, now time.Time) error {
	authority, err := tls.LoadX509KeyPair(leaf.Authority+".crt", leaf.Authority+".key")
	if err != nil {
		return err
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	cert, certErr := x509.CreateCertificate(rand.Reader, template(leaf, now), authority.Leaf, key.Public(), authority.PrivateKey)
	keyPEM, keyErr := keyutil.MarshalPrivateKeyToPEM(key)
	if err := errors.Join(certErr, keyErr); err != nil {
		return err
	}

	err = errors.Join(
		write(leaf.Path+".crt", 0o644, bytes.NewReader(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}))),
		write(leaf.Path+".key", 0o600, bytes.NewReader(keyPEM)),
	)
	if err != nil || leaf.Server == "" {
		return err
	}
	const name = "local"
	return clientcmd.WriteToFile(clientcmdapi.Config{
		CurrentContext: name,
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: leaf.Server, CertificateAuthority: leaf.ServerCA}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {ClientCertificate: leaf.Path + ".crt", ClientKey: leaf.Path + ".key"}},
	}, leaf.Path+".conf")
}

func template(leaf protocol.Leaf, now time.Time) *x509.Certificate {
	cert := &x509.Certificate{
		Subject:     pkix.Name{CommonName: leaf.CommonName, Organization: leaf.Groups},
		NotBefore:   now.Add(-skew),
		NotAfter:    now.Add(leafLifetime),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}
	for _, name := range leaf.Names {
		cert.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}
		if ip := net.ParseIP(name); ip != nil {
			cert.IPAddresses = append(cert.IPAddresses, ip)
		} else {
			cert.DNSNames = append(cert.DNSNames, name)
		}
	}
	return cert
}
