package bench

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// BenchmarkRestoreADay restores the end of an encrypted chain from a real S3 server into SQLite. The chain
// has a segment for every ten seconds of a day, and objects of 2 kB.
func BenchmarkRestoreADay(b *testing.B) {
	store := rig.OpenBucket(b, rig.S3(b, ""), rig.S3Secret)
	for _, size := range []struct{ objects, changesPerSecond int }{{2000, 1}, {20_000, 10}} {
		s := rig.NewSnapshots(b)
		s.Backup.Cluster = fmt.Sprint("demo-", size.objects)
		s.Restore.Cluster = s.Backup.Cluster
		storeADay(b, s, store, size.objects, size.changesPerSecond)
		b.Run(fmt.Sprintf("%d-objects/%d-changes", size.objects, 86_400*size.changesPerSecond), func(b *testing.B) {
			resetPeak(b)
			for b.Loop() {
				_, err := s.RestoreFrom(b.Context(), store)
				rig.Must(b, err)
			}
			b.ReportMetric(peakResidentMiB(b), "peak-MiB")
		})
	}
}

func storeADay(b *testing.B, s rig.Snapshots, store snapshot.Store, objects, changesPerSecond int) {
	key := func(n int) string { return fmt.Sprint("/registry/configmaps/default/", n%objects) }
	value := func() []byte { return []byte(strings.Repeat(rand.Text(), 80)[:2000]) }
	s.Source.List = func(_ context.Context, visit keyspace.Visitor) (int64, error) {
		for n := range objects {
			rig.Must(b, visit(key(n), value()))
		}
		return 1, visit(keyspace.FirstObject, value())
	}
	at := time.Date(2027, 1, 5, 0, 0, 0, 0, time.UTC)
	base, err := s.Source.Gather(b.Context(), s.Backup, at)
	rig.Must(b, err)
	chain := snapshot.NewChain(base, s.Backup.Cluster, at)
	rig.Must(b, store.Write(b.Context(), chain.BasePath, base.Pack))

	var uploads errgroup.Group
	uploads.SetLimit(8)
	for revision, end := 1, at.AddDate(0, 0, 1); at.Before(end); at = at.Add(10 * time.Second) {
		var content bytes.Buffer
		rig.Must(b, chain.Open(&content))
		for range 10 * changesPerSecond {
			revision++
			rig.Must(b, chain.WriteChange(at, keyspace.Change{Revision: int64(revision), Key: key(revision * 7919), Value: value()}))
		}
		path, err := chain.Close(protocol.Span{From: at, To: at.Add(10 * time.Second)})
		rig.Must(b, err)
		uploads.Go(func() error {
			return store.Write(b.Context(), path, func(to io.Writer) error { _, err := content.WriteTo(to); return err })
		})
	}
	rig.Must(b, uploads.Wait())
}
