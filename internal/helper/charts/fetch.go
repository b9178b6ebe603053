package charts

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"helm.sh/helm/v4/pkg/registry"
	"helm.sh/helm/v4/pkg/repo/v1"
	orasregistry "oras.land/oras-go/v2/registry"
	"oras.land/oras-go/v2/registry/remote/auth"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	fetchTimeout = 2 * time.Minute

	// maxDownload is more than the largest public index.yaml takes.
	maxDownload = 100 << 20
)

// query matches the end of a URL, which after a redirect often holds a signature.
var query = regexp.MustCompile(`(://[^\s"?]*)\?[^\s"]*`)

// fetch returns the packed chart.
func (r *release) fetch(ctx context.Context) ([]byte, error) {
	if r.Packed != nil {
		return r.read(*r.Packed)
	}
	f, err := r.newFetcher()
	if err != nil {
		return nil, err
	}
	defer f.transport.CloseIdleConnections()

	var archive []byte
	if registry.IsOCI(r.Chart) {
		archive, err = f.pull(r.Chart+":"+r.Version, r.PlainHTTP)
	} else {
		archive, err = f.fromRepository(ctx, r.Repository, r.Chart, r.Version)
	}
	if err == nil {
		return archive, nil
	}
	message := query.ReplaceAllString(err.Error(), "$1")
	if host := f.withheldFrom.Load(); host != nil {
		message += fmt.Sprintf("; the password was not sent to %s, so if that is the registry's token service, name it in the Secret's key %s", *host, protocol.KeyTokenHost)
	}
	return nil, fmt.Errorf("cannot fetch the chart: %s", message)
}

// A fetcher downloads from one repository or registry.
type fetcher struct {
	transport *http.Transport
	workDir   string

	username, password string

	// trusted are the origins that may see credentials.
	trusted      []string
	withheldFrom atomic.Pointer[string]
}

func (r *release) newFetcher() (*fetcher, error) {
	access := map[string]string{}
	for _, file := range r.Access {
		content, err := r.read(file)
		if err != nil {
			return nil, err
		}
		access[file.Key] = strings.TrimRight(strings.TrimPrefix(string(content), "\uFEFF"), "\r\n") // as an editor or echo leaves it
	}
	f := &fetcher{transport: http.DefaultTransport.(*http.Transport).Clone(), workDir: r.run.WorkDir, username: access[protocol.KeyUsername], password: access[protocol.KeyPassword]}
	f.transport.DisableCompression = true // Some servers label a packed chart as gzip-encoded.
	if f.password != "" {
		r.secrets = append(r.secrets, f.password, base64.StdEncoding.EncodeToString([]byte(f.username+":"+f.password)))
		r.hide(f.username)
	}

	if ca := access[protocol.KeyCA]; ca != "" {
		roots, err := x509.SystemCertPool()
		if err != nil {
			return nil, err
		}
		if !roots.AppendCertsFromPEM([]byte(ca)) {
			return nil, finalf("the key %s of Secret %s holds no certificate in PEM", protocol.KeyCA, r.Access[0].Secret)
		}
		f.transport.TLSClientConfig = &tls.Config{RootCAs: roots}
	}

	home, err := url.Parse(r.Repository)
	if registry.IsOCI(r.Chart) {
		var reference orasregistry.Reference
		reference, err = orasregistry.ParseReference(strings.TrimPrefix(r.Chart, registry.OCIScheme+"://"))
		if home = (&url.URL{Scheme: "https", Host: reference.Host()}); r.PlainHTTP {
			home.Scheme = "http"
		}
	}
	if err != nil {
		return nil, finalError{err}
	}
	if f.trusted = []string{origin(home)}; access[protocol.KeyTokenHost] != "" {
		f.trusted = append(f.trusted, origin(&url.URL{Scheme: home.Scheme, Host: access[protocol.KeyTokenHost]}))
	}
	return f, nil
}

func origin(u *url.URL) string {
	return strings.TrimSuffix(strings.ToLower(u.Scheme+"://"+u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
}

// RoundTrip keeps credentials from any other origin, to which an index, a redirect or a challenge may lead.
func (f *fetcher) RoundTrip(request *http.Request) (*http.Response, error) {
	if f.password != "" && request.Header.Get("Authorization") != "" && !slices.Contains(f.trusted, origin(request.URL)) {
		request = request.Clone(request.Context())
		request.Header.Del("Authorization")
		if request.URL.Query().Has("scope") {
			f.withheldFrom.Store(&request.URL.Host)
		}
	}
	return f.transport.RoundTrip(request)
}

func (f *fetcher) client() *http.Client { return &http.Client{Transport: f, Timeout: fetchTimeout} }

func (f *fetcher) pull(reference string, plainHTTP bool) ([]byte, error) {
	options := []registry.ClientOption{
		registry.ClientOptCredentialsFile(filepath.Join(f.workDir, "no-credentials.json")),
		registry.ClientOptAuthorizer(auth.Client{Client: f.client(), Cache: auth.NewCache(), Credential: func(context.Context, string) (auth.Credential, error) {
			return auth.Credential{Username: f.username, Password: f.password}, nil
		}}),
	}
	if plainHTTP {
		options = append(options, registry.ClientOptPlainHTTP())
	}
	client, err := registry.NewClient(options...)
	if err != nil {
		return nil, err
	}
	result, err := client.Pull(reference)
	if err != nil {
		return nil, err
	}
	return result.Chart.Data, nil
}

func (f *fetcher) fromRepository(ctx context.Context, repository, name, version string) ([]byte, error) {
	index, err := f.index(ctx, repository)
	if err != nil {
		return nil, err
	}
	versions := index.Entries[name]
	at := slices.IndexFunc(versions, func(v *repo.ChartVersion) bool { return sameVersion(v.Version, version) && len(v.URLs) > 0 })
	switch {
	case len(versions) == 0:
		return nil, fmt.Errorf("%s has no chart %s", repository, name)
	case at < 0:
		return nil, fmt.Errorf("%s has no version %s of %s; its latest is %s", repository, version, name, versions[0].Version)
	}
	address, err := repo.ResolveReferenceURL(repository, versions[at].URLs[0])
	if err != nil {
		return nil, err
	}
	if !registry.IsOCI(address) {
		return f.get(ctx, address)
	}
	if !strings.ContainsAny(address[strings.LastIndex(address, "/"):], ":@") {
		address += ":" + versions[at].Version
	}
	return f.pull(address, false)
}

func (f *fetcher) index(ctx context.Context, repository string) (*repo.IndexFile, error) {
	address, err := repo.ResolveReferenceURL(repository, "index.yaml")
	if err != nil {
		return nil, err
	}
	text, err := f.get(ctx, address)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(f.workDir, "index.yaml") // Helm reads an index only from a file.
	if err := os.WriteFile(path, text, 0o600); err != nil {
		return nil, err
	}
	defer os.Remove(path)
	index, err := repo.LoadIndexFile(path)
	if err != nil {
		// The parser's error may quote the answer, which need not be meant for the user.
		return nil, fmt.Errorf("%s is not the index of a chart repository", address)
	}
	return index, nil
}

func (f *fetcher) get(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	if f.password != "" {
		request.SetBasicAuth(f.username, f.password)
	}
	response, err := f.client().Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answers %d %s", address, response.StatusCode, http.StatusText(response.StatusCode))
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, maxDownload+1))
	if len(content) > maxDownload {
		err = errors.Join(err, fmt.Errorf("%s is larger than %d MiB", address, maxDownload>>20))
	}
	return content, err
}
