package integration

import (
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/test/testchart"
)

// withCRD returns a release whose chart brings a kind with it.
func (g *chartGuest) withCRD(release protocol.Release, chart, version, group string) protocol.Release {
	release.Packed = g.file("chart.tgz", testchart.Pack(g.t, chart, version, map[string]string{"crds/crd.yaml": crdOf(group, "a")}))
	return release
}

func droppedReleases(g *chartGuest) {
	const group = "dropped.example.com"
	holders := []struct {
		name, object string

		// outlasts is set if the object stays even when the release is uninstalled on request.
		outlasts bool
	}{
		{"claim", claimNamed("data"), true},
		{"crd", crdOf("templated.example.com", "a"), true},
		{"custom", databaseOf(group, "main"), false},
		{"driver", `{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: disks.example.com}, spec: {}}`, false},
		{"namespace", namespaceNamed("dropped"), true},
		{"set", statefulSetNamed("db"), false},
		{"volume", volumeNamed("dropped"), true},
	}
	var all, uninstalled []protocol.Release
	for _, holder := range holders {
		all = append(all, g.withCRD(g.release(holder.name, "1.0.0", holder.object), "demo", "1.0.0", group))
		uninstalled = append(uninstalled, protocol.Release{ReleaseName: g.named(holder.name), Uninstall: true})
	}
	g.succeeds(append(all, g.release("cleaner", "1.0.0", hookNamed("wipe", "pre-delete")), g.release("scratch", "1.0.0", claimNamed("scratch")))...)
	g.annotate(claimNamed("scratch"), "true")

	warnings := g.succeeds()
	g.wantIn(warnings, "/cleaner is not among the charts", "its hook Job wipe may delete data", "uninstall: true")
	g.wantObjects(false, claimNamed("scratch"), configMapNamed("scratch"))
	for _, holder := range holders {
		g.wantIn(warnings, "/"+holder.name+" is not among the charts")
		g.wantObjects(true, holder.object, configMapNamed(holder.name))
	}

	g.wantIn(g.succeeds(uninstalled...), "PersistentVolumeClaim "+g.namespace+"/data", "Namespace dropped")
	g.wantListed("cleaner demo-1.0.0 deployed 1")
	for _, holder := range holders {
		g.wantObjects(holder.outlasts, holder.object)
		g.wantObjects(false, configMapNamed(holder.name))
	}
}

func dataThatLeaves(g *chartGuest) {
	const group = "leaves.example.com"
	data := []string{claimNamed("data"), volumeNamed("leaves"), namespaceNamed("leaves"), crdOf("also.example.com", "a"), statefulSetNamed("db"), databaseOf(group, "main")}
	precious := `{apiVersion: v1, kind: ConfigMap, metadata: {name: precious, namespace: leaves}}`
	g.succeeds(g.withCRD(g.release("db", "1.0.0", append(data, precious)...), "demo", "1.0.0", group))
	g.annotate(precious, "false")

	if !g.problem(g.run(g.withCRD(g.release("db", "1.0.0"), "other", "1.0.0", group)), "does not become one of other", "may hold data").Final {
		g.t.Error("another chart is tried again")
	}
	g.wantListed("db demo-1.0.0 deployed 1")

	empty := g.release("db", "2.0.0")
	for range 2 {
		g.wantIn(g.succeeds(empty), "have left release", "StatefulSet "+g.namespace+"/db", "Database "+g.namespace+"/main")
		g.wantObjects(true, append(data, precious)...)
	}

	g.annotate(data[0], "true")
	g.annotate(data[2], "true")
	g.succeeds(empty)
	g.wantObjects(false, data[0])
	g.wantObjects(true, data[2]) // It holds an object that is to stay.

	// The rollback of a failed upgrade deletes no claim that the upgrade has made.
	g.problem(g.run(g.release("db", "3.0.0", claimNamed("new"), refusedHook("post-upgrade"))), "version 2.0.0 is back")
	g.wantObjects(true, claimNamed("new"))
}

func failedFirstInstall(g *chartGuest) {
	hookClaim := strings.Replace(claimNamed("hook"), "name: hook", "name: hook, annotations: {helm.sh/hook: pre-install}", 1)
	g.problem(g.run(g.release("db", "1.0.0", claimNamed("data"), hookClaim, configMapNamed("stray"), refusedHook("post-install"))), "post-install")
	g.wantListed("db demo-1.0.0 failed 1")
	g.wantIn(g.succeeds(), "may hold data")

	installHook := `{apiVersion: v1, kind: ConfigMap, metadata: {name: installed, annotations: {helm.sh/hook: post-install}}}`
	if warnings := g.succeeds(g.release("db", "1.0.1", claimNamed("data"), hookClaim, installHook)); warnings != "" {
		g.t.Errorf("got the warnings %s", warnings)
	}
	g.wantListed("db demo-1.0.1 deployed 2")
	g.wantObjects(true, claimNamed("data"), hookClaim, installHook)
	g.wantObjects(false, configMapNamed("stray"))
}

// Helm deletes a hook's objects before it runs the hook again.
func hooksThatHoldData(g *chartGuest) {
	hook := strings.Replace(statefulSetNamed("db"), "name: db", `name: db, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}`, 1)
	g.succeeds(g.release("db", "1.0.0", hook))
	uid := g.get(hook).GetUID()
	g.succeeds(g.release("db", "2.0.0", hook))
	if g.get(hook).GetUID() != uid {
		g.t.Error("an upgrade has replaced the StatefulSet")
	}
	g.wantIn(g.succeeds(), "its hook StatefulSet db may hold data")
	g.wantListed("db demo-2.0.0 deployed 2")
}

func renamedPlugin(g *chartGuest) {
	// Like Cilium, this plugin has a Namespace, which outlasts its release.
	plugin, secrets := pluginNamed("plugin"), namespaceNamed("plugin-secrets")
	g.succeeds(g.release("cni", "1.0.0", plugin, secrets), g.release("web", "1.0.0"))
	uid := g.get(plugin).GetUID()

	renamed := g.release("cin", "1.0.0", plugin, secrets)
	report := g.run(renamed)
	g.problem(report, "exists and cannot be imported")
	g.wantIn(strings.Join(report.Warnings, "\n"), "/cni is not among the charts", "/web is not among the charts", "/cin, which may be meant to replace it")

	old := protocol.Release{ReleaseName: g.named("cni"), Uninstall: true}
	if report = g.run(old, g.with(renamed, "fail: this")); len(report.Problems) != 2 {
		g.t.Errorf("got %+v", report.Problems)
	}
	g.wantListed("cni demo-1.0.0 deployed 1", "web demo-1.0.0 deployed 1")
	if g.get(plugin).GetUID() != uid {
		g.t.Error("the plugin was replaced")
	}

	// One run removes the old plugin, installs the new one, and removes what has waited for that.
	if warnings := g.succeeds(old, renamed); warnings != "" {
		g.t.Errorf("got the warnings %s", warnings)
	}
	g.wantListed("cin demo-1.0.0 deployed 1")
	g.annotate(secrets, "true")
	g.wantIn(g.succeeds(), "is a network plugin")
	g.wantObjects(true, plugin, secrets)
}

func restoredCluster(g *chartGuest) {
	listed, unlisted, added := g.release("listed", "1.0.0"), g.release("unlisted", "1.0.0"), g.release("added", "1.0.0")
	g.succeeds(listed, unlisted)

	g.lineage = "restored"
	g.wantIn(g.succeeds(listed, added), "/unlisted is not among the charts", "from a snapshot")
	g.wantListed("added demo-1.0.0 deployed 1", "listed demo-1.0.0 deployed 1", "unlisted demo-1.0.0 deployed 1")
	g.succeeds()
	g.wantListed("unlisted demo-1.0.0 deployed 1")
}
