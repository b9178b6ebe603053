package charts

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/action"
	helmkube "helm.sh/helm/v4/pkg/kube"
	"helm.sh/helm/v4/pkg/release/common"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// newcomers returns the listed releases that are not installed. A mistyped name or namespace looks
// like one release that was dropped and another that was added.
func (r *run) newcomers(listed []outcome) (newcomers []outcome) {
	for _, o := range listed {
		if o.err != nil && (o.newest(common.StatusDeployed) == nil || o.isForeign()) {
			newcomers = append(newcomers, o)
		}
	}
	for _, wanted := range r.Releases {
		if skipped := r.release(wanted); wanted.Skip && (skipped.readHistory() != nil || skipped.newest(common.StatusDeployed) == nil) {
			newcomers = append(newcomers, outcome{installer: &installer{release: skipped}})
		}
	}
	return newcomers
}

// remove deals with releases that the spec has dropped or asks to uninstall, and returns those that it has uninstalled.
func (r *run) remove(ctx context.Context, leaving []protocol.Release, listed []outcome) (removed []*release) {
	newcomers := r.newcomers(listed)
	for _, wanted := range leaving {
		release := r.release(wanted)
		gone, err := release.removeIfAllowed(ctx, newcomers)
		if err != nil {
			r.fail(release, fmt.Errorf("it is to be uninstalled, but %w", err))
		} else if wanted.Uninstall {
			r.uninstalled = append(r.uninstalled, wanted.ReleaseName)
		}
		if gone {
			removed = append(removed, release)
		}
	}
	return removed
}

// unlisted returns the releases that have our label, and that the spec does not name.
func (r *run) unlisted(ctx context.Context) (unlisted []protocol.Release, _ error) {
	records, err := r.guest.metadata.Resource(corev1.SchemeGroupVersion.WithResource("secrets")).List(ctx, metav1.ListOptions{LabelSelector: "owner=helm," + labelLineage})
	if err != nil {
		return nil, err
	}
	for _, record := range records.Items {
		name := protocol.ReleaseName{Namespace: record.Namespace, Name: record.Labels["name"]}
		if named := func(other protocol.Release) bool { return other.ReleaseName == name }; !slices.ContainsFunc(r.Releases, named) && !slices.ContainsFunc(unlisted, named) {
			unlisted = append(unlisted, protocol.Release{ReleaseName: name})
		}
	}
	return unlisted, nil
}

func (r *release) removeIfAllowed(ctx context.Context, newcomers []outcome) (gone bool, _ error) {
	if err := r.readHistory(); err != nil || r.last() == nil {
		return false, err
	}
	r.run.guest.mapper.Reset()
	if r.Uninstall {
		if r.isForeign() {
			return false, errForeign
		}
		if err := r.checkSuccessor(ctx, newcomers); err != nil {
			return false, err
		}
		err := r.uninstall(ctx)
		return err == nil, err
	}
	if r.isForeign() {
		return false, nil
	}

	why, err := r.whyKept(ctx)
	switch {
	case err != nil:
		return false, err
	case why != "":
	case r.last().Labels[labelLineage] != r.run.Lineage:
		why = "it is from a snapshot or an earlier ManagedCluster"
	case len(newcomers) > 0:
		why = fmt.Sprintf("release %s, which may be meant to replace it, is not installed yet", newcomers[0].ReleaseName)
	default:
		err := r.uninstall(ctx)
		return err == nil, err
	}
	r.run.warnf("release %s is not among the charts, and stays in the guest because %s; list it again, or list it with uninstall: true", r.ReleaseName, why)
	return false, nil
}

// checkSuccessor keeps a network plugin while a new release fails for any other reason than that this one is in its way.
func (r *release) checkSuccessor(ctx context.Context, newcomers []outcome) error {
	at := slices.IndexFunc(newcomers, func(o outcome) bool { return !isConflict(o.err) })
	if at < 0 {
		return nil
	}
	objects, err := r.owned(ctx, "")
	if err == nil && slices.ContainsFunc(objects, providesNetwork) {
		return fmt.Errorf("it is a network plugin, and release %s, which may be meant to replace it, is not installed yet", newcomers[at].ReleaseName)
	}
	return err
}

func (r *release) uninstall(ctx context.Context) error {
	if err := r.admitHooks(ctx, podHooks(r.last(), deleteEvents...), true); err != nil {
		return err
	}
	// Helm deletes only the last revision's objects, and then forgets the others.
	left, err := r.owned(ctx, r.last().Manifest)
	if err != nil {
		return err
	}
	if err := r.delete(ctx, r.deletable(left, never)); err != nil {
		return err
	}
	// Helm cannot uninstall a release that has an object of a kind which the guest no longer serves.
	if err := r.forgetLostKinds(); err != nil {
		return err
	}

	uninstall := action.NewUninstall(r.helm(ctx))
	uninstall.WaitStrategy, uninstall.Timeout, uninstall.DeletionPropagation = helmkube.HookOnlyStrategy, r.hookTimeout(), "background"
	uninstall.WaitOptions = untilStopped(ctx)
	if _, err := uninstall.Run(r.Name); err != nil {
		return fmt.Errorf("that fails: %w", err)
	}
	slog.Info("Uninstalled", "release", r.String())
	return nil
}

// forgetLostKinds removes from the last revision the objects whose kinds are gone from the guest.
func (r *release) forgetLostKinds() error {
	last := r.last()
	objects, err := parse(last.Manifest)
	if err != nil {
		return err
	}
	var manifest []string
	for _, object := range objects {
		client, err := r.locate(object, object.GroupVersionKind().Version)
		if err != nil {
			return err
		}
		if text, err := object.MarshalJSON(); err != nil {
			return err
		} else if client != nil {
			manifest = append(manifest, "---\n# Source: "+idOf(object).String()+"\n"+string(text))
		}
	}
	if len(manifest) == len(objects) {
		return nil
	}
	last.Manifest = strings.Join(manifest, "")
	return r.storage.Update(last)
}

// maxNamed bounds the objects that one warning names.
const maxNamed = 8

func (r *run) warnOfKept(release *release) {
	kept := slices.DeleteFunc(release.kept, func(object id) bool { return slices.Contains(r.inherited, object) })
	var names []string
	for _, object := range kept[:min(len(kept), maxNamed)] {
		names = append(names, object.String())
	}
	if more := len(kept) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	if len(names) > 0 {
		r.warnf("these objects have left release %s, and stay in the guest because they may hold data; delete them there if you no longer need them: %s",
			release.ReleaseName, strings.Join(names, ", "))
	}
}
