package watch

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/health"
	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kube"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// bundleFiles returns a bundle whose only object is a ConfigMap named after its lineage and revision.
func bundleFiles(lineage string, revision int) map[string]string {
	return map[string]string{
		protocol.GuestFile: fmt.Sprintf(`{"version": 1, "lineage": %q, "revision": %d, "stacks": [{"name": "m", "file": "m.json", "revision": %[2]d}]}`, lineage, revision),
		"m.json":           fmt.Sprintf(`{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "%s%d"}}`, lineage, revision),
	}
}

func secretOf(files map[string]string) *unstructured.Unstructured {
	data := map[string][]byte{}
	for name, content := range files {
		data[name] = []byte(content)
	}
	text, _ := json.Marshal(map[string]any{"apiVersion": "v1", "kind": "Secret", "data": data})
	secret := &unstructured.Unstructured{}
	_ = secret.UnmarshalJSON(text)
	return secret
}

func TestTheLaterOfTheMountedAndTheWatchedBundleCounts(t *testing.T) {
	b := &Bundles{Dir: ht.Dir(t, bundleFiles("a", 1))}
	mount := func(files map[string]string) {
		for name, content := range files {
			ht.Write(t, filepath.Join(b.Dir, name), content)
		}
	}
	deliver := func(files map[string]string) { ht.Must(t, b.receive(secretOf(files))) }
	refuse := func(files map[string]string) {
		if b.receive(secretOf(files)) == nil {
			t.Errorf("%v is accepted", files)
		}
	}
	for _, step := range []struct {
		what  string
		do    func(map[string]string)
		files map[string]string
		want  string
	}{
		{"the watch is ahead", deliver, bundleFiles("a", 3), "a3"},
		{"the volume gets a version in between", mount, bundleFiles("a", 2), "a3"},
		{"the Secret is emptied", refuse, nil, "a3"},
		{"the Secret is for a later helper", refuse, map[string]string{protocol.GuestFile: `{"version": 99, "lineage": "a", "revision": 4}`}, "a3"},
		{"the watch is stuck", mount, bundleFiles("a", 5), "a5"},
		{"the watch delivers a version in between", deliver, bundleFiles("a", 4), "a5"},
		{"the watch is ahead again", deliver, bundleFiles("a", 6), "a6"},
		{"the watch has another lineage", deliver, bundleFiles("b", 1), "a6"},
		{"the volume has that lineage", mount, bundleFiles("b", 1), "b1"},
		{"the watch is ahead in that lineage", deliver, bundleFiles("b", 2), "b2"},
	} {
		step.do(step.files)
		bundle, err := b.latest()
		ht.Must(t, err)
		stack, err := fs.ReadFile(bundle.Files, "m.json")
		ht.Must(t, err)
		if got := fmt.Sprint(bundle.Lineage, bundle.Revision); got != step.want {
			t.Fatalf("when %s, the bundle is %s; want %s", step.what, got, step.want)
		}
		ht.Contains(t, string(stack), `"`+step.want+`"`)
	}
}

func TestAChangeReachesTheGuestWhileTheVolumeStaysAsItWas(t *testing.T) {
	// The host refuses the first watch, as it does until the Role exists. A nil event ends a watch.
	events := make(chan map[string]any)
	var asked atomic.Bool
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !asked.Swap(true) || r.URL.RequestURI() != "/api/v1/namespaces/team/secrets?fieldSelector=metadata.name%3Dbundle&watch=true" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		for {
			_ = http.NewResponseController(w).Flush()
			select {
			case <-r.Context().Done():
				return
			case event := <-events:
				if event == nil || json.NewEncoder(w).Encode(event) != nil {
					return
				}
			}
		}
	}))
	defer host.Close()
	send := func(event map[string]any) {
		t.Helper()
		ht.Eventually(t, "the helper watches", func() bool {
			select {
			case events <- event:
				return true
			default:
				return false
			}
		})
	}

	guest, dir := ht.NewAPI(t), ht.Dir(t, bundleFiles("a", 1))
	server := &Server{
		Guest: guest.Guest, Judge: &health.Judge{}, Datastore: &health.Datastore{}, SharedDir: dir, Update: func(func(*protocol.Report)) {},
		Bundles: &Bundles{Dir: dir, Secret: "bundle", Connect: func() (dynamic.ResourceInterface, error) {
			return dynamic.NewForConfigOrDie(&rest.Config{Host: host.URL}).Resource(kube.Core("secrets")).Namespace("team"), nil
		}},
	}
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { server.Run(ctx) })
	defer running.Wait()
	defer cancel()
	replaces := func(name, pruned string) {
		t.Helper()
		const in = "/api/v1/namespaces/default/configmaps/"
		ht.Eventually(t, name+" is applied", func() bool { return guest.Get(in+name) != nil && guest.Get(in+pruned) == nil })
	}

	replaces("a1", "a0")
	send(map[string]any{"type": "ADDED", "object": secretOf(bundleFiles("a", 2))})
	replaces("a2", "a1")
	send(map[string]any{"type": "MODIFIED", "object": secretOf(bundleFiles("a", 3))})
	replaces("a3", "a2")
	send(nil)
	send(map[string]any{"type": "ADDED", "object": secretOf(bundleFiles("a", 4))})
	replaces("a4", "a3")
}
