package integration

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
	"github.com/function-managed-cluster/function-managed-cluster/test/testchart"
)

const repositoryUser, repositoryPassword = "robot", "correct-horse"

func hasPassword(request *http.Request) bool {
	user, password, _ := request.BasicAuth()
	return user == repositoryUser && password == repositoryPassword
}

func (g *chartGuest) serveTLS(handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewTLSServer(handler)
	g.t.Cleanup(server.Close)
	return server
}

// access returns the keys of a repository's Secret, with the line ends that echo leaves.
func (g *chartGuest) access(server *httptest.Server, password string) []protocol.SecretFile {
	return []protocol.SecretFile{
		*g.file(protocol.KeyCA, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})),
		*g.file(protocol.KeyUsername, []byte(repositoryUser+"\n")), *g.file(protocol.KeyPassword, []byte(password+"\r\n")),
	}
}

func httpRepositories(g *chartGuest) {
	serveChart := func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(testchart.Pack(g.t, "demo", strings.TrimSuffix(filepath.Base(r.URL.Path), ".tgz"), nil))
	}
	// This server differs from the repository only by its port, and Go's client would send it the password.
	other := g.serveTLS(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			g.t.Errorf("another host got credentials for %s", r.URL)
		}
		serveChart(w, r)
	})
	entry := func(version, address string) string {
		return fmt.Sprintf("{apiVersion: v2, name: demo, version: %s, urls: [%q]}", version, address)
	}
	repository := func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/stable/index.yaml":
			fmt.Fprintf(w, "apiVersion: v1\nentries: {demo: [%s, %s, %s]}", entry("1.0.0", "1.0.0.tgz"), entry("2.0.0", other.URL+"/2.0.0.tgz"), entry("3.0.0", "moved"))
		case "/stable/moved":
			http.Redirect(w, r, other.URL+"/3.0.0.tgz", http.StatusFound)
		case "/stable/1.0.0.tgz":
			serveChart(w, r)
		default:
			fmt.Fprint(w, "<html>a private page</html>")
		}
	}
	public := httptest.NewServer(http.HandlerFunc(repository))
	defer public.Close()
	private := g.serveTLS(func(w http.ResponseWriter, r *http.Request) {
		if !hasPassword(r) {
			http.Error(w, "refused: "+r.Header.Get("Authorization"), http.StatusUnauthorized)
			return
		}
		repository(w, r)
	})
	from := func(repository, version string, access ...protocol.SecretFile) protocol.Release {
		return protocol.Release{ReleaseName: g.named("web"), Chart: "demo", Repository: repository, Version: version, Access: access}
	}

	g.succeeds(from(public.URL+"/stable", "v1.0.0"))
	g.problem(g.run(from(public.URL+"/stable", "1.0.1")), "has no version 1.0.1 of demo")
	if problem := g.problem(g.run(from(public.URL, "1.0.0")), "is not the index"); strings.Contains(problem.Message, "private page") {
		g.t.Errorf("the report quotes the server: %s", problem.Message)
	}
	g.problem(g.run(from(private.URL+"/stable/", "1.0.0")), "certificate")
	if problem := g.problem(g.run(from(private.URL+"/stable/", "1.0.0", g.access(private, "wrong-password")...)), "401"); problem.Final || strings.Contains(problem.Message, "wrong-password") {
		g.t.Errorf("got %+v", problem)
	}
	var last protocol.Release
	for _, version := range []string{"1.0.0", "2.0.0", "3.0.0"} {
		last = from(private.URL+"/stable/", version, g.access(private, repositoryPassword)...)
		g.succeeds(last)
		g.wantSettings("web", map[string]string{"version": version})
	}

	// A release that is as it should be needs no repository.
	private.Close()
	g.succeeds(last)
}

func ociRegistries(g *chartGuest) {
	address := rig.StartRegistry(g.t)
	for _, version := range []string{"1.0.0", "2.0.0+build.1", "3.0.0"} {
		file := g.file("demo.tgz", testchart.Pack(g.t, "demo", version, nil))
		g.Helm(g.t, "push", filepath.Join(g.secretsDir, file.Secret, file.Key), "oci://"+address+"/charts", "--plain-http")
	}
	from := func(host, version string, access ...protocol.SecretFile) protocol.Release {
		return protocol.Release{ReleaseName: g.named("web"), Chart: "oci://" + host + "/charts/demo", Version: version, Access: access, PlainHTTP: host == address}
	}
	g.succeeds(from(address, "1.0.0"))
	g.problem(g.run(from(address, "1.0.1")), "version 1.0.0 stays", "not found")

	behind := func(challenge string, admits func(*http.Request) bool) (*httptest.Server, string) {
		server := g.serveTLS(func(w http.ResponseWriter, r *http.Request) {
			if admits(r) {
				httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address}).ServeHTTP(w, r)
				return
			}
			w.Header().Set("WWW-Authenticate", challenge)
			w.WriteHeader(http.StatusUnauthorized)
		})
		return server, server.Listener.Addr().String()
	}
	basic, host := behind(`Basic realm="charts"`, hasPassword)
	g.problem(g.run(from(host, "2.0.0+build.1", g.access(basic, "wrong-password")...)), "401")
	g.succeeds(from(host, "2.0.0+build.1", g.access(basic, repositoryPassword)...))
	g.wantListed("web demo-2.0.0+build.1 deployed 2")

	tokens := g.serveTLS(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"token": "signed-in-%t"}`, hasPassword(r))
	})
	bearer, host := behind(`Bearer realm="`+tokens.URL+`/token",service="charts"`, func(r *http.Request) bool { return r.Header.Get("Authorization") == "Bearer signed-in-true" })
	tokenHost, access := tokens.Listener.Addr().String(), g.access(bearer, repositoryPassword)
	g.problem(g.run(from(host, "3.0.0", access...)), "the password was not sent to "+tokenHost, protocol.KeyTokenHost)
	g.succeeds(from(host, "3.0.0", append(access, *g.file(protocol.KeyTokenHost, []byte(tokenHost)))...))
	g.wantListed("web demo-3.0.0 deployed 3")
}
