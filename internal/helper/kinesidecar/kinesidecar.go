// Package kinesidecar runs the kine through which a restore fills an SQL server or NATS.
package kinesidecar

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/ownership"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/sqlprobe"
)

// A Sidecar starts kine only once the restore has read its backup and asks for the datastore.
type Sidecar struct {
	*protocol.Restore

	// Command runs kine on DataSource, at the Restore's Keyspace.
	Command    []string
	DataSource string

	mu      sync.Mutex
	running *exec.Cmd
}

// Serve takes each protocol.ClaimRequest at a socket, until ctx ends.
func (s *Sidecar) Serve(ctx context.Context, socket string) error {
	if err := os.RemoveAll(socket); err != nil { // The container may have restarted.
		return err
	}
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: http.HandlerFunc(s.answer), ReadTimeout: time.Minute}
	context.AfterFunc(ctx, func() { server.Close() })
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop()
	return nil
}

func (s *Sidecar) answer(w http.ResponseWriter, r *http.Request) {
	var request protocol.ClaimRequest
	err := json.NewDecoder(r.Body).Decode(&request)
	if err == nil {
		err = s.claim(r.Context(), request)
	}
	if refusal, refused := errors.AsType[ownership.Refusal](err); refused {
		http.Error(w, refusal.Error(), http.StatusConflict)
	} else if err != nil {
		http.Error(w, "cannot prepare the datastore: "+quote.Text(err.Error(), quote.SecretsOf(s.DataSource)...), http.StatusBadGateway)
	}
}

// claim raises the revision while kine is stopped, because a running kine would fill the gap row by row.
func (s *Sidecar) claim(ctx context.Context, request protocol.ClaimRequest) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop()
	claim := ownership.Claim{
		Namespace: s.Namespace, Name: s.Name, CA: request.CA, Revision: request.Revision, IsEmpty: s.isEmpty,
		Open: func(ctx context.Context) (ownership.Store, error) {
			return ownership.OpenKine(ctx, s.DataSource, sqlprobe.KineTLS(s.Command, os.Getenv))
		},
	}
	if err := claim.Make(ctx); err != nil {
		return err
	}
	return s.start()
}

func (s *Sidecar) isEmpty(ctx context.Context) (bool, error) {
	if err := s.start(); err != nil {
		return false, err
	}
	defer s.stop()
	client, err := keyspace.Connect(*s.Keyspace, "")
	if err != nil {
		return false, err
	}
	defer client.Close()
	return client.IsEmpty(ctx)
}

func (s *Sidecar) start() error {
	kine := exec.Command(s.Command[0], s.Command[1:]...)
	kine.Env, kine.Stdout, kine.Stderr = append(os.Environ(), "KINE_ENDPOINT="+s.DataSource), os.Stdout, os.Stderr
	if err := kine.Start(); err != nil {
		return err
	}
	s.running = kine
	return nil
}

// stop kills kine, which keeps nothing of its own.
func (s *Sidecar) stop() {
	if s.running != nil {
		_ = s.running.Process.Signal(syscall.SIGKILL) // It fails only if kine has exited.
		_ = s.running.Wait()
		s.running = nil
	}
}
