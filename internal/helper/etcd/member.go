package etcd

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

const (
	// waitingFile is in SharedDir while a member without data finds no others.
	waitingFile = "waiting-for-members"

	// longSilence is how long the other members may take to answer, if they exist.
	longSilence = 15 * time.Second
)

// A Member is one pod of the managed etcd. It does not know the cluster's size, so growing the
// cluster restarts no member.
type Member struct {
	protocol.Etcd
	Name                        string
	TLSDir, StateDir, SharedDir string

	// Ask calls do with a client of the Service, which routes only to ready members. An answer
	// therefore means that there is a quorum.
	Ask func(ctx context.Context, do func(context.Context, clientv3.Cluster) error) error
}

// Ask implements Member.Ask. Each call dials again, to reach a member that is ready now.
func (e Endpoint) Ask(ctx context.Context, do func(context.Context, clientv3.Cluster) error) error {
	dialing, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	conn, err := e.dial(dialing)
	if err != nil {
		return err
	}
	conn.Close()
	client, err := e.Connect()
	if err != nil {
		return err
	}
	defer client.Close()
	ctx, cancel = context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	return do(ctx, client)
}

func (m *Member) url(port string) string {
	return "https://" + m.Name + "." + m.PeerDomain + ":" + port
}
func (m *Member) peerURL() string { return m.url("2380") }
func (m *Member) dataDir() string { return filepath.Join(m.Volume, "data") }

func (m *Member) ordinal() int {
	n, _ := strconv.Atoi(m.Name[strings.LastIndex(m.Name, "-")+1:])
	return n
}

// Flags returns the etcd flags that identify the member.
func (m *Member) Flags() []string {
	return []string{"--name=" + m.Name, "--data-dir=" + m.dataDir(), "--advertise-client-urls=" + m.url("2379"), "--initial-advertise-peer-urls=" + m.peerURL()}
}

// Prepare returns once etcd can start, with the environment variables that it needs. A member
// without data joins the others, or bootstraps the cluster.
func (m *Member) Prepare(ctx context.Context) ([]string, error) {
	defer os.Remove(filepath.Join(m.SharedDir, waitingFile))
	if _, err := os.Stat(filepath.Join(m.dataDir(), "member", "wal")); !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if err := os.RemoveAll(m.dataDir()); err != nil {
		return nil, err
	}

	// A restored snapshot is used only if it has this cluster's etcd CA.
	restored := filepath.Join(m.Volume, "restored")
	if theirs, err := os.ReadFile(filepath.Join(restored, "etcd-ca.crt")); err == nil {
		ours, err := os.ReadFile(filepath.Join(m.TLSDir, "ca.crt"))
		if err != nil {
			return nil, err
		}
		// During a rotation, ca.crt holds two CAs.
		if theirs = bytes.TrimSpace(theirs); len(theirs) > 0 && bytes.Contains(ours, theirs) {
			return nil, os.Rename(restored, m.dataDir())
		}
	}
	return m.joinOrBootstrap(ctx)
}

func (m *Member) joinOrBootstrap(ctx context.Context) ([]string, error) {
	waiting := filepath.Join(m.SharedDir, waitingFile)
	for lastAnswer, logged := time.Now(), false; ; {
		var answered bool
		var cluster string
		err := m.Ask(ctx, func(ctx context.Context, others clientv3.Cluster) error {
			list, err := others.MemberList(ctx)
			if answered = err == nil; answered {
				cluster, err = m.join(ctx, others, list)
			}
			return err
		})
		silent := time.Since(lastAnswer) >= longSilence
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil:
			return []string{"ETCD_INITIAL_CLUSTER=" + cluster, "ETCD_INITIAL_CLUSTER_STATE=existing"}, nil
		case answered:
			lastAnswer = time.Now()
			_ = os.Remove(waiting) // the file seldom exists
		case m.mayBootstrap(silent):
			return []string{"ETCD_INITIAL_CLUSTER=" + m.Name + "=" + m.peerURL(), "ETCD_INITIAL_CLUSTER_STATE=new", "ETCD_INITIAL_CLUSTER_TOKEN=" + rand.Text()}, nil
		case silent && m.formed():
			_ = os.WriteFile(waiting, nil, 0o644) // only the report depends on it
		}
		if !logged {
			logged = true
			slog.Info("This member has no data, and waits for the others.")
		}
		loop.Sleep(ctx, 500*time.Millisecond)
	}
}

// join adds a learner, which has no vote, so a member that fails to start costs no
// quorum.
func (m *Member) join(ctx context.Context, others clientv3.Cluster, list *clientv3.MemberListResponse) (string, error) {
	if !m.hasTurn(list) {
		return "", errors.New("another member joins first")
	}
	for _, member := range list.Members {
		if slices.Contains(member.PeerURLs, m.peerURL()) {
			if _, err := others.MemberRemove(ctx, member.ID); err != nil {
				return "", err
			}
		}
	}
	added, err := others.MemberAddAsLearner(ctx, []string{m.peerURL()})
	if err != nil {
		return "", err
	}
	var peers []string
	for _, member := range added.Members {
		name := member.Name
		if member.ID == added.Member.ID {
			name = m.Name
		}
		for _, url := range member.PeerURLs {
			peers = append(peers, name+"="+url)
		}
	}
	return strings.Join(peers, ","), nil
}

// hasTurn reports whether etcd would accept this member as a learner now. etcd admits one learner
// at a time, but a refused request stays in its log, and at each restart it dials that member. New
// members join in the order of their ordinals, so that two do not ask at once.
func (m *Member) hasTurn(list *clientv3.MemberListResponse) bool {
	listed := false
	for _, member := range list.Members {
		ours := slices.Contains(member.PeerURLs, m.peerURL())
		if listed = listed || ours; member.IsLearner && !ours {
			return false
		}
	}
	return listed || len(list.Members) >= m.ordinal()
}

// mayBootstrap is false once etcd has formed, because a new, empty cluster would be served in place
// of the first. The exception is ephemeral volumes, whose data is gone anyway when no member
// answers.
func (m *Member) mayBootstrap(silent bool) bool {
	return m.ordinal() == 0 && (!m.formed() || m.Ephemeral && silent)
}

func (m *Member) formed() bool {
	_, err := os.Stat(filepath.Join(m.StateDir, protocol.RecordEtcdJoined))
	return !errors.Is(err, fs.ErrNotExist)
}
