package rig

import (
	"testing"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
)

// A Writer changes keys with the transactions that an API server sends, since kine takes no others.
// Only one goroutine may use it.
type Writer struct {
	*clientv3.Client

	// Revision is that of the last write.
	Revision int64

	tb        testing.TB
	revisions map[string]int64
}

// NewWriter connects to etcd or kine.
func NewWriter(tb testing.TB, address string) *Writer {
	tb.Helper()
	client, err := clientv3.New(clientv3.Config{Endpoints: []string{address}, Logger: zap.NewNop()})
	Must(tb, err)
	tb.Cleanup(func() { client.Close() })
	return &Writer{Client: client, tb: tb, revisions: map[string]int64{}}
}

// Set creates or updates a key.
func (w *Writer) Set(key, value string, options ...clientv3.OpOption) {
	w.tb.Helper()
	w.change(key, clientv3.OpPut(key, value, options...))
}

// Remove deletes a key.
func (w *Writer) Remove(key string) {
	w.tb.Helper()
	w.change(key, clientv3.OpDelete(key))
	delete(w.revisions, key)
}

func (w *Writer) change(key string, op clientv3.Op) {
	w.tb.Helper()
	if _, known := w.revisions[key]; !known {
		found, err := w.Get(w.tb.Context(), key)
		Must(w.tb, err)
		for _, entry := range found.Kvs {
			w.revisions[key] = entry.ModRevision
		}
	}
	txn := w.Txn(w.tb.Context()).If(clientv3.Compare(clientv3.ModRevision(key), "=", w.revisions[key])).Then(op)
	if w.revisions[key] != 0 {
		txn = txn.Else(clientv3.OpGet(key))
	}
	done, err := txn.Commit()
	if Must(w.tb, err); !done.Succeeded {
		w.tb.Fatalf("the datastore refuses the change to %s", key)
	}
	w.revisions[key], w.Revision = done.Header.Revision, done.Header.Revision
}
