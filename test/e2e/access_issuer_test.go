package e2e

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"testing"

	"github.com/oauth2-proxy/mockoidc"
	"golang.org/x/oauth2"
	corev1 "k8s.io/api/core/v1"
	certutil "k8s.io/client-go/util/cert"
)

// An issuer is an OpenID provider on the private host's node, which its pods can reach.
type issuer struct {
	*mockoidc.MockOIDC
	ca     []byte
	client *http.Client
}

// listenOnTheNode returns a TLS listener that the host's pods can reach, with its config and its certificates.
func listenOnTheNode(t *testing.T) (net.Listener, *tls.Config, []byte) {
	t.Helper()
	node := &corev1.Node{ObjectMeta: named("", "testhost")}
	must(t, host.refresh(node))
	address := node.Status.Addresses[0].Address
	chain, key, err := certutil.GenerateSelfSignedCertKey(address, nil, nil)
	must(t, err)
	pair, err := tls.X509KeyPair(chain, key)
	must(t, err)
	config := &tls.Config{Certificates: []tls.Certificate{pair}, RootCAs: x509.NewCertPool()}
	config.RootCAs.AppendCertsFromPEM(chain)

	listener, err := tls.Listen("tcp", net.JoinHostPort(address, "0"), config)
	must(t, err)
	return listener, config, chain
}

func startIssuer(t *testing.T) *issuer {
	t.Helper()
	listener, config, chain := listenOnTheNode(t)
	server, err := mockoidc.NewServer(nil)
	must(t, err)
	must(t, server.Start(listener, config))
	t.Cleanup(func() { must(t, server.Server.Close()) })
	return &issuer{server, chain, &http.Client{
		Transport:     &http.Transport{TLSClientConfig: config.Clone()},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// signIn goes through the authorization-code flow, and returns the ID token for an audience.
func (i *issuer) signIn(t *testing.T, user, audience string) string {
	t.Helper()
	i.ClientID = audience
	i.QueueUser(&mockoidc.MockUser{Subject: user, Groups: []string{"developers"}})
	app := oauth2.Config{
		ClientID: audience, ClientSecret: i.ClientSecret, RedirectURL: "http://localhost/callback", Scopes: []string{"openid", "groups"},
		Endpoint: oauth2.Endpoint{AuthURL: i.AuthorizationEndpoint(), TokenURL: i.TokenEndpoint(), AuthStyle: oauth2.AuthStyleInParams},
	}
	response, err := i.client.Get(app.AuthCodeURL("state"))
	must(t, err)
	defer response.Body.Close()
	callback, err := response.Location()
	must(t, err)
	token, err := app.Exchange(context.WithValue(ctx, oauth2.HTTPClient, i.client), callback.Query().Get("code"))
	must(t, err)
	return token.Extra("id_token").(string)
}
