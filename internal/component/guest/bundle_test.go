package guest

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

func TestCompressionStopsOnlyWhenAStackCannotFit(t *testing.T) {
	s := newStack()
	for range 20_000 {
		s = s.with(tree.Map{"text": rand.Text()})
	}
	fileFor := func(s stack, room int) file {
		w := fileWriter{room: room}
		for line := range bytes.Lines(s) {
			w.write(line)
		}
		return w.close()
	}
	if got := fileFor(s, len(s)); got.compressed || !bytes.Equal(got.content, s) {
		t.Error("a stack that fits is not stored as it is")
	}

	var whole bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&whole, 4)
	_, _ = writer.Write(s)
	_ = writer.Close()

	if got := fileFor(s, whole.Len()).content; !bytes.Equal(got, whole.Bytes()) {
		t.Errorf("a stack that just fits takes %d bytes, and differs from the %d that gzip writes at once", len(got), whole.Len())
	}
	if room := whole.Len() - 1; len(fileFor(s, room).content) <= room {
		t.Error("a stack that is one byte too large seems to fit")
	}
	if room := whole.Len() / 10; len(fileFor(s, room).content) <= room || len(fileFor(s, room).content) > whole.Len()/2 {
		t.Errorf("with room for %d of %d bytes, %d were written", room, whole.Len(), len(fileFor(s, room).content))
	}
}

func TestTheDigestOfTheSourcesIsTheOneThatBundlesHold(t *testing.T) {
	host := observed.Read(&fnv1.RunFunctionRequest{})
	sources := []observed.Object{host.Wrap(tree.Map{"data": tree.Map{"b": "Yg==", "a": ""}}), host.Wrap(tree.Map{"kind": "Secret"})}
	want := fmt.Sprintf("%x", sha256.Sum256([]byte(`["",[{"a":"","b":"Yg=="},null]]`+"\n")))
	if got := digestOf(&cluster.Cluster{}, sources, nil); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
