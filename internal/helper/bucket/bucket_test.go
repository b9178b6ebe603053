package bucket

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

// A cloud accepts uploads in the protocols of S3, GCS and Azure, and counts the requests that
// complete an object. The integration tests have a real S3 server.
type cloud struct {
	*httptest.Server
	refuses bool

	mu        sync.Mutex
	received  int64
	completed int
	requests  string
}

func (c *cloud) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	size, err := io.Copy(io.Discard, r.Body)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.received += size
	c.requests += fmt.Sprintln(r.URL.Path, r.URL.Query().Get("name"), r.Header.Get("Authorization"))
	query := r.URL.Query()
	switch {
	case err != nil:
	case c.refuses:
		w.Header().Set("x-ms-error-code", "AccessDenied")
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprint(w, "<Error><Code>AccessDenied</Code><Message>No.</Message></Error>")
	case query.Has("uploads"):
		fmt.Fprint(w, "<InitiateMultipartUploadResult><UploadId>1</UploadId></InitiateMultipartUploadResult>")
	case query.Has("partNumber"), r.Method == http.MethodDelete:
	case query.Get("comp") == "block":
		w.WriteHeader(http.StatusCreated)
	case query.Get("uploadType") == "resumable":
		w.Header().Set("Location", c.URL+"/session")
	case strings.HasSuffix(r.Header.Get("Content-Range"), "/*"):
		w.Header().Set("X-Http-Status-Code-Override", "308")
	case query.Has("uploadId"):
		c.completed++
		fmt.Fprint(w, "<CompleteMultipartUploadResult/>")
	case r.Header.Get("x-ms-version") != "":
		c.completed++
		w.WriteHeader(http.StatusCreated)
	default:
		c.completed++
		fmt.Fprint(w, "{}")
	}
}

// secret has the newlines and byte order marks that a shell and Notepad leave.
var secret = map[string]string{
	"AWS_ACCESS_KEY_ID": "\ufeffthe-id\r\n", "AWS_SECRET_ACCESS_KEY": "the-key\n", "AZURE_STORAGE_KEY": "a2V5\n", "key.json": "\ufeff{}\r\n",
}

// isolate keeps the libraries from this machine's settings and from any metadata
// service, and puts back what a Secret exports.
func isolate(t *testing.T, host string) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") || strings.HasPrefix(name, "AZURE_") {
			t.Setenv(name, "")
		}
	}
	for name, value := range map[string]string{
		"HOME": t.TempDir(), "AWS_EC2_METADATA_DISABLED": "true", "GCE_METADATA_HOST": host, "STORAGE_EMULATOR_HOST": host,
		"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": "", "AWS_SESSION_TOKEN": "",
		"AZURE_STORAGE_KEY": "", "AZURE_STORAGE_ACCOUNT": "", "GOOGLE_APPLICATION_CREDENTIALS": "",
	} {
		t.Setenv(name, value)
	}
}

func forEachCloud(t *testing.T, test func(t *testing.T, server *cloud, b *Bucket, scheme string)) {
	for scheme, parameters := range map[string]string{
		"s3":     "?s3ForcePathStyle=true&endpoint=http://HOST",
		"gs":     "",
		"azblob": "?storage_account=acme&protocol=http&localemu=true&domain=HOST",
	} {
		t.Run(scheme, func(t *testing.T) {
			server := &cloud{}
			server.Server = httptest.NewServer(server)
			defer server.Close()
			host := server.Listener.Addr().String()
			isolate(t, host)
			b, err := Open(t.Context(), scheme+"://backups/team/a/"+strings.Replace(parameters, "HOST", host, 1), ht.Dir(t, secret), t.TempDir())
			ht.Must(t, err)
			test(t, server, b, scheme)
		})
	}
}

func TestOnlyAWholeUploadIsCompleted(t *testing.T) {
	forEachCloud(t, func(t *testing.T, server *cloud, b *Bucket, _ string) {
		for _, size := range []int{100, 3*partSize + 100} {
			for _, failure := range []error{errors.New("cut off"), nil} {
				server.mu.Lock()
				server.received, server.completed = 0, 0
				server.mu.Unlock()
				err := b.Write(t.Context(), "f1/snapshot", func(w io.Writer) error {
					_, err := w.Write(make([]byte, size))
					return errors.Join(err, failure)
				})
				ht.Equal(t, fmt.Sprint(err), fmt.Sprint(failure))

				server.mu.Lock()
				if failure != nil && server.completed != 0 {
					t.Errorf("an upload that was cut off after %d bytes was completed", size)
				} else if failure == nil && (server.completed != 1 || server.received < int64(size)) {
					t.Errorf("of %d bytes, %d arrived in %d objects", size, server.received, server.completed)
				}
				server.mu.Unlock()
			}
		}
	})
}

func writeWord(w io.Writer) error {
	_, err := io.Copy(w, bytes.NewBufferString("word"))
	return err
}

func TestAnUploadGoesUnderThePrefixWithTheSecretsCredentials(t *testing.T) {
	forEachCloud(t, func(t *testing.T, server *cloud, b *Bucket, scheme string) {
		ht.Must(t, b.Write(t.Context(), "f1/snapshot", writeWord))
		ht.Contains(t, server.requests, map[string]string{
			"s3":     "/backups/team/a/f1/snapshot  AWS4-HMAC-SHA256 Credential=the-id/",
			"gs":     "/b/backups/o team/a/f1/snapshot",
			"azblob": "/acme/backups/team/a/f1/snapshot  SharedKey acme:",
		}[scheme])
		if scheme == "gs" { // its library sends an emulator no credentials
			ht.Equal(t, ht.Read(t, os.Getenv("GOOGLE_APPLICATION_CREDENTIALS")), "{}")
		}
	})
}

func TestARefusalIsPassedOnInFewWords(t *testing.T) {
	forEachCloud(t, func(t *testing.T, server *cloud, b *Bucket, _ string) {
		server.refuses = true
		_, listErr := b.List(t.Context(), "")
		for _, err := range []error{listErr, b.Write(t.Context(), "f1/snapshot", writeWord)} {
			words := fmt.Sprint(err)
			if !strings.Contains(words, "AccessDenied") || len(words) > 250 || strings.Contains(words, "\n") {
				t.Errorf("got %q", words)
			}
		}
	})
}

func TestASecretThatLacksItsCredentialsIsRefused(t *testing.T) {
	isolate(t, "127.0.0.1:1")
	for _, c := range []struct{ scheme, key, value, want string }{
		{"s3", "AWS_ACCESS_KEY_ID", "id", "has no AWS_SECRET_ACCESS_KEY"},
		{"azblob", "AZURE_STORAGE_KEY", "\n", "has no AZURE_STORAGE_KEY"},
		{"gs", "credentials.json", "{}", "has no key.json"},
		{"gs", "key.json", "e30=", "is not JSON"},
		{"gs", "key.json", `{"type": "external_account"}`, "must be the file of a service account's key"},
	} {
		err := exportCredentials(&url.URL{Scheme: c.scheme}, ht.Dir(t, map[string]string{c.key: c.value}), t.TempDir())
		ht.Contains(t, fmt.Sprint(err), c.want)
	}
}
