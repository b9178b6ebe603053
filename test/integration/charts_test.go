package integration

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf16"

	"helm.sh/helm/v4/pkg/release/common"
	releasev1 "helm.sh/helm/v4/pkg/release/v1"
	"helm.sh/helm/v4/pkg/storage"
	"helm.sh/helm/v4/pkg/storage/driver"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
	"github.com/function-managed-cluster/function-managed-cluster/test/testchart"
)

func lifeOfARelease(g *chartGuest) {
	pods := workloadNamed("Deployment", "never-runs", "", "")
	first := g.release("web", "1.0.0", configMapNamed("old"), pods)
	g.succeeds(first)
	g.succeeds(first)
	g.wantListed("web demo-1.0.0 deployed 1")

	second := g.release("web", "1.1.0", pods)
	g.succeeds(second)
	g.wantListed("web demo-1.1.0 deployed 2")
	g.wantObjects(false, configMapNamed("old"))

	// The helm command can work on the release, and the next Job puts it back.
	g.Helm(g.t, "rollback", "web", "1", "--namespace", g.namespace)
	g.succeeds(second)
	g.wantListed("web demo-1.1.0 deployed 4")

	g.problem(g.run(g.with(g.release("broken", "1.0.0"), "fail: this"), second, g.release("later", "1.0.0")), "the chart refuses this")
	g.wantListed("later demo-1.0.0 deployed 1", "web demo-1.1.0 deployed 4")

	g.succeeds(protocol.Release{ReleaseName: g.named("later"), Skip: true})
	g.wantListed("later demo-1.0.0 deployed 1")
	g.wantObjects(false, configMapNamed("web"), pods)
	g.wantObjects(true, namespaceNamed(g.namespace))
}

func valuesOfARelease(g *chartGuest) {
	from := func(text string) protocol.Release {
		release := g.release("web", "1.0.0")
		release.Values = []protocol.Values{{From: g.file("values.yaml", []byte(text))}}
		return release
	}
	const windows = "\uFEFFsettings:\r\n  id: 9007199254740993\r\n  size: 1000000\r\n  port: 80\r\n  both: secret\r\n---\r\nsettings: {ratio: 0.5}"
	release := g.with(from(windows), "settings: {both: inline, account: 123456789012, greeting: null}")
	g.succeeds(release)
	g.succeeds(release)
	g.wantListed("web demo-1.0.0 deployed 1")
	g.wantSettings("web", map[string]string{"id": "9007199254740993", "size": "1000000", "port": "80", "ratio": "0.5", "both": "inline", "account": "123456789012", "greeting": ""})

	var wide []byte
	for _, unit := range utf16.Encode([]rune("\uFEFFsettings:\r\n  port: 81\r\n")) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	g.succeeds(from(string(wide)))
	g.wantSettings("web", map[string]string{"port": "81", "id": "", "greeting": "hello"})

	g.succeeds(from("# no values"))
	g.wantSettings("web", map[string]string{"port": ""})

	for text, want := range map[string]string{"a: b\npassword: \"hunter22": "is not valid YAML near line", "hunter22": "must be a YAML map", "fail: hunter22": "the chart refuses [hidden]"} {
		if problem := g.problem(g.run(from(text)), want); strings.Contains(problem.Message, "hunter22") {
			g.t.Errorf("the report quotes a Secret: %s", problem.Message)
		}
	}

	stale := from("settings: {port: 82}")
	stale.Values[0].From.SHA256 = "of other content"
	g.problem(g.run(stale), "has changed since the Job was created")
}

func chartsReadNoFiles(g *chartGuest) {
	withFile := func(name, content string) protocol.Release {
		return protocol.Release{ReleaseName: g.named("web"), Packed: g.file("chart.tgz", testchart.Pack(g.t, "demo", "1.0.0", map[string]string{name: content}))}
	}
	g.problem(g.run(withFile("templates/env.yaml", `# {{ env "HOME" }}`)), `function "env" not defined`)
	g.problem(g.run(withFile("values.schema.json", `{"required": ["absent"]}`)), "absent")

	// Helm would read this file, find the values wanting, and quote it.
	own := g.file("private.json", []byte(`{"required": ["private-content"]}`))
	path := filepath.Join(g.secretsDir, own.Secret, own.Key)
	g.succeeds(withFile("values.schema.json", `{"$ref": "file://`+path+`"}`))
	g.succeeds(withFile("templates/file.yaml", `{{ if .Files.Get "`+path+`" }}{{ fail "the file was read" }}{{ end }}`))
}

func failedUpgrades(g *chartGuest) {
	service := `{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: %d}]}}`
	working := g.release("web", "1.0.0", fmt.Sprintf(service, 80), configMapNamed("old"))
	g.succeeds(working)
	before := g.get(configMapNamed("web")).GetResourceVersion()

	g.problem(g.run(g.release("web", "2.0.0", fmt.Sprintf(service, 99999))), "version 1.0.0 stays", "must be between 1 and 65535")
	g.wantListed("web demo-1.0.0 deployed 1")
	if after := g.get(configMapNamed("web")).GetResourceVersion(); after != before {
		g.t.Error("an upgrade with an invalid object has changed another object")
	}

	failing := g.release("web", "2.0.0", refusedHook("post-upgrade"), configMapNamed("new"))
	for try := range 3 {
		if g.problem(g.run(failing), "version 1.0.0 is back", "post-upgrade", "not a key").Final {
			g.t.Errorf("try %d is the last", try+1)
		}
		g.wantSettings("web", map[string]string{"version": "1.0.0"})
		g.wantObjects(true, configMapNamed("old"))
		g.wantObjects(false, configMapNamed("new"))
	}
	if !g.problem(g.run(failing), "after 3 tries", "not a key").Final {
		g.t.Error("the upgrade is tried for ever")
	}
	g.wantListed("web demo-1.0.0 deployed 7")
	g.retry = "again"
	g.problem(g.run(failing), "version 1.0.0 is back")
	g.succeeds(working)
	g.wantListed("web demo-1.0.0 deployed 9")
}

// setStatus changes Helm's record of a revision to what a killed run would have left.
func (g *chartGuest) setStatus(name string, number int, status common.Status) {
	records := storage.Init(driver.NewSecrets(kubernetes.NewForConfigOrDie(g.Config()).CoreV1().Secrets(g.namespace)))
	record, err := records.Get(name, number)
	rig.Must(g.t, err)
	revision := record.(*releasev1.Release)
	revision.Info.Status = status
	rig.Must(g.t, records.Update(revision))
}

func interruptedRuns(g *chartGuest) {
	data := []string{claimNamed("data"), statefulSetNamed("db")}
	first, second := g.release("db", "1.0.0", data...), g.release("db", "2.0.0", append(data, configMapNamed("new"))...)
	g.succeeds(first)
	uids := func() string { return fmt.Sprint(g.get(data[0]).GetUID(), g.get(data[1]).GetUID()) }
	before := uids()

	g.setStatus("db", 1, common.StatusPendingInstall)
	g.succeeds(first)
	g.wantListed("db demo-1.0.0 deployed 2")

	g.succeeds(second)
	g.setStatus("db", 2, common.StatusDeployed)
	g.setStatus("db", 3, common.StatusPendingUpgrade)
	g.succeeds(first) // The edit was taken back meanwhile.
	g.wantListed("db demo-1.0.0 deployed 4")
	g.wantObjects(false, configMapNamed("new"))

	g.setStatus("db", 4, common.StatusPendingRollback)
	g.succeeds(second)
	g.wantListed("db demo-2.0.0 deployed 5")

	g.setStatus("db", 5, common.StatusUninstalling)
	rig.Must(g.t, g.Delete(g.t.Context(), g.get(configMapNamed("new"))))
	g.succeeds(second)
	g.wantListed("db demo-2.0.0 deployed 6")
	g.wantObjects(true, configMapNamed("new"))

	// An upgrade that cannot be made again goes back to what worked.
	g.setStatus("db", 2, common.StatusDeployed)
	g.setStatus("db", 6, common.StatusPendingUpgrade)
	g.problem(g.run(g.with(second, "fail: this")), "version 1.0.0 is back")
	if uids() != before {
		g.t.Error("the claim or the StatefulSet was replaced")
	}

	g.succeeds(first, g.release("web", "1.0.0"))
	g.setStatus("web", 1, common.StatusUninstalling)
	g.succeeds(first)
	g.wantListed("db demo-1.0.0 deployed 7")
}

// awaitHook returns a hook's Job once Helm has created it.
func (g *chartGuest) awaitHook(name string) (*batchv1.Job, error) {
	job := &batchv1.Job{}
	return job, wait.PollUntilContextTimeout(g.t.Context(), 50*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		err := g.Get(ctx, client.ObjectKey{Namespace: g.namespace, Name: name}, job)
		return err == nil, client.IgnoreNotFound(err)
	})
}

// completeHook does what a node and the Job controller would.
func (g *chartGuest) completeHook(name string) error {
	job, err := g.awaitHook(name)
	if err != nil {
		return err
	}
	now := metav1.Now()
	job.Status = batchv1.JobStatus{StartTime: &now, CompletionTime: &now, Succeeded: 1, Conditions: []batchv1.JobCondition{
		{Type: batchv1.JobSuccessCriteriaMet, Status: corev1.ConditionTrue}, {Type: batchv1.JobComplete, Status: corev1.ConditionTrue},
	}}
	return g.Status().Update(g.t.Context(), job)
}

func hooksAndNodes(g *chartGuest) {
	before, plugin := g.release("before", "1.0.0", hookNamed("prepare", "pre-install")), g.release("plugin", "1.0.0", pluginNamed("plugin"))
	if needs := g.problem(g.run(before, plugin), "hook Job prepare", "a ready node").Needs; needs != protocol.NeedsReadyNode {
		g.t.Errorf("the release needs %q", needs)
	}
	g.wantListed("plugin demo-1.0.0 deployed 1")

	// A Node is there, and is not ready until a plugin that is later in the list runs on it.
	g.addNode("first", corev1.ConditionFalse)
	after, completed := g.release("after", "1.0.0", hookNamed("finish", "post-install")), make(chan error, 1)
	g.doing = func(doing string) {
		g.wantIn(doing, "Job finish")
		g.wantObjects(true, pluginNamed("later"))
		go func() { completed <- g.completeHook("finish") }()
	}
	later := g.release("later", "1.0.0", pluginNamed("later"))
	g.problem(g.run(before, after, plugin, later), "hook Job prepare")
	rig.Must(g.t, <-completed)

	g.addNode("second", corev1.ConditionTrue)
	g.doing, before.HookTimeout = nil, time.Second
	g.problem(g.run(before, after, plugin, later), "pre-install", "prepare")
	g.wantListed("after demo-1.0.0 deployed 1", "before demo-1.0.0 failed 1", "later demo-1.0.0 deployed 1", "plugin demo-1.0.0 deployed 1")
}

func oneRunAtATime(g *chartGuest) {
	g.addNode("first", corev1.ConditionTrue)
	slow := g.release("web", "1.0.0", hookNamed("slow", "post-install"))
	ctx, stop := context.WithCancel(g.t.Context())
	defer stop()
	stopped := make(chan error, 1)
	go func() {
		_, err := g.job(slow).Run(ctx)
		stopped <- err
	}()
	_, err := g.awaitHook("slow")
	rig.Must(g.t, err)

	var began atomic.Bool
	second := g.job(g.release("web", "2.0.0"))
	second.Progress = func(protocol.ChartsProgress) error { began.Store(true); return nil }
	impatient, cancel := context.WithTimeout(g.t.Context(), time.Second)
	defer cancel()
	if _, err := second.Run(impatient); !errors.Is(err, context.DeadlineExceeded) || began.Load() {
		g.t.Fatalf("a second run began beside the first: %v", err)
	}

	stop()
	if err := <-stopped; !errors.Is(err, context.Canceled) {
		g.t.Fatalf("a run that was stopped returns %v", err)
	}
	g.succeeds(second.Releases...)
	g.wantListed("web demo-2.0.0 deployed 2")
}

func folderOfCRDs(g *chartGuest) {
	const own, shared = "own.example.com", "shared.example.com"
	_, err := g.Put(g.t, "someone", rig.Parse(g.t, []byte(crdOf(shared, "theirs")))[0])
	rig.Must(g.t, err)
	version := func(number, description string, objects ...string) protocol.Release {
		release := g.release("operator", number, objects...)
		release.Packed = g.file("chart.tgz", testchart.Pack(g.t, "demo", number, map[string]string{"crds/all.yaml": crdOf(own, description) + "\n---\n" + crdOf(shared, description)}))
		return release
	}
	g.succeeds(version("1.0.0", "first", databaseOf(own, "main")))
	g.succeeds(version("2.0.0", "second", databaseOf(own, "main")))
	g.wantIn(tree.JSON(g.get(crdOf(own, "")).Object), `"description":"second"`)
	g.wantIn(tree.JSON(g.get(crdOf(shared, "")).Object), `"description":"theirs"`)

	g.succeeds(protocol.Release{ReleaseName: g.named("operator"), Uninstall: true})
	g.wantListed()
	g.wantObjects(false, databaseOf(own, "main"))
	g.wantObjects(true, crdOf(own, ""))

	// A release can be removed even after someone has deleted the kind of one of its objects.
	g.succeeds(g.release("user", "1.0.0", databaseOf(shared, "main")))
	rig.Must(g.t, g.Delete(g.t.Context(), g.get(crdOf(shared, ""))))
	rig.Must(g.t, wait.PollUntilContextTimeout(g.t.Context(), 50*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
		groups, err := kubernetes.NewForConfigOrDie(g.Config()).ServerGroups()
		return !strings.Contains(tree.JSON(groups), shared), err
	}))
	g.succeeds()
	g.wantListed()
	g.wantObjects(false, configMapNamed("user"))
}

func foreignReleases(g *chartGuest) {
	ours := g.release("web", "2.0.0")
	theirs := g.file("demo.tgz", testchart.Pack(g.t, "demo", "1.0.0", nil))
	g.Helm(g.t, "install", "web", filepath.Join(g.secretsDir, theirs.Secret, theirs.Key), "--namespace", g.namespace, "--create-namespace", "--server-side=false")

	g.succeeds()
	g.problem(g.run(ours), "someone else has installed", "takeOver")
	g.problem(g.run(protocol.Release{ReleaseName: g.named("web"), Uninstall: true}), "someone else has installed")
	g.wantListed("web demo-1.0.0 deployed 1")

	ours.TakeOver = true
	g.succeeds(ours)
	g.wantListed("web demo-2.0.0 deployed 2")
	g.wantSettings("web", map[string]string{"version": "2.0.0"})
	g.succeeds()
	g.wantListed()
}
