package trial

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cmdline"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/distro"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A scratch is the cluster as a trial runs it, with an empty datastore inside the pod.
type scratch struct {
	cluster *cluster.Cluster
	store   cluster.Connection
	server  distro.Server
}

const (
	containerEtcd = "scratch-etcd"
	etcdURL       = "http://127.0.0.1:2379"
)

// newScratch uses SQLite, unless that takes an image which the cluster does not pull while it does pull etcd's.
func newScratch(in component.Input) scratch {
	c := *in.Cluster
	c.ControlPlane.Args = withoutFlags(c.ControlPlane.Args, func(flag cmdline.Flag) bool {
		return flag.Name == overridesFlag || flag.PassesFlags() && isOverride(flag.Value)
	})
	c.ControlPlane.Config = withoutOverrides(c.ControlPlane.Config)
	c.Datastore = cluster.Datastore{StatefulSetRole: cluster.ComponentControlPlane, Volume: cluster.Volume{Ephemeral: true}, ThroughKine: true}

	s := scratch{cluster: &c}
	describe := func() { s.server = in.Distribution().Server(&c, in.NewValidator(), c.Endpoint.Advertised, s.store) }
	if describe(); s.server.SQLiteIn != "" && in.Cluster.Datastore.HasOwnPods() {
		c.Datastore, s.store = cluster.Datastore{StatefulSetRole: cluster.ComponentEtcd}, cluster.Connection{Endpoints: []string{etcdURL}, Prefix: "/registry"}
		describe()
	}
	return s
}

// addEtcd adds the scratch datastore, if that is an etcd.
func (s scratch) addEtcd(in component.Input, pod *corev1.PodSpec, server *protocol.Server) {
	if len(s.store.Endpoints) == 0 {
		return
	}
	etcd := besideMain(pod, containerEtcd, []string{"etcd"}, []string{
		"--data-dir=/tmp/etcd", "--unsafe-no-fsync", "--listen-client-urls=" + etcdURL, "--advertise-client-urls=" + etcdURL,
		"--listen-peer-urls=http://127.0.0.1:2380", "--heartbeat-interval=20", "--election-timeout=100",
	})
	// The members' image is known to work, while the spec may name a new one.
	etcd.Image = in.Cluster.Mirror(in.Cluster.Datastore.Snapshots.RestoreImage)
	members := in.Host.StatefulSet(cluster.ComponentEtcd)
	if running := podspec.MainContainer(&members.Template.Spec); running != nil && members.Settled() {
		etcd.Image = running.Image
	}
	addPullSecretsOf(pod, in.Cluster.Datastore.Overrides)
	pod.Containers = append(pod.Containers, etcd)
	server.Siblings = append(server.Siblings, protocol.Sibling{Name: "the trial's etcd", Container: containerEtcd})
}

// overridesFlag sends some of an API server's resources to another etcd. It is the one flag that
// names a datastore and that a spec may set.
const overridesFlag = "etcd-servers-overrides"

func isOverride(flag string) bool {
	return strings.TrimRight(cmdline.ParseFlag(flag).Name, "+-") == overridesFlag
}

// withoutOverrides returns a distribution's config without overridesFlag, be that a key, a value or
// an item of a list.
func withoutOverrides(config tree.Map) tree.Map {
	config, _ = tree.Copy(config).(tree.Map)
	tree.Walk(config, func(fields tree.Map) {
		for key, value := range fields {
			if text, _ := value.(string); isOverride(key) || isOverride(text) {
				delete(fields, key)
			} else if list, isList := value.([]any); isList {
				fields[key] = withoutOverrideItems(list)
			}
		}
	})
	return config
}

func withoutOverrideItems(list []any) []any {
	kept := make([]any, 0, len(list))
	for i := 0; i < len(list); i++ {
		if text, _ := list[i].(string); !isOverride(text) {
			kept = append(kept, list[i])
		} else if cmdline.ParseFlag(text).Value == "" {
			i++ // The next item is the value.
		}
	}
	return kept
}

// A podTemplate's args and env bypass the checks of a spec's flags. These are the flags, and the
// variables, by which it could tell a program where its data is.
var (
	datastoreFlags = []string{
		"etcd-servers", overridesFlag, "etcd-prefix", "etcd-cafile", "etcd-certfile", "etcd-keyfile",
		"datastore-endpoint", "datastore-cafile", "datastore-certfile", "datastore-keyfile", "endpoint", "server", "config", "c",
	}
	datastoreVariables = []string{"KINE_ENDPOINT", "K3S_DATASTORE_ENDPOINT", "K3S_URL"}
)

// pin undoes what the podTemplate has changed of the way to the datastore.
func (s scratch) pin(pod, ours *corev1.PodSpec) {
	locates := func(flag cmdline.Flag) bool {
		return slices.Contains(datastoreFlags, flag.Name) || flag.PassesFlags() && slices.Contains(datastoreFlags, cmdline.ParseFlag(flag.Value).Name)
	}
	for i := range pod.Containers {
		container := &pod.Containers[i]
		if container.Name != podspec.Main && container.Name != cmp.Or(s.server.SQLiteIn, podspec.Main) {
			continue
		}
		our, _ := containerOf(ours, container.Name)
		if !slices.Equal(container.Args, our.Args) {
			container.Args = withoutFlags(container.Args, locates)
			for _, flag := range slices.DeleteFunc(cmdline.ParseFlags(our.Args), func(flag cmdline.Flag) bool { return !locates(flag) }) {
				container.Args = append(container.Args, "--"+flag.Name+"="+flag.Value)
			}
		}
		for _, name := range datastoreVariables {
			named := func(e corev1.EnvVar) bool { return e.Name == name }
			if at := slices.IndexFunc(our.Env, named); at >= 0 {
				setEnv(container, our.Env[at])
			} else if len(container.EnvFrom) > 0 || slices.ContainsFunc(container.Env, named) {
				setEnv(container, corev1.EnvVar{Name: name}) // This also hides a variable of envFrom.
			}
		}
	}
}

// withoutFlags returns a command line without some flags and their values.
func withoutFlags(args []string, drop func(cmdline.Flag) bool) []string {
	kept := slices.Clone(args)
	for _, flag := range slices.Backward(cmdline.ParseFlags(args)) {
		end := flag.Index + 1
		if end < len(args) && !strings.Contains(args[flag.Index], "=") && args[end] == flag.Value {
			end++
		}
		if drop(flag) {
			kept = slices.Delete(kept, flag.Index, end)
		}
	}
	return kept
}
