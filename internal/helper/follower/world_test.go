package follower

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
)

// A commit is one revision of the model, whose number is its place in the log.
type commit struct {
	at      time.Time
	changes []keyspace.Change
}

// A model is a datastore that remembers everything, and fails on demand.
type model struct {
	mu      sync.Mutex
	log     []commit
	changed chan struct{}

	pulse, compacted int64

	// A watch breaks when breaks rises, and falls silent for good when stalls does.
	down           bool
	breaks, stalls int
}

var errDown = errors.New("the datastore is down")

func newModel() *model {
	m := &model{log: []commit{{}}, changed: make(chan struct{})}
	m.commit(keyspace.Change{Key: keyspace.FirstObject, Value: []byte("first")})
	return m
}

func (m *model) do(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
	close(m.changed)
	m.changed = make(chan struct{})
}

func (m *model) revision() int64 { return int64(len(m.log) - 1) }

func (m *model) commit(changes ...keyspace.Change) {
	m.do(func() {
		for i := range changes {
			if changes[i].Revision = m.revision() + 1; changes[i].Churn {
				m.pulse = changes[i].Revision
			}
		}
		m.log = append(m.log, commit{time.Now(), changes})
	})
}

// objects is a snapshot.Sink.
type objects map[string]string

func (o objects) Put(key string, value []byte) error { o[key] = string(value); return nil }
func (o objects) Delete(key string) error            { delete(o, key); return nil }

func (o objects) apply(c commit) {
	for _, change := range c.changes {
		if change.Deleted {
			delete(o, change.Key)
		} else if !change.Churn {
			o[change.Key] = string(change.Value)
		}
	}
}

// had reports whether the datastore had exactly some objects at any time from one moment to another.
func (m *model) had(want objects, from, to time.Time) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	state := objects{}
	for i, c := range m.log {
		if c.at.After(to) {
			break
		}
		state.apply(c)
		if lasted := i == len(m.log)-1 || !m.log[i+1].at.Before(from); lasted && maps.Equal(state, want) {
			return true
		}
	}
	return false
}

func (m *model) check(revision int64) error {
	switch {
	case m.down:
		return errDown
	case revision < m.compacted || revision > m.revision():
		return keyspace.ErrHistoryLost
	}
	return nil
}

func (m *model) Head(context.Context) (keyspace.Head, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return keyspace.Head{Revision: m.revision(), Pulse: m.pulse}, m.check(m.revision())
}

// listTime lets changes be made while a base is read.
const listTime = 700 * time.Millisecond

func (m *model) List(_ context.Context, revision int64, visit keyspace.Visitor) error {
	time.Sleep(listTime)
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.check(revision); err != nil {
		return err
	}
	state := objects{}
	for _, c := range m.log[:revision+1] {
		state.apply(c)
	}
	for key, value := range state {
		if err := visit(key, []byte(value)); err != nil {
			return err
		}
	}
	return nil
}

func (m *model) Confirm(_ context.Context, key string, revision int64) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.check(revision); err != nil {
		return err
	}
	if !slices.ContainsFunc(m.log[revision].changes, func(c keyspace.Change) bool { return c.Key == key }) {
		return keyspace.ErrHistoryLost
	}
	return nil
}

// Watch hands over one revision at a time, with a pause, so that a fault can fall in the middle of a backlog.
func (m *model) Watch(ctx context.Context, after int64, handle func([]keyspace.Change)) error {
	m.mu.Lock()
	breaks, stalls := m.breaks, m.stalls
	m.mu.Unlock()
	for ctx.Err() == nil {
		m.mu.Lock()
		err, changed := m.check(after), m.changed
		if m.breaks != breaks {
			err = errDown
		}
		var next []keyspace.Change
		if err == nil && after < m.revision() && m.stalls == stalls {
			after++
			next = m.log[after].changes
		}
		m.mu.Unlock()
		switch {
		case err != nil:
			return err
		case next != nil:
			handle(next)
			time.Sleep(20 * time.Millisecond)
		default:
			select {
			case <-changed:
			case <-ctx.Done():
			}
		}
	}
	return ctx.Err()
}

func (m *model) Close() error { return nil }

// A memory is a store.
type memory struct {
	mu    sync.Mutex
	files map[string][]byte
}

func (s *memory) clone() *memory {
	s.mu.Lock()
	defer s.mu.Unlock()
	return &memory{files: maps.Clone(s.files)}
}

func (s *memory) List(_ context.Context, folder string) ([]string, error) {
	var names []string
	for path := range s.clone().files {
		if rest, inside := strings.CutPrefix(path, strings.TrimPrefix(folder+"/", "/")); inside {
			names = append(names, strings.SplitAfter(rest, "/")[0])
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

func (s *memory) Open(_ context.Context, path string) (io.ReadCloser, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	content, exists := s.files[path]
	if !exists {
		return nil, fs.ErrNotExist
	}
	return io.NopCloser(bytes.NewReader(content)), nil
}

func (s *memory) Write(_ context.Context, path string, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files[path] = content.Bytes()
	return nil
}

func (s *memory) Remove(_ context.Context, path string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.files, path)
	return nil
}
