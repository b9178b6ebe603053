package report

import (
	"context"
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const at = "/api/v1/namespaces/team/configmaps/report"

func start(t *testing.T) (*ht.API, *Publisher, func() map[string]string) {
	api := ht.NewAPI(t)
	api.Put(t, at, `{kind: ConfigMap, data: {other: theirs}}`)
	publisher := New("report", "pod", "uid", func() (dynamic.ResourceInterface, error) {
		return api.Client.Resource(corev1.SchemeGroupVersion.WithResource("configmaps")).Namespace("team"), nil
	})
	return api, publisher, func() map[string]string {
		data, _, _ := unstructured.NestedStringMap(api.Get(at).Object, "data")
		return data
	}
}

func TestAReportWaitsForItsRoleAndLeavesWithItsPod(t *testing.T) {
	api, publisher, data := start(t)
	api.Refuse("PATCH "+at, apierrors.NewForbidden(corev1.Resource("configmaps"), "report", errors.New("no role yet")))
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() { publisher.Run(ctx); close(done) }()

	ht.Eventually(t, "it has been refused", func() bool { return len(api.Writes("")) > 0 })
	api.Refuse("PATCH "+at, nil)
	ht.Eventually(t, "it reports", func() bool { return data()["pod"] == `{"version":1,"podUID":"uid"}` })
	publisher.Update(func(r *protocol.Report) { r.Warnings = []string{"a"} })
	ht.Eventually(t, "it reports the change", func() bool { return data()["pod"] == `{"version":1,"podUID":"uid","warnings":["a"]}` })

	cancel()
	<-done
	ht.Equal(t, data(), map[string]string{"other": "theirs"})
}

func TestOnlyAChangeOrALostEntryIsWritten(t *testing.T) {
	api, publisher, data := start(t)
	for range 3 {
		publisher.Update(func(r *protocol.Report) { r.Warnings = []string{"a"} })
		ht.Must(t, publisher.publish(t.Context()))
		publisher.reread(t.Context())
	}
	ht.Equal(t, len(api.Writes("")), 1)

	api.Put(t, at, `{kind: ConfigMap}`)
	publisher.reread(t.Context())
	ht.Must(t, publisher.publish(t.Context()))
	ht.Contains(t, data()["pod"], "warnings")
}

func TestAStartingPodSavesWhatItSeesOfTheGuestForItsNextReport(t *testing.T) {
	api, publisher, data := start(t)
	report := func(change func(*protocol.Report)) {
		publisher.Update(change)
		ht.Must(t, publisher.publish(t.Context()))
	}
	starting := func(r *protocol.Report) { r.Problems = []protocol.Problem{{Reason: protocol.ReasonStarting}} }
	api.Put(t, at, `{kind: ConfigMap, data: {pod: '{"version":1,"podUID":"crashed"}'}}`)
	report(starting)
	ht.Contains(t, data()["pod"], protocol.ReasonStarting)
	report(func(r *protocol.Report) { r.Nodes = &protocol.Nodes{Total: 7} })
	report(func(r *protocol.Report) { r.Stacks = []protocol.StackReport{{Name: "system"}} })
	ht.Equal(t, len(api.Writes("")), 1)

	report(func(r *protocol.Report) { r.Problems = []protocol.Problem{{Reason: protocol.ReasonComponentDown}} })
	ht.Contains(t, data()["pod"], `"total":7`, "system")

	// What has been reported is not taken back when the API server starts again.
	report(starting)
	ht.Contains(t, data()["pod"], protocol.ReasonStarting, `"total":7`, "system")
}

func TestAPodWithoutAnEntrySaysThatItIsStartingOnlyIfThatLasts(t *testing.T) {
	api, publisher, data := start(t)
	publisher.Update(func(r *protocol.Report) { r.Problems = []protocol.Problem{{Reason: protocol.ReasonStarting}} })
	ht.Must(t, publisher.publish(t.Context()))
	ht.Equal(t, len(api.Writes("")), 0)

	publisher.lingers = true
	ht.Must(t, publisher.publish(t.Context()))
	ht.Contains(t, data()["pod"], protocol.ReasonStarting)
}
