package follower

import (
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A piece is a file of a chain that has yet to be stored.
type piece struct {
	file, path string
	size       int64
	isBase     bool

	// span is the moments that it makes restorable.
	span protocol.Span

	// waitingSince is the time of the oldest change that the store lacks without it. It is zero
	// for a segment that only says that nothing has changed.
	waitingSince time.Time
}

// A spool is the queue from the recorder to the uploader.
type spool struct {
	dir   string
	limit int64
	files int

	// wake has room for one signal that there are pieces. It is closed once no more will come.
	wake chan struct{}

	mu     sync.Mutex
	pieces []*piece
}

func newSpool(dir string, limit int64) *spool {
	return &spool{dir: dir, limit: limit, wake: make(chan struct{}, 1)}
}

// newFile names the file of the next piece.
func (s *spool) newFile() string {
	s.files++
	return filepath.Join(s.dir, strconv.Itoa(s.files))
}

func (s *spool) add(p *piece) error {
	info, err := os.Stat(p.file)
	if err != nil {
		return err
	}
	p.size = info.Size()
	s.mu.Lock()
	s.pieces = append(s.pieces, p)
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
	return nil
}

func (s *spool) close() { close(s.wake) }

// first returns the piece that is to be stored next, or nil.
func (s *spool) first() *piece {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.pieces) == 0 {
		return nil
	}
	return s.pieces[0]
}

// remove takes out a piece that has been stored, unless it was dropped meanwhile.
func (s *spool) remove(p *piece) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.pieces) > 0 && s.pieces[0] == p {
		s.pieces = s.pieces[1:]
		os.Remove(p.file)
	}
}

// oldest returns the time of the oldest change that is waiting, or the zero time.
func (s *spool) oldest() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.pieces {
		if !p.waitingSince.IsZero() {
			return p.waitingSince
		}
	}
	return time.Time{}
}

// isFull does not count the last base, which may alone be larger than the limit.
func (s *spool) isFull() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	var total, base int64
	for _, p := range s.pieces {
		if total += p.size; p.isBase {
			base = p.size
		}
	}
	return total-base > s.limit
}

// drop gives up every piece. What the store already has of their chain stays whole, since pieces
// are stored in order.
func (s *spool) drop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.pieces {
		os.Remove(p.file)
	}
	s.pieces = nil
}
