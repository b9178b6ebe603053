package integration

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// refusing opens the bucket through a proxy that answers some requests for objects with an error.
func refusing(t *testing.T, bucketURL, method string, status int, code string) snapshot.Store {
	t.Helper()
	_, endpoint, _ := strings.Cut(bucketURL, "endpoint=")
	server, err := url.Parse(endpoint)
	rig.Must(t, err)
	forward := httputil.NewSingleHostReverseProxy(server)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != method || !strings.Contains(r.URL.Path, ".tar.gz") {
			forward.ServeHTTP(w, r)
			return
		}
		w.WriteHeader(status)
		fmt.Fprintf(w, "<Error><Code>%s</Code><Message>No.</Message></Error>", code)
	}))
	t.Cleanup(proxy.Close)
	return rig.OpenBucket(t, strings.Replace(bucketURL, endpoint, proxy.URL, 1), rig.S3Secret)
}

func TestABucketThatIsSharedOrFaultyLosesNoSnapshot(t *testing.T) {
	bucketURL, s := rig.S3(t, "shared"), rig.NewSnapshots(t)
	store, hour := rig.OpenBucket(t, bucketURL, rig.S3Secret), 0
	s.FillVolume(t, 100)
	take := func(store snapshot.Store, owner string) (snapshot.Taken, error) {
		hour, s.Backup.Cluster = hour+1, owner
		return s.Source.Take(t.Context(), store, s.Backup, snapshotTime.Add(time.Duration(hour)*time.Hour))
	}
	count := func(t *testing.T) int {
		t.Helper()
		names, err := store.List(t.Context(), "f1")
		rig.Must(t, err)
		return len(names)
	}
	expectLatest := func(t *testing.T, owner string, want snapshot.Taken) {
		t.Helper()
		s.Restore.Cluster = owner
		result, err := s.RestoreFrom(t.Context(), store)
		rig.Must(t, err)
		ht.Equal(t, string(result["snapshot"]), want.Path)
	}
	const original, copied = "demo_team-a_host_20270101T000000Z", "demo_team-b_host_20270105T133000Z"
	first, err := take(store, original)
	rig.Must(t, err)
	var last snapshot.Taken

	t.Run("a copy of the same name prunes and restores only its own", func(t *testing.T) {
		for range 3 {
			last, err = take(store, copied)
			rig.Must(t, err)
		}
		ht.Equal(t, count(t), 3)
		expectLatest(t, "demo_team-a_host", first)
		expectLatest(t, "demo_team-b_host", last)
	})
	t.Run("an upload that is not returned neither counts nor prunes", func(t *testing.T) {
		_, err := take(refusing(t, bucketURL, http.MethodGet, http.StatusNotFound, "NoSuchKey"), copied)
		ht.Contains(t, fmt.Sprint(err), "read back")
		ht.Equal(t, count(t), 3)
		_, err = take(refusing(t, bucketURL, http.MethodGet, http.StatusForbidden, "AccessDenied"), copied)
		ht.Contains(t, fmt.Sprint(err), "read back", "AccessDenied")
		expectLatest(t, "demo_team-b_host", last)
	})
	t.Run("a bucket that forbids deletes gets its backup", func(t *testing.T) {
		before := count(t)
		taken, err := take(refusing(t, bucketURL, http.MethodDelete, http.StatusForbidden, "AccessDenied"), copied)
		rig.Must(t, err)
		ht.Contains(t, fmt.Sprint(taken.PruneErr), "AccessDenied")
		ht.Equal(t, count(t), before+1)
		expectLatest(t, "demo_team-b_host", taken)
	})
}
