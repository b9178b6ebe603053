package delivery

import (
	"bytes"
	"compress/gzip"
	"encoding/json"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// RoleBundle is the role of the Secret that holds all that the control plane's
// helper is to keep true in the guest.
const RoleBundle = "bundle"

// The stacks. Each is applied and pruned by itself, and where two list the same
// object, the later in this order has its way.
const (
	StackSystem        = protocol.StackSystem
	StackAddons        = protocol.StackAddons
	StackManifestsFrom = "manifests-from"
	StackManifests     = "manifests"
)

var stackOrder = []string{StackSystem, StackAddons, StackManifestsFrom, StackManifests}

// A File is a stack as the bundle holds it. One with no Content is left as it is in the guest.
type File struct {
	Content    []byte
	Compressed bool
}

func (f File) key(stack string) string {
	if f.Compressed {
		return stack + ".yaml.gz"
	}
	return stack + ".yaml"
}

// fileFor compresses a stack only if it must, so that a small one stays readable.
func fileFor(stack Stack, room int) File {
	if len(stack) <= room {
		return File{Content: stack}
	}
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, 4) // the default level takes seconds on some text, for little gain
	_, _ = writer.Write(stack)                   // a Buffer takes whatever it is given
	_ = writer.Close()
	return File{Content: packed.Bytes(), Compressed: true}
}

// A Stored is the data of the bundle Secret on the host.
type Stored map[string][]byte

// StoredBundle returns nil if there is no bundle yet.
func StoredBundle(c *cluster.Cluster, host *observed.World) Stored {
	return observed.SecretData(host.Find(observed.RefTo(c, "v1", "Secret", RoleBundle)))
}

// File returns a stack in whichever form it is stored.
func (s Stored) File(stack string) File {
	if compressed := (File{Compressed: true}); s[compressed.key(stack)] != nil {
		return File{Content: s[compressed.key(stack)], Compressed: true}
	}
	return File{Content: s[File{}.key(stack)]}
}

// A Bundle is what the Secret is to hold.
type Bundle struct {
	Orders protocol.Guest
	Files  map[string]File

	// SourcesDigest identifies what StackManifestsFrom was made from.
	SourcesDigest string
}

// Revise lists the stacks in the orders. One whose content differs from the stored
// gets a revision above all so far, of which the highest on record is latest.
func (b *Bundle) Revise(stored Stored, latest int32) (newLatest int32) {
	var last protocol.Guest
	_ = json.Unmarshal(stored[protocol.GuestFile], &last) // without orders, every stack is new
	revisions := map[string]int32{}
	for _, stack := range last.Stacks {
		revisions[stack.Name], latest = stack.Revision, max(latest, stack.Revision)
	}

	newLatest = latest
	for _, name := range stackOrder {
		file := b.Files[name]
		if file.Content == nil {
			continue
		}
		if revisions[name] == 0 || !bytes.Equal(file.Content, stored[file.key(name)]) {
			newLatest, revisions[name] = latest+1, latest+1
		}
		b.Orders.Stacks = append(b.Orders.Stacks, protocol.Stack{Name: name, File: file.key(name), Revision: revisions[name]})
	}
	return newLatest
}

// Data returns the Secret's data.
func (b *Bundle) Data() map[string][]byte {
	b.Orders.Version = protocol.Version
	data := map[string][]byte{protocol.GuestFile: []byte(tree.JSON(b.Orders))}
	for _, stack := range b.Orders.Stacks {
		data[stack.File] = b.Files[stack.Name].Content
	}
	if b.Files[StackManifestsFrom].Compressed {
		data[keySourcesDigest] = []byte(b.SourcesDigest)
	}
	return data
}
