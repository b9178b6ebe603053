package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func TestNameAMistakeThatKeepsAPodFromRunning(t *testing.T) {
	t.Parallel()
	for _, mistake := range []struct {
		reason, spec string
		words        []string
		before       func(*namespace)
	}{
		{reason: "ImagePullFailed", spec: `datastore: {etcd: {image: "registry.invalid/etcd:missing"}}`, words: []string{"registry.invalid/etcd:missing"}},
		{reason: "Unschedulable", spec: `datastore: {etcd: {podTemplate: {spec: {nodeSelector: {disk: gold}}}}}`, words: []string{"selector"}},
		{reason: "StorageClassMissing", spec: `datastore: {etcd: {storage: {className: gold}}}`, words: []string{"gold"}},
		{reason: "ContainerFailing", spec: `datastore: {etcd: {` + etcdEnv("ETCD_HEARTBEAT_INTERVAL", "often") + `}}`, words: []string{"main"}},
		{reason: "QuotaExceeded", spec: onEtcd, words: []string{"no-pods"}, before: func(ns *namespace) {
			quota := &corev1.ResourceQuota{ObjectMeta: named(ns.name, "no-pods")}
			quota.Spec.Hard = corev1.ResourceList{corev1.ResourcePods: resource.MustParse("0")}
			must(ns.t, host.Create(ctx, quota))
		}},
		{reason: "PodSecurityRefused", spec: `{datastore: {kine: {}}, controlPlane: {podTemplate: {spec: {securityContext: {runAsNonRoot: false}}}}}`, words: []string{`Pod Security "restricted"`, "runAsNonRoot"}, before: func(ns *namespace) {
			patch := fmt.Appendf(nil, `{"metadata": {"labels": {%q: "restricted"}}}`, podSecurityLabel)
			must(ns.t, host.Patch(ctx, object("v1", "Namespace", "", ns.name), client.RawPatch(types.MergePatchType, patch)))
		}},
	} {
		t.Run(mistake.reason, func(t *testing.T) {
			ns := newNamespaceWithoutServers(t)
			if mistake.before != nil {
				mistake.before(ns)
			}
			began := time.Now()
			ns.apply("demo", mistake.spec).expectCause(began, mistake.reason, mistake.words...)
		})
	}
}

// The private host has no cgroups, so it never kills a container for its memory. There the test
// keeps the pod unscheduled, and writes the status that a kubelet would.
func TestNameAnOutOfMemoryKill(t *testing.T) {
	t.Parallel()
	ns, began := newNamespaceWithoutServers(t), time.Now()
	if !onPrivateHost() {
		ns.apply("demo", `datastore: {etcd: {resources: {requests: {memory: 8Mi}, limits: {memory: 8Mi}}}}`).expectCause(began, "OutOfMemory", "memory")
		return
	}

	c := ns.apply("demo", `datastore: {etcd: {storage: {ephemeral: true}, podTemplate: {spec: {schedulerName: nobody}}}}`)
	eventually(t, "etcd's pod is said to have been killed", func() error {
		pods := c.pods("etcd")
		if len(pods) == 0 {
			return errors.New("there is none")
		}
		began = time.Now()
		pods[0].Status.Phase = corev1.PodRunning
		pods[0].Status.ContainerStatuses = []corev1.ContainerStatus{{
			Name: "main", Image: mainOf(pods[0].Spec).Image, RestartCount: 1,
			State:                corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}},
			LastTerminationState: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: "OOMKilled", ExitCode: 137}},
		}}
		return host.Status().Update(ctx, &pods[0])
	})
	c.expectCause(began, "OutOfMemory", "memory")
}

func TestNameAFlagThatIsRejected(t *testing.T) {
	t.Parallel()
	ns, began := newNamespace(t), time.Now()
	c := ns.apply("demo", `{datastore: {kine: {}}, controlPlane: {`+ns.withExtraArg("apiServer", "event-ttl: blue")+`}}`)
	c.expectCause(began, "ServerFailing", "the API server", `invalid argument "blue" for "--event-ttl"`)

	// The API server may serve between these two edits, and a trial would then stop the second.
	c.skipTrials()
	began = time.Now()
	c.edit(`controlPlane: {` + ns.withExtraArg("apiServer", "event-ttl: null") + `}`)
	c.edit(`controlPlane: {` + ns.withExtraArg("controllerManager", "node-monitor-period: mint") + `}`)
	c.expectCause(began, "ComponentDown", "the controller manager", `invalid argument "mint" for "--node-monitor-period"`)

	c.edit(`controlPlane: {config: null}`)
	c.waitUp()
}

func TestNameAnEtcdThatNeverAnswers(t *testing.T) {
	t.Parallel()
	ns, began := newNamespace(t), time.Now()
	service := &corev1.Service{ObjectMeta: named(ns.name, "nobody"), Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 2379}}}}
	must(t, host.Create(ctx, service))
	endpoint := "http://nobody." + ns.name + ".svc:2379"
	ns.apply("demo", `datastore: {etcd: {external: {endpoints: ["`+endpoint+`"]}}}`).expectCause(began, "DatastoreUnreachable", endpoint, "does not answer")
}

// nameWhatIsWrongWithADataSource applies a cluster to the namespace's database, and returns it once it is up.
func nameWhatIsWrongWithADataSource(t *testing.T, ns *namespace) *cluster {
	secret := &corev1.Secret{ObjectMeta: named(ns.name, "database")}
	must(t, host.refresh(secret))
	good := string(secret.Data["url"])
	set := func(source string) time.Time {
		secret.StringData = map[string]string{"url": source}
		must(t, host.Update(ctx, secret))
		return time.Now()
	}

	var c *cluster
	for _, mistake := range []struct {
		reason, words string
		make          func(*url.URL)
	}{
		{"DatastoreRefused", "refuses the user or the password", func(u *url.URL) { u.User = url.UserPassword(u.User.Username(), passwordMark+"wrong") }},
		{"DatastoreUnreachable", "host name in the data source is unknown", func(u *url.URL) { u.Host = "database.invalid" }},
		{"DatastoreRefused", "does not exist", func(u *url.URL) { u.Path = "/missing" }},
		{"DatastoreRefused", "TLS with the database server fails", func(u *url.URL) { u.RawQuery = "sslmode=verify-full" }},
	} {
		source, err := url.Parse(good)
		must(t, err)
		mistake.make(source)
		began := set(source.String())
		if c == nil {
			c = ns.apply("demo", onDatabase)
		}
		c.expectCause(began, mistake.reason, mistake.words)
		ns.expectNowhere(passwordMark)
	}

	set(good)
	c.waitUp()
	return c
}

// expectNowhere fails the test if a secret value shows anywhere that someone who cannot read Secrets may look.
func (ns *namespace) expectNowhere(secret string) {
	ns.t.Helper()
	for _, kind := range [][2]string{{"v1", "ConfigMap"}, {"v1", "Pod"}, {"v1", "Event"}, {clusterAPIVersion, "ManagedCluster"}} {
		objects, err := ns.list(kind[0], kind[1])
		must(ns.t, err)
		for _, o := range objects {
			content, err := json.Marshal(o.Object)
			must(ns.t, err)
			if strings.Contains(string(content), secret) {
				ns.t.Errorf("%s %s holds a secret", o.GetKind(), o.GetName())
			}
		}
	}
}
