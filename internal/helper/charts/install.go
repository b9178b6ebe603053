package charts

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"strings"

	"helm.sh/helm/v4/pkg/action"
	helmkube "helm.sh/helm/v4/pkg/kube"
	"helm.sh/helm/v4/pkg/release/common"
	releasev1 "helm.sh/helm/v4/pkg/release/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// maxTries bounds how often one upgrade is applied and rolled back, since each try may restart pods.
const maxTries = 3

// interrupted describes a revision that an earlier run did not finish.
const interrupted = "Interrupted"

// An installer installs or upgrades a listed release.
type installer struct {
	*release

	// archive is the packed chart. It is loaded anew for each use, because Helm changes a chart that it is given.
	archive []byte
}

// isConflict reports whether Helm has refused a release because another one has its objects.
func isConflict(err error) bool {
	return err != nil && strings.Contains(err.Error(), "exists and cannot be imported into the current release")
}

// converge leaves the release as the spec says or, if it cannot, as it last worked. Unless mayWait is
// set, it returns errMayWait instead of starting a hook that may find no node to run on.
func (i *installer) converge(ctx context.Context, mayWait bool) error {
	if err := i.readHistory(); err != nil {
		return err
	}
	if i.isForeign() {
		return errForeign
	}
	if err := i.recover(); err != nil {
		return err
	}

	err := i.change(ctx, mayWait)
	if ctx.Err() != nil || errors.Is(err, errMayWait) {
		return errors.Join(err, ctx.Err())
	}
	if historyErr := i.readHistory(); historyErr != nil {
		return errors.Join(err, historyErr)
	}
	if err == nil {
		return i.sweep(ctx)
	}

	working := i.newest(common.StatusDeployed)
	if working == nil || i.last() == nil {
		return err
	}
	if working != i.last() {
		if rollbackErr := i.rollBack(ctx, working); rollbackErr != nil {
			return fmt.Errorf("the upgrade failed: %s; and so did the rollback: %w", err.Error(), rollbackErr)
		}
		return fmt.Errorf("the upgrade failed, and version %s is back: %w", working.Chart.Metadata.Version, err)
	}
	return fmt.Errorf("version %s stays: %w", working.Chart.Metadata.Version, err)
}

// recover marks what an earlier run left unfinished as failed, since Helm refuses to touch such a
// release. The next install or upgrade then adopts the objects that exist, so nothing is uninstalled.
func (i *installer) recover() error {
	last := i.last()
	if last == nil {
		return nil
	}
	if status := last.Info.Status; status.IsPending() || status == common.StatusUninstalling || status == common.StatusUnknown {
		last.SetStatus(common.StatusFailed, interrupted+" while "+status.String())
		if err := i.storage.Update(last); err != nil {
			return err
		}
	}
	return i.claim()
}

func (i *installer) change(ctx context.Context, mayWait bool) error {
	values, err := i.readValues()
	if err != nil {
		return err
	}
	source := digest(i.Chart, i.Repository, i.Version, values)
	if i.Packed != nil {
		source = digest(i.Packed.SHA256, values)
	}
	if i.isCurrent(source, values) {
		return nil
	}
	labels := map[string]string{labelLineage: i.run.Lineage, labelSource: source, labelTry: digest(source, i.HookTimeout, i.run.Retry)}
	// A first install that failed is made again, so that its hooks run.
	upgrades := i.last() != nil && i.newest(common.StatusDeployed, common.StatusSuperseded) != nil
	if err := i.checkTries(labels[labelTry]); upgrades && err != nil {
		return err
	}

	if i.archive == nil {
		if i.archive, err = i.fetch(ctx); err != nil {
			return err
		}
	}
	i.run.guest.mapper.Reset() // An earlier release may have added kinds.
	if err := i.checkSameChart(ctx); err != nil {
		return err
	}
	if err := i.applyCRDs(ctx); err != nil {
		return err
	}

	apply := i.install
	if upgrades {
		apply = i.upgrade
	}
	// While there may be something to inherit, conflicts are left for the real run to find, which does so before it changes anything.
	mayInherit := len(i.run.uninstalled) > 0
	rendered, err := apply(ctx, labels, action.DryRunServer, mayInherit)
	if err == nil && mayInherit {
		err = i.inherit(ctx, rendered.Manifest)
	}
	if err != nil {
		return err
	}
	if err := i.checkHooks(ctx, rendered, upgrades, mayWait); err != nil {
		return err
	}
	if upgrades {
		if err := i.rehearse(ctx, rendered); err != nil {
			return err
		}
	}
	if _, err = apply(ctx, labels, action.DryRunNone, false); err == nil {
		slog.Info("Deployed", "release", i.String(), "chart", rendered.Chart.Name(), "version", rendered.Chart.Metadata.Version)
	}
	return err
}

// isCurrent looks at more than our label, because an upgrade by hand keeps a release's labels.
func (i *installer) isCurrent(source string, values map[string]any) bool {
	last := i.last()
	if last == nil || last.Info.Status != common.StatusDeployed || last.Labels[labelSource] != source ||
		(i.Packed == nil && !sameVersion(last.Chart.Metadata.Version, i.Version)) {
		return false
	}
	// Helm reads every stored number as a float.
	var stored map[string]any
	text, _ := json.Marshal(values)
	return json.Unmarshal(text, &stored) == nil && (len(stored)+len(last.Config) == 0 || reflect.DeepEqual(stored, last.Config))
}

func sameVersion(a, b string) bool { return strings.TrimPrefix(a, "v") == strings.TrimPrefix(b, "v") }

// digest returns a hash that fits in a label.
func digest(parts ...any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(parts) // The parts were all read from JSON or YAML.
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// checkTries gives up an upgrade that has been rolled back too often.
func (i *installer) checkTries(try string) error {
	var failures []string
	for _, revision := range i.history {
		why := revision.Info.Description
		if revision.Labels[labelTry] == try && revision.Info.Status == common.StatusFailed && !strings.HasPrefix(why, interrupted) && !strings.HasSuffix(why, context.Canceled.Error()) {
			failures = append(failures, why)
		}
	}
	if len(failures) < maxTries || i.newest(common.StatusDeployed) == nil {
		return nil
	}
	return finalf("after %d tries the upgrade waits for an edit, or a new value of the annotation %s: %s", len(failures), protocol.AnnotationRetryCharts, failures[len(failures)-1])
}

// checkSameChart refuses to turn a release that must stay into one of another chart, which would uninstall it in effect.
func (i *installer) checkSameChart(ctx context.Context) error {
	chart, err := i.load()
	last := i.last()
	if err != nil || last == nil || last.Chart.Name() == chart.Name() {
		return err
	}
	why, err := i.whyKept(ctx)
	if err != nil || why == "" {
		return err
	}
	return finalf("the release is of the chart %s, and does not become one of %s because %s; correct the chart, or set uninstall to true first", last.Chart.Name(), chart.Name(), why)
}

func (i *installer) install(ctx context.Context, labels map[string]string, dryRun action.DryRunStrategy, ignoreOwners bool) (*releasev1.Release, error) {
	chart, values, err := i.inputs()
	if err != nil {
		return nil, err
	}
	_, err = i.run.guest.typed.CoreV1().Namespaces().Get(ctx, i.Namespace, metav1.GetOptions{})
	if err != nil && !apierrors.IsNotFound(err) {
		return nil, err
	}
	install := action.NewInstall(i.helm(ctx))
	install.ReleaseName, install.Namespace, install.CreateNamespace, install.Labels = i.Name, i.Namespace, err != nil, labels
	install.DryRunStrategy, install.WaitStrategy, install.Timeout = dryRun, helmkube.HookOnlyStrategy, i.hookTimeout()
	install.Replace, install.SkipCRDs, install.ForceConflicts, install.WaitOptions = true, true, true, untilStopped(ctx)
	install.TakeOwnership = ignoreOwners
	result, err := install.RunWithContext(ctx, chart, values)
	revision, _ := result.(*releasev1.Release)
	return revision, err
}

func (i *installer) upgrade(ctx context.Context, labels map[string]string, dryRun action.DryRunStrategy, ignoreOwners bool) (*releasev1.Release, error) {
	chart, values, err := i.inputs()
	if err != nil {
		return nil, err
	}
	upgrade := action.NewUpgrade(i.helm(ctx))
	upgrade.Namespace, upgrade.Labels, upgrade.MaxHistory, upgrade.ResetValues = i.Namespace, labels, maxHistory, true
	upgrade.DryRunStrategy, upgrade.WaitStrategy, upgrade.Timeout = dryRun, helmkube.HookOnlyStrategy, i.hookTimeout()
	upgrade.ServerSideApply, upgrade.ForceConflicts, upgrade.WaitOptions = "true", true, untilStopped(ctx)
	upgrade.TakeOwnership = ignoreOwners
	result, err := upgrade.RunWithContext(ctx, i.Name, chart, values)
	revision, _ := result.(*releasev1.Release)
	return revision, err
}

// rollBack runs no hooks. Nobody has asked for the rollback, and a hook could undo a migration of data.
func (i *installer) rollBack(ctx context.Context, to *releasev1.Release) error {
	rollback := action.NewRollback(i.helm(ctx))
	rollback.Version, rollback.MaxHistory, rollback.DisableHooks, rollback.WaitStrategy = to.Version, maxHistory, true, helmkube.HookOnlyStrategy
	rollback.ServerSideApply, rollback.ForceConflicts = "true", true
	return rollback.Run(i.Name)
}
