package charts

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"helm.sh/helm/v4/pkg/action"
	helmkube "helm.sh/helm/v4/pkg/kube"
	"helm.sh/helm/v4/pkg/release/common"
	releasev1 "helm.sh/helm/v4/pkg/release/v1"
	"helm.sh/helm/v4/pkg/storage"
	"helm.sh/helm/v4/pkg/storage/driver"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/quote"
)

// These labels are on Helm's records of our releases.
const (
	// labelLineage marks a release as ours. Its value says which ManagedCluster last listed the release.
	labelLineage = "managedcluster.fn.crossplane.io/lineage"

	// labelSource is a hash of where a revision's chart came from, and of its values.
	labelSource = "managedcluster.fn.crossplane.io/source"

	// labelTry is the same for the revisions that are tries of one upgrade.
	labelTry = "managedcluster.fn.crossplane.io/try"
)

// maxHistory is the helm command's default.
const maxHistory = 10

// A release is one Helm release, listed or not.
type release struct {
	protocol.Release

	run     *run
	storage *storage.Storage

	// history has the oldest revision first.
	history []*releasev1.Release

	// kept are the objects that have left the release, and stay because they hold data.
	kept []id

	// secrets must not appear in a report.
	secrets []string
}

func (r *run) release(wanted protocol.Release) *release {
	records := storage.Init(driver.NewSecrets(r.guest.typed.CoreV1().Secrets(wanted.Namespace)))
	records.MaxHistory = maxHistory
	return &release{Release: wanted, run: r, storage: records}
}

// helm returns the configuration for one of Helm's actions, which deletes nothing that is to stay.
func (r *release) helm(ctx context.Context) *action.Configuration {
	client := helmkube.New(r.run.guest)
	client.Namespace = r.Namespace
	config := action.NewConfiguration()
	config.RESTClientGetter, config.Releases, config.KubeClient = r.run.guest, r.storage, &guardedClient{Client: client, ctx: ctx, release: r}
	config.HookOutputFunc = func(_, _, _ string) io.Writer { return io.Discard }
	return config
}

// untilStopped ends Helm's waits for hooks when the run is stopped.
func untilStopped(ctx context.Context) []helmkube.WaitOption {
	return []helmkube.WaitOption{helmkube.WithWaitContext(ctx)}
}

func (r *release) hookTimeout() time.Duration {
	return cmp.Or(r.HookTimeout, protocol.DefaultHookTimeout)
}

func (r *release) readHistory() error {
	records, err := r.storage.History(r.Name)
	if err != nil && !errors.Is(err, driver.ErrReleaseNotFound) {
		return err
	}
	r.history = nil
	for _, record := range records {
		if revision, ok := record.(*releasev1.Release); ok {
			r.history = append(r.history, revision)
		}
	}
	slices.SortFunc(r.history, func(a, b *releasev1.Release) int { return a.Version - b.Version })
	return nil
}

// newest returns the latest revision that has one of the statuses, or nil.
func (r *release) newest(statuses ...common.Status) *releasev1.Release {
	for _, revision := range slices.Backward(r.history) {
		if slices.Contains(statuses, revision.Info.Status) {
			return revision
		}
	}
	return nil
}

// last returns the latest revision. It returns nil if the release is not installed, even if its history was kept.
func (r *release) last() *releasev1.Release {
	if len(r.history) == 0 || r.history[len(r.history)-1].Info.Status == common.StatusUninstalled {
		return nil
	}
	return r.history[len(r.history)-1]
}

// isForeign reports whether someone else has installed the release, and the spec does not take it over.
func (r *release) isForeign() bool {
	return r.last() != nil && r.last().Labels[labelLineage] == "" && !r.TakeOver
}

var errForeign = errors.New("someone else has installed a release of this name, so it is left as it is; set takeOver to true, or choose another name")

// claim marks every revision with this run's lineage, since a rollback copies an old revision's labels.
func (r *release) claim() error {
	for _, revision := range r.history {
		if revision.Labels[labelLineage] != r.run.Lineage {
			revision.Labels[labelLineage] = r.run.Lineage
			if err := r.storage.Update(revision); err != nil {
				return err
			}
		}
	}
	return nil
}

// quote makes one of Helm's messages fit for a condition. The cause is usually at its end.
func (r *release) quote(message string) string {
	const head, tail = 190, 200
	secrets := slices.SortedFunc(slices.Values(r.secrets), func(a, b string) int { return len(b) - len(a) })
	message = strings.Join(strings.Fields(quote.Hide(message, secrets...)), " ")
	if len(message) > head+tail+5 {
		message = message[:head] + " ... " + message[len(message)-tail:]
	}
	return quote.Text(message)
}
