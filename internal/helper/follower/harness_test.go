package follower

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/snapshot"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

// A storeFault is what the store does with a file.
type storeFault int32

const (
	stores storeFault = iota
	refuses
	hangs
	storesAndFails
	corrupts
	storeFaults
)

// A run is a datastore, a store and one follower at a time, in a synctest bubble.
type run struct {
	t     *testing.T
	dir   string
	model *model
	store *memory

	fault  atomic.Int32
	writes atomic.Int32
	report atomic.Pointer[protocol.FollowerReport]

	// onWrite is given the store as it would be left if the follower were cut off now.
	onWrite func(*memory)

	stop   func(killed bool)
	ending sync.WaitGroup
}

const (
	pulseInterval = 2 * time.Second
	testSpool     = 2 << 20
)

// newRun starts a datastore whose Leases are renewed, and a follower.
func newRun(t *testing.T, onWrite func(*run, *memory)) *run {
	r := &run{t: t, model: newModel(), store: &memory{files: map[string][]byte{}}}
	r.dir = ht.Dir(t, map[string]string{"keys/etcd-ca.crt": "0", "state/caFingerprint": "f1", "state/datastore": "Etcd"})
	r.onWrite = func(left *memory) {
		if onWrite != nil {
			onWrite(r, left)
		}
	}
	r.every(func() time.Duration {
		r.model.commit(keyspace.Change{Key: "/registry/leases/a/b", Churn: true})
		return pulseInterval
	})
	r.start()
	t.Cleanup(func() {
		r.stop(true)
		r.ending.Wait()
		time.Sleep(time.Second) // A watch of the model ends after its pause.
	})
	return r
}

// every repeats a step until the test ends.
func (r *run) every(step func() time.Duration) {
	r.ending.Go(func() {
		for r.t.Context().Err() == nil {
			time.Sleep(step())
		}
	})
}

// A process is one follower's view of the store. Nothing that a killed follower does reaches the store.
type process struct {
	*memory

	run    *run
	killed atomic.Bool
}

func (p *process) Write(ctx context.Context, path string, write func(io.Writer) error) error {
	time.Sleep(100 * time.Millisecond)
	fault := storeFault(p.run.fault.Load())
	switch {
	case p.killed.Load() || fault == refuses:
		return errors.New("the bucket is full")
	case fault == hangs:
		<-ctx.Done()
		return ctx.Err()
	case fault == corrupts:
		write = func(to io.Writer) error { _, err := io.WriteString(to, "garbage"); return err }
	}
	err := p.memory.Write(ctx, path, write)
	p.run.writes.Add(1)
	p.run.onWrite(p.clone())
	if fault == storesAndFails {
		return errors.New("the answer was lost")
	}
	return err
}

func (r *run) start() {
	p := &process{memory: r.store, run: r}
	ctx, cancel := context.WithCancel(context.Background())
	r.stop = func(killed bool) { p.killed.Store(killed); cancel() }
	r.report.Store(&protocol.FollowerReport{})
	f := &Follower{
		Backup:  &protocol.Backup{WorkDir: r.t.TempDir(), Cluster: "demo", Keep: 2},
		KeysDir: filepath.Join(r.dir, "keys"), StateDir: filepath.Join(r.dir, "state"), Store: p, MaxSpool: testSpool,
		Connect: func() (Datastore, error) { return r.model, nil },
		Report: func(report protocol.FollowerReport) {
			if ctx.Err() == nil {
				r.report.Store(&report)
			}
		},
	}
	r.ending.Go(func() {
		if err := f.Run(ctx); err != nil {
			r.t.Error(err)
		}
	})
}

// write makes a transaction of one to three changes to a few keys.
func (r *run) write(random *rand.Rand) {
	var changes []keyspace.Change
	for _, n := range random.Perm(6)[:1+random.IntN(3)] {
		changes = append(changes, keyspace.Change{Key: fmt.Sprint("/registry/pods/a/", n), Value: fmt.Append(nil, random.Int()), Deleted: random.IntN(5) == 0})
	}
	r.model.commit(changes...)
}

func (r *run) put(key, value string) { r.model.commit(keyspace.Change{Key: key, Value: []byte(value)}) }

func (r *run) restore(store *memory, at string) (objects, *snapshot.Backup, error) {
	found := objects{}
	backup, err := snapshot.Read(context.Background(), store, &protocol.Restore{WorkDir: r.dir, Snapshot: protocol.Latest, Cluster: "demo", At: at}, found)
	return found, backup, err
}

var offer = regexp.MustCompile(`is damaged: .*; the last moment before it is (\S+),`)

// restoreOrTakeOffer restores the moment that is on offer if a piece is damaged. It returns no
// Backup if the only base is damaged.
func (r *run) restoreOrTakeOffer(store *memory, at string) (objects, *snapshot.Backup) {
	found, backup, err := r.restore(store, at)
	for range 10 { // Each follower may have left a damaged piece.
		offered := offer.FindStringSubmatch(fmt.Sprint(err))
		if offered == nil {
			break
		}
		found, backup, err = r.restore(store, offered[1])
	}
	if err != nil && !strings.Contains(err.Error(), "base.tar.gz is damaged") {
		r.t.Errorf("cannot restore %q: %v", at, err)
	}
	if err != nil {
		return nil, nil
	}
	return found, backup
}

func (r *run) chains() []string {
	names, err := r.store.List(context.Background(), "f1")
	ht.Must(r.t, err)
	return names
}
