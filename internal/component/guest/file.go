package guest

import (
	"bytes"
	"compress/gzip"
	"slices"
)

// A file is a stack as the bundle stores it. If content is nil, the helper leaves the stack's
// objects in the guest unchanged.
type file struct {
	content    []byte
	compressed bool
}

func (f file) key(stack string) string {
	if f.compressed {
		return stack + ".yaml.gz"
	}
	return stack + ".yaml"
}

// A fileWriter takes a stack in parts, so that a large one is never in memory uncompressed. It
// compresses only a stack that exceeds room, so that a small one stays readable. It drops further
// parts once the compressed content exceeds room too, so such a file must not be stored.
type fileWriter struct {
	room, written int

	content    bytes.Buffer // Writing to a Buffer cannot fail.
	compressor *gzip.Writer
}

func (w *fileWriter) write(part stack) {
	if w.written += len(part); w.written <= w.room {
		w.content.Write(part)
		return
	}
	if w.compressor == nil {
		part = slices.Concat(w.content.Bytes(), part)
		w.content.Reset()
		w.compressor, _ = gzip.NewWriterLevel(&w.content, 4) // The default level takes seconds on some text, for little gain.
	}
	if !w.full() {
		_, _ = w.compressor.Write(part)
	}
}

func (w *fileWriter) full() bool { return w.content.Len() > w.room }

func (w *fileWriter) close() file {
	if w.compressor != nil {
		_ = w.compressor.Close()
	}
	return file{content: w.content.Bytes(), compressed: w.compressor != nil}
}
