package diff

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"

	"github.com/function-managed-cluster/function-managed-cluster/internal/reconcile"
)

// clusterWith returns a ManagedCluster whose spec has more fields.
func clusterWith(fields string) string {
	return `apiVersion: managedcluster.fn.crossplane.io/v1alpha1
kind: ManagedCluster
metadata: {name: demo, namespace: team-a}
spec: {distribution: k3s, version: 1.34.3, ` + fields + "}\n"
}

func inputWith(fields string) string {
	return "{apiVersion: managedcluster.fn.crossplane.io/v1beta1, kind: Input, " + fields + "}\n"
}

func secret(name, key, value string) string {
	return fmt.Sprintf("---\n{apiVersion: v1, kind: Secret, metadata: {name: %s}, stringData: {%s: %q}}\n", name, key, value)
}

type fileSet map[string]string

// run runs a command line in a new folder of files, where the one named "-" is standard input.
func run(t *testing.T, folder fileSet, args string) (stdout string, status int, err error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range folder {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var command Command
	if _, err := kong.Must(&command).Parse(strings.Fields(args)); err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	status, err = command.Execute(t.Context(), reconcile.New(), strings.NewReader(folder["-"]), &out)
	return out.String(), status, err
}

func TestAnswersForMachinePools(t *testing.T) {
	const input = `machines: {classes: {a: {apiVersion: infrastructure.cluster.x-k8s.io/v1, kind: CloudMachineTemplate, spec: {template: {spec: {}}}}}}`
	withPool := func(fields string) string {
		return clusterWith("endpoint: {type: LoadBalancer}, machinePools: [{name: general, class: a, " + fields + "}]")
	}
	for edited, want := range map[string]struct {
		impact Impact
		line   string
	}{
		withPool("replicas: 3"):                       {Harmless, "Scales      machine pool general from 2 machines to 3\n"},
		withPool("replicas: 2, nodeLabels: {a: b}"):   {Disruptive, "Restarts    machine pool general (replaces 2 machines), for spec.machinePools[0].nodeLabels"},
		clusterWith("endpoint: {type: LoadBalancer}"): {Disruptive, "Scales      machine pool general from 2 machines to 0\n"},
	} {
		out, status, err := run(t, fileSet{"old": withPool("replicas: 2"), "new": edited, "input": inputWith(input)}, "old new input")
		if err != nil || status != want.impact.ExitCode() || !strings.Contains(out, want.line) || strings.Contains(out, "Not ready") {
			t.Errorf("want %s with %q, got status %d and the error %v with:\n%s", want.impact, want.line, status, err, out)
		}
	}
}

func TestAnswers(t *testing.T) {
	const (
		pool      = "agents: [{name: a, replicas: 2, storage: {}}]"
		ephemeral = "datastore: {kine: {storage: {ephemeral: true}}}"
		external  = "datastore: {kine: {dataSourceSecretRef: {name: db, key: url}}}"
		backups   = "datastore: {backup: {claimName: snapshots}"
		manifests = "manifests: [{apiVersion: v1, kind: Namespace, metadata: {name: apps}}, " +
			"{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: hunter2}}]"
	)
	for name, tc := range map[string]struct {
		old, new string
		status   int
		want     string
	}{
		"a default is written out": {clusterWith(""), clusterWith("controlPlane: {replicas: 1}"), 0, `
nothing changes.
Edited      spec.controlPlane.replicas`},
		"more replicas": {clusterWith(""), clusterWith("controlPlane: {replicas: 3}"), 10, `
the edit is harmless.
Edited      spec.controlPlane.replicas
API         stays up
Scales      the control plane from 1 pod to 3
            etcd from 1 pod to 3
Creates     PersistentVolumeClaim data-demo-etcd-#-1 and 1 more
Changes     Service demo-etcd-client-#
Use --output json for the whole lists.`},
		"each restart has its own cause": {clusterWith(pool + ", controlPlane: {replicas: 3}"),
			clusterWith("agents: [{name: a, replicas: 2, storage: {}, image: example.com/k3s}], controlPlane: {replicas: 3, resources: {requests: {cpu: 1}}}"), 20, `
the edit is disruptive.
Edited      spec.agents[0].image, spec.controlPlane.resources.requests.cpu
API         stays up
Restarts    the control plane (3 pods), for spec.controlPlane.resources.requests.cpu
            agent pool a (2 pods), for spec.agents[0].image`},
		"an upgrade": {clusterWith(""), strings.Replace(clusterWith(""), "1.34.3", "1.34.4", 1), 20, `
Tried first ...
Restarts    the control plane (1 pod), for spec.version`},
		"hibernation": {clusterWith(""), clusterWith("hibernate: true"), 20, `
the edit is disruptive.
Edited      spec.hibernate
API         goes down until the cluster wakes
Scales      the control plane from 1 pod to 0
            etcd from 1 pod to 0`},
		"a scale-down deletes a claim": {clusterWith(pool), clusterWith("agents: [{name: a, replicas: 1, storage: {}}]"), 30, `
the edit DESTROYS DATA.
Edited      spec.agents[0].replicas
Data lost   PersistentVolumeClaim data-demo-agent-a-#-1
            PersistentVolumeClaim kubelet-demo-agent-a-#-1
API         stays up
Scales      agent pool a from 2 pods to 1
Deletes     PersistentVolumeClaim data-demo-agent-a-#-1 and 1 more
...`},
		"an ephemeral cluster restarts": {clusterWith(ephemeral), clusterWith(ephemeral + ", labels: {team: a}"), 30, `
Data lost   every object of the cluster, as the volume of the control plane is ephemeral
API         goes down while the control plane restarts, as it has no pod to spare
Restarts    the control plane (1 pod), for spec.labels.team
...`},
		"manifests are removed": {clusterWith(manifests), clusterWith(""), 20, `
the edit is disruptive.
Edited      spec.manifests
API         stays up
Prunes      in the guest: Secret default/login
Keeps       in the guest: Namespace apps`},
		"a manifest changes": {clusterWith(manifests), clusterWith(strings.Replace(manifests, "hunter2", "hunter22", 1)), 10, `
Changes     in the guest: Secret default/login`},
		"unknown manifests are removed": {clusterWith("manifestsFrom: [{secretName: apps}]"), clusterWith(""), 20, `
Prunes      in the guest: the objects of Secret apps
Assumed     Secret apps exists, is usable and does not change. Give it with -e to have it checked.`},
		"a Secret changes": {clusterWith(external) + secret("db", "url", "postgres://a:hunter2@db/a"), clusterWith(external) + secret("db", "url", "postgres://a:hunter22@db/a"), 20, `
Restarts    the control plane (1 pod), for Secret db
...`},
		"a Secret names another database": {clusterWith(external) + secret("db", "url", "postgres://a:hunter2@db/a"), clusterWith(external) + secret("db", "url", "postgres://a:hunter2@db/b"), 20, `
API         stays up
Not ready   ...`},
		"keys of the user's own": {clusterWith("pki: {secretName: keys}"), clusterWith("pki: {secretName: keys}, restartedAt: now"), 20, `
Restarts    the control plane (1 pod), for spec.restartedAt
            etcd (1 pod), for spec.restartedAt
Assumed     Secret keys ...`},
		"a restored cluster": {clusterWith("datastore: {restore: {claimName: snapshots, snapshot: latest}}"), clusterWith("restartedAt: now"), 20, `
Restarts    the control plane (1 pod), for spec.restartedAt
            etcd (1 pod), for spec.restartedAt`},
		"a snapshot": {clusterWith(backups + ", snapshotRequest: a}"), clusterWith(backups + ", snapshotRequest: b}"), 10, `
API         stays up
Runs        Job demo-snapshot-#-#`},
		"a claim grows": {clusterWith(""), clusterWith("datastore: {etcd: {storage: {size: 8Gi}}}"), 10, `
Changes     PersistentVolumeClaim data-demo-etcd-#-0 (grows from 4Gi to 8Gi)
Assumed     The claims' StorageClass allows expansion. ...`},
		"the address moves": {clusterWith(""), clusterWith("endpoint: {type: LoadBalancer}"), 20, `
            moves from https://demo-api.team-a.svc:6443 to the load balancer's address
...`},
		"protection": {clusterWith("deletionProtection: true"), clusterWith(""), 10, `
Changes     the deletion protection (now Off)`},
		"a fixed choice": {clusterWith(""), clusterWith("network: {podCIDR: 10.9.0.0/16}"), 40, `
the edit is refused.
Edited      spec.network.podCIDR
Refused     spec.network.podCIDR: ...`},
		"a password of the wrong type": {clusterWith(""), clusterWith("controlPlane: {podTemplate: {spec: {containers: [{name: main, env: [{name: PIN, value: 271828}]}]}}}"), 40, `
Refused     spec.controlPlane.podTemplate.spec.containers[0].env[0].value: Invalid value: must be a string; write it in quotes`},
		"a name cannot add a line": {clusterWith(""), clusterWith(`manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: "a\nAPI"}}]`), 10, `
Creates     in the guest: ConfigMap default/a API`},
	} {
		t.Run(name, func(t *testing.T) {
			out, status, err := run(t, fileSet{"old": tc.old, "new": tc.new, "input": inputWith("policy: {allowAgents: true}")}, "old new input")
			if err != nil {
				t.Fatal(err)
			}
			if status != tc.status || !endsWith(out, tc.want) || strings.Contains(out, "hunter") {
				t.Errorf("got status %d and\n%s\nwant %d and an end of%s", status, out, tc.status, tc.want)
			}
		})
	}
}

// endsWith matches the end of an answer with a pattern, in which # is a hash and ... is any text.
func endsWith(text, pattern string) bool {
	pattern = strings.NewReplacer("#", "[0-9a-f]{8}", `\.\.\.`, "(?s:.*)").Replace(regexp.QuoteMeta(strings.TrimPrefix(pattern, "\n")))
	return regexp.MustCompile(pattern + "\n$").MatchString(text)
}

func TestTheGateChoosesItsThreshold(t *testing.T) {
	folder := fileSet{"old": clusterWith(""), "new": clusterWith("restartedAt: now")}
	for threshold, want := range map[string]int{"harmless": 20, "disruptive": 20, "destructive": 0, "refused": 0} {
		out, status, err := run(t, folder, "old new --output json --fail-on "+threshold)
		var answer Answer
		if err != nil || json.Unmarshal([]byte(out), &answer) != nil || answer.Impact != Disruptive || status != want || strings.Contains(out, "null") {
			t.Errorf("--fail-on %s: got status %d, error %v and %s; want %d", threshold, status, err, out, want)
		}
	}
}

func TestWhichInputApplies(t *testing.T) {
	agents, labelled := clusterWith("agents: [{name: a}]"), inputWith("defaults: {labels: {fleet: north}}")
	folder := fileSet{
		"plain": clusterWith(""), "agents": agents, "strict": inputWith(""), "labelled": labelled,
		"both": clusterWith("") + "---\n" + labelled, "-": clusterWith("") + "---\n" + inputWith(""),
	}
	for args, want := range map[string]string{
		"plain agents":        "as no Composition was given",
		"plain agents strict": "policy.allowAgents",
		"plain plain strict --new-composition labelled": "etcd (1 pod), for input.defaults.labels.fleet",
		"- both":            "etcd (1 pod), for input.defaults.labels.fleet",
		"plain both":        "nothing changes",
		"plain both strict": "nothing changes",
	} {
		if out, _, err := run(t, folder, args); err != nil || !strings.Contains(out, want) {
			t.Errorf("diff %s: got error %v and\n%s\nwant %q", args, err, out, want)
		}
	}
}

func TestTheClusterIsFoundByNameAndNamespace(t *testing.T) {
	other, anywhere := strings.Replace(clusterWith(""), "demo", "other", 1), strings.Replace(clusterWith(""), ", namespace: team-a", "", 1)
	folder := fileSet{"-": other + "---\n" + clusterWith(""), "named": clusterWith(""), "anywhere": anywhere}
	for _, args := range []string{"- named", "named anywhere", "anywhere named"} {
		if out, _, err := run(t, folder, args); err != nil || !strings.HasPrefix(out, "team-a/demo: nothing changes") {
			t.Errorf("diff %s: got error %v and\n%s", args, err, out)
		}
	}
}

func TestMistakesAreFailuresAndNotAnswers(t *testing.T) {
	folder := fileSet{
		"good": clusterWith(""), "bad": clusterWith("hibernat: true"), "input": inputWith(""), "empty": "",
		"renamed": strings.Replace(clusterWith(""), "demo", "other", 1), "moved": strings.Replace(clusterWith(""), "team-a", "team-b", 1),
	}
	for args, want := range map[string]string{
		"bad good":                          "OLD is refused itself",
		"good renamed":                      "makes another cluster",
		"good moved":                        "makes another cluster",
		"empty good":                        "empty: is empty",
		"good nowhere":                      "nowhere: no such file",
		"good input":                        "expected a ManagedCluster",
		"good good --new-composition input": "needs the present one",
	} {
		if out, _, err := run(t, folder, args); err == nil || !strings.Contains(err.Error(), want) || out != "" {
			t.Errorf("diff %s: got error %v and output %q, want only an error with %q", args, err, out, want)
		}
	}
}

func TestALargeEditFitsAScreen(t *testing.T) {
	var pools, manifests, labels []string
	for i := range 8 {
		pools = append(pools, fmt.Sprintf("{name: p%d, storage: {}}", i))
	}
	for i := range 100 {
		manifests = append(manifests, fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: m%d}}", i))
		labels = append(labels, fmt.Sprintf("l%d: a", i))
	}
	list := func(items []string) string { return strings.Join(items, ", ") }
	folder := fileSet{
		"old": clusterWith("agents: [" + list(pools) + "], manifests: [" + list(manifests) + "]"),
		"new": clusterWith("agents: [" + list(pools) + "], labels: {" + list(labels[:20]) + "}"),
	}
	text, _, err := run(t, folder, "old new")
	if lines := strings.Split(text, "\n"); err != nil || len(lines) > 24 || slices.ContainsFunc(lines, func(line string) bool { return len(line) > 120 }) {
		t.Errorf("got error %v and\n%s", err, text)
	}
	out, _, err := run(t, folder, "old new --output json")
	var answer Answer
	if err != nil || json.Unmarshal([]byte(out), &answer) != nil {
		t.Fatalf("got error %v and %s", err, out)
	}
	if diff := cmp.Diff([]any{10, 100, List[string]{"spec.labels", "spec.manifests"}}, []any{len(answer.Restarts), len(answer.Guest.Deleted), answer.Edited}); diff != "" {
		t.Errorf("the restarts, the pruned objects and the edits: -want +got:\n%s", diff)
	}
}

func TestTheStatusSuppliesWhatTheUnknownInputDid(t *testing.T) {
	const bare = "{apiVersion: managedcluster.fn.crossplane.io/v1alpha1, kind: ManagedCluster, metadata: {name: demo}, "
	folder := fileSet{
		"-":    bare + `spec: {}, status: {recorded: {distribution: kubernetes, wantedVersion: v1.34.3, version: v1.34.3, datastore: Etcd, etcdMembers: "3", caFingerprint: abc}}}`,
		"next": bare + "spec: {restartedAt: now}}", "skip": bare + "spec: {version: v1.36.1}}",
	}
	for args, want := range map[string]string{"- next": "etcd (3 pods), for spec.restartedAt", "- skip": "runs v1.34.3 and cannot skip a minor version"} {
		if out, _, err := run(t, folder, args); err != nil || !strings.Contains(out, want) {
			t.Errorf("diff %s: got error %v and\n%s\nwant %q", args, err, out, want)
		}
	}
}
