package integration

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

var snapshotTime = time.Date(2027, 1, 5, 12, 0, 0, 0, time.UTC)

// A cutOff store cuts the connection, or cancels the backup, after some parts of each upload.
type cutOff struct {
	snapshot.Store
	cut func() error
}

func (c cutOff) Write(ctx context.Context, path string, _ func(io.Writer) error) error {
	return c.Store.Write(ctx, path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 40<<20))
		return errors.Join(err, c.cut())
	})
}

func TestSnapshotsInARealS3Server(t *testing.T) {
	url, s := rig.S3(t, "team/a"), rig.NewSnapshots(t)
	store := rig.OpenBucket(t, url, rig.S3Secret)
	take := func(ctx context.Context, store snapshot.Store, hour int) error {
		_, err := s.Source.Take(ctx, store, s.Backup, snapshotTime.Add(time.Duration(hour)*time.Hour))
		return err
	}
	expectKept := func(t *testing.T, hours ...int) {
		t.Helper()
		var want []string
		for _, hour := range hours {
			want = append(want, fmt.Sprintf("20270105T%d0000Z_demo.tar.gz.age", 12+hour))
		}
		names, err := store.List(t.Context(), "f1")
		rig.Must(t, err)
		ht.Equal(t, names, want)
	}

	s.FillVolume(t, 100)
	rig.Must(t, take(t.Context(), store, 0))
	rig.Must(t, take(t.Context(), rig.OpenBucket(t, url+"&request_checksum_calculation=when_required", rig.S3Secret), 1))
	database := s.FillVolume(t, 20<<20) // several parts
	rig.Must(t, take(t.Context(), store, 2))
	expectKept(t, 1, 2)

	t.Run("an upload that is cut off neither counts nor prunes", func(t *testing.T) {
		ht.Contains(t, fmt.Sprint(take(t.Context(), cutOff{store, func() error { return errors.New("disk error") }}, 3)), "disk error")
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		ht.Contains(t, fmt.Sprint(take(ctx, cutOff{store, func() error { stop(); return nil }}, 4)), "context canceled")
		expectKept(t, 1, 2)
	})
	t.Run("the latest comes back whole", func(t *testing.T) {
		_, err := s.RestoreFrom(t.Context(), store)
		rig.Must(t, err)
		ht.Equal(t, rig.Digest(t, filepath.Join(s.Restore.Volume, "restored")), database)
	})
	t.Run("a mistake is named", func(t *testing.T) {
		for want, store := range map[string]snapshot.Store{
			"SignatureDoesNotMatch": rig.OpenBucket(t, url, "wrong"),
			"NoSuchBucket":          rig.OpenBucket(t, strings.Replace(url, "backups", "other", 1), rig.S3Secret),
			"no such snapshot":      rig.OpenBucket(t, strings.Replace(url, "team/a", "team", 1), rig.S3Secret),
		} {
			_, err := s.RestoreFrom(t.Context(), store)
			ht.Contains(t, fmt.Sprint(err), want)
		}
		s.Restore.Snapshot = "f1/20270105T120000Z_demo.tar.gz.age"
		_, err := s.RestoreFrom(t.Context(), store)
		ht.Contains(t, fmt.Sprint(err), "no such snapshot")
	})
}
