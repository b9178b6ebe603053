package snapshot

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// A segmentHeader is the first line of a segment. It shows a file that has been given another's name.
type segmentHeader struct {
	Format       int   `json:"format"`
	BaseRevision int64 `json:"baseRevision"`
	Sequence     int   `json:"sequence"`
}

// A segmentLine is a change to an object, or the cluster's whole record after a change to that.
type segmentLine struct {
	Time     time.Time         `json:"time"`
	Revision int64             `json:"revision,omitempty"`
	Key      string            `json:"key,omitempty"`
	Value    []byte            `json:"value,omitempty"`
	Deleted  bool              `json:"deleted,omitempty"`
	Record   map[string][]byte `json:"record,omitempty"`
}

// A ChainWriter encodes the segments of a new chain, one after another.
type ChainWriter struct {
	// BasePath is where the chain's base belongs in a store.
	BasePath string

	key    Key
	header segmentHeader

	sealed     io.WriteCloser
	compressed *gzip.Writer
	lines      *json.Encoder
}

// NewChain begins a chain whose base is a Draft of some moment.
func NewChain(base *Draft, owner string, start time.Time) *ChainWriter {
	return &ChainWriter{
		BasePath:   path.Join(base.Folder, start.UTC().Format(chainTime)+"_"+owner+chainSuffix, baseFile+base.key.suffix()),
		key:        base.key,
		header:     segmentHeader{Format: format, BaseRevision: base.Revision},
		compressed: gzip.NewWriter(nil),
	}
}

// Open begins the next segment.
func (w *ChainWriter) Open(to io.Writer) (err error) {
	if w.sealed, err = w.key.seal(to); err != nil {
		return err
	}
	w.compressed.Reset(w.sealed)
	w.lines = json.NewEncoder(w.compressed)
	w.header.Sequence++
	return w.lines.Encode(w.header)
}

// WriteChange adds a change to the open segment. The changes of one revision must have the same time.
func (w *ChainWriter) WriteChange(at time.Time, change keyspace.Change) error {
	return w.lines.Encode(segmentLine{Time: at.UTC(), Revision: change.Revision, Key: change.Key, Value: change.Value, Deleted: change.Deleted})
}

// WriteRecord adds a new version of the cluster's record to the open segment.
func (w *ChainWriter) WriteRecord(at time.Time, record map[string][]byte) error {
	return w.lines.Encode(segmentLine{Time: at.UTC(), Record: record})
}

// Close completes the open segment, which can restore the moments of a span. It returns where the
// segment belongs in a store.
func (w *ChainWriter) Close(span protocol.Span) (string, error) {
	name := fmt.Sprintf("%08d_%s_%s", w.header.Sequence, span.From.UTC().Format(chainTime), span.To.UTC().Format(chainTime))
	return path.Join(path.Dir(w.BasePath), name+segmentSuffix+w.key.suffix()), errors.Join(w.compressed.Close(), w.sealed.Close())
}

// readSegment visits the lines of a segment. It reads to the end, where the checksum is.
func readSegment(content io.Reader, want segmentHeader, visit func(segmentLine) error) error {
	stream, err := gzip.NewReader(content)
	if err != nil {
		return err
	}
	lines := json.NewDecoder(stream)
	var header segmentHeader
	if err := lines.Decode(&header); err != nil {
		return err
	} else if header != want {
		return errors.New("it belongs to another chain, or to another place in this one")
	}
	return eachLine(lines, visit)
}

func eachLine[Line any](lines *json.Decoder, visit func(Line) error) error {
	for {
		var line Line
		if err := lines.Decode(&line); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(line); err != nil {
			return err
		}
	}
}
