package guest

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component/addon"
	"github.com/function-managed-cluster/function-managed-cluster/internal/emit"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// The bundle's stacks. Each is a file of objects that the helper applies. Where two have the
// same object, the later one in stackOrder wins.
const (
	stackSystem        = protocol.StackSystem
	stackAddons        = protocol.StackAddons
	stackManifestsFrom = "manifests-from"
	stackManifests     = "manifests"
)

var stackOrder = []string{stackSystem, stackAddons, stackManifestsFrom, stackManifests}

// A bundle is the data of the Secret that the control plane's helper applies to the guest.
type bundle map[string][]byte

// readBundle returns nil if the host has no bundle yet.
func readBundle(host *observed.Host) bundle {
	return host.Own(&corev1.Secret{}, cluster.RoleBundle).SecretData()
}

func newBundle(config protocol.Guest, files map[string]file, sourcesDigest string) bundle {
	b := bundle{protocol.GuestFile: []byte(tree.JSON(config))}
	for _, stack := range config.Stacks {
		b[stack.File] = files[stack.Name].content
	}
	if files[stackManifestsFrom].compressed {
		b[keySourcesDigest] = []byte(sourcesDigest)
	}
	return b
}

// file returns a stack in whichever form the bundle has it.
func (b bundle) file(stack string) file {
	if content := b[file{compressed: true}.key(stack)]; content != nil {
		return file{content: content, compressed: true}
	}
	return file{content: b[file{}.key(stack)]}
}

// config returns the helper's config, or the zero Guest.
func (b bundle) config() protocol.Guest {
	var config protocol.Guest
	_ = json.Unmarshal(b[protocol.GuestFile], &config) // A bundle without a config lists no stack.
	return config
}

// listed returns a stack's entry in the helper's config, or the zero Stack.
func (b bundle) listed(name string) protocol.Stack {
	for _, stack := range b.config().Stacks {
		if stack.Name == name {
			return stack
		}
	}
	return protocol.Stack{}
}

// revise returns the helper's config with the stacks listed. A stack whose content differs from this
// bundle's gets a revision above every earlier one, and so does the config if anything in it differs.
// recorded is the highest revision on record, and latest is the highest after this call.
func (b bundle) revise(config protocol.Guest, files map[string]file, recorded int32) (revised protocol.Guest, latest int32) {
	stored := b.config()
	revisions := map[string]int32{}
	recorded = max(recorded, stored.Revision)
	for _, stack := range stored.Stacks {
		revisions[stack.Name], recorded = stack.Revision, max(recorded, stack.Revision)
	}
	config.Version, config.Revision, config.Stacks = protocol.Version, stored.Revision, nil
	for _, name := range stackOrder {
		f := files[name]
		if f.content == nil {
			continue
		}
		if revisions[name] == 0 || !bytes.Equal(f.content, b[f.key(name)]) {
			revisions[name] = recorded + 1
		}
		config.Stacks = append(config.Stacks, protocol.Stack{Name: name, File: f.key(name), Revision: revisions[name]})
	}
	if tree.JSON(config) != string(b[protocol.GuestFile]) {
		config.Revision = recorded + 1
	}
	return config, max(recorded, config.Revision)
}

// A bundleTarget is the emit.Target that collects the add-ons with Bundle delivery. The helper
// reports on the stack as a whole, so nothing is known of any one object's status.
type bundleTarget struct {
	host   *observed.Host
	stored stack

	objects    stack
	namespaces []string
}

func (t *bundleTarget) Stored(object manifest.Object) observed.Object {
	return t.host.Wrap(t.stored.find(object))
}

func (t *bundleTarget) Running(manifest.Object) observed.Object { return observed.Object{} }

func (t *bundleTarget) Put(_ *emit.Output, object manifest.Object) {
	if addon.IsSharedNamespace(object) {
		return // Shared namespaces are recorded in the inventory, and the method stack adds them.
	}
	if _, isNamespace := object.(*corev1.Namespace); isNamespace {
		t.namespaces = append(t.namespaces, object.GetName())
	}
	t.objects = t.objects.withObjects(object)
}

func (t *bundleTarget) PutWorkload(out *emit.Output, w component.Workload) {
	if out.Block(w.Blocker); !w.Blocker.Exists() {
		t.Put(out, w.Object)
	} else if stored := t.stored.find(w.Object); stored != nil {
		t.objects = t.objects.with(stored)
	}
}

// stack returns the collected objects, after the shared namespaces that add-ons have ever needed.
func (t *bundleTarget) stack(sharedNamespaces string) stack {
	s := newStack()
	for name := range strings.FieldsSeq(sharedNamespaces) {
		if !slices.Contains(t.namespaces, name) {
			s = s.withObjects(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
		}
	}
	return append(s, t.objects...)
}
