package charts

import (
	"context"
	"fmt"
	"slices"
	"strings"

	helmkube "helm.sh/helm/v4/pkg/kube"
	releasev1 "helm.sh/helm/v4/pkg/release/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/cli-runtime/pkg/resource"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

var (
	kindNamespace   = schema.GroupKind{Kind: "Namespace"}
	kindClaim       = schema.GroupKind{Kind: "PersistentVolumeClaim"}
	kindVolume      = schema.GroupKind{Kind: "PersistentVolume"}
	kindCRD         = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
	kindStatefulSet = schema.GroupKind{Group: "apps", Kind: "StatefulSet"}
	kindDaemonSet   = schema.GroupKind{Group: "apps", Kind: "DaemonSet"}
	kindCSIDriver   = schema.GroupKind{Group: "storage.k8s.io", Kind: "CSIDriver"}
)

// isStorage is true of the kinds that manifests are not pruned of either.
func isStorage(kind schema.GroupKind) bool {
	return slices.Contains([]schema.GroupKind{kindNamespace, kindClaim, kindVolume, kindCRD}, kind)
}

func isBuiltIn(kind schema.GroupKind) bool {
	return scheme.Scheme.IsGroupRegistered(kind.Group) || kind.Group == "apiregistration.k8s.io" || kind == kindCRD
}

// holdsData counts every custom resource, because its operator may delete a database along with it.
func holdsData(object *unstructured.Unstructured) bool {
	kind := idOf(object).GroupKind
	claims, _, _ := unstructured.NestedSlice(object.Object, "spec", "volumeClaimTemplates")
	return isStorage(kind) || !isBuiltIn(kind) || (kind == kindStatefulSet && len(claims) > 0)
}

// consent returns what a live object's annotation says about deleting it.
func consent(live *unstructured.Unstructured) (given, refused bool) {
	value, isSet := live.GetAnnotations()[protocol.AnnotationPrune]
	return value == "true", isSet && value != "true"
}

// providesNetwork recognizes a network plugin by the CNI folders that it mounts from every node.
func providesNetwork(object *unstructured.Unstructured) bool {
	volumes, _, _ := unstructured.NestedSlice(object.Object, "spec", "template", "spec", "volumes")
	return idOf(object).GroupKind == kindDaemonSet && slices.ContainsFunc(volumes, func(volume any) bool {
		fields, _ := volume.(map[string]any)
		path, _, _ := unstructured.NestedString(fields, "hostPath", "path")
		return slices.Contains(strings.Split(path, "/"), "cni")
	})
}

// whyKept says why the release is not uninstalled unless the spec asks for just that, or returns "".
func (r *release) whyKept(ctx context.Context) (string, error) {
	objects, err := r.owned(ctx, "")
	if err != nil {
		return "", err
	}
	for _, object := range objects {
		switch given, _ := consent(object); {
		case given:
		case providesNetwork(object):
			return fmt.Sprintf("%s is a network plugin", idOf(object)), nil
		case idOf(object).GroupKind == kindCSIDriver:
			return fmt.Sprintf("volumes may need %s", idOf(object)), nil
		case holdsData(object):
			return fmt.Sprintf("%s may hold data", idOf(object)), nil
		}
	}
	for _, hook := range r.last().Hooks {
		if objects, _ := parse(hook.Manifest); slices.ContainsFunc(objects, holdsData) && !slices.Contains(hook.Events, releasev1.HookTest) {
			return fmt.Sprintf("its hook %s %s may hold data", hook.Kind, hook.Name), nil
		}
	}
	if hooks := podHooks(r.last(), deleteEvents...); len(hooks) > 0 {
		return fmt.Sprintf("its hook %s may delete data", hooks[0].title), nil
	}
	return "", nil
}

// deletable returns those of some live objects that may be deleted, and warns of the others. asked
// says of an object that holds data whether its deletion was asked for even without an annotation.
func (r *release) deletable(objects []*unstructured.Unstructured, asked func(schema.GroupKind) bool) (deletable []*unstructured.Unstructured) {
	var staying []*unstructured.Unstructured
	for _, object := range objects {
		given, refused := consent(object)
		switch {
		case refused, object.GetAnnotations()[helmkube.ResourcePolicyAnno] == helmkube.KeepPolicy:
			staying = append(staying, object)
		case holdsData(object) && !given && !asked(idOf(object).GroupKind):
			staying = append(staying, object)
			r.keep(object)
		default:
			deletable = append(deletable, object)
		}
	}
	return slices.DeleteFunc(deletable, func(holder *unstructured.Unstructured) bool {
		needed := r.isNeeded(holder) || slices.ContainsFunc(staying, func(object *unstructured.Unstructured) bool { return contains(holder, object) })
		if needed {
			r.keep(holder)
		}
		return needed
	})
}

func never(schema.GroupKind) bool { return false }

func (r *release) keep(object *unstructured.Unstructured) {
	if !slices.Contains(r.kept, idOf(object)) {
		r.kept = append(r.kept, idOf(object))
	}
}

// isNeeded is true of Kubernetes's own namespaces, and of those that the spec has a release in.
func (r *release) isNeeded(object *unstructured.Unstructured) bool {
	name := object.GetName()
	return idOf(object).GroupKind == kindNamespace && (name == metav1.NamespaceDefault || strings.HasPrefix(name, "kube-") ||
		slices.ContainsFunc(r.run.Releases, func(listed protocol.Release) bool { return listed.Namespace == name && !listed.Uninstall }))
}

// contains reports whether deleting a Namespace or a CRD would also delete an object.
func contains(holder, object *unstructured.Unstructured) bool {
	group, _, _ := unstructured.NestedString(holder.Object, "spec", "group")
	kind, _, _ := unstructured.NestedString(holder.Object, "spec", "names", "kind")
	return (idOf(holder).GroupKind == kindNamespace && holder.GetName() == object.GetNamespace()) ||
		(idOf(holder).GroupKind == kindCRD && idOf(object).GroupKind == schema.GroupKind{Group: group, Kind: kind})
}

// sweep deletes what earlier revisions have left behind, as a failed or an interrupted one does.
func (r *release) sweep(ctx context.Context) error {
	left, err := r.owned(ctx, r.history[len(r.history)-1].Manifest)
	if err != nil {
		return err
	}
	r.kept = nil // A hook's objects were kept only so that the hook could use them again.
	return r.delete(ctx, r.deletable(left, never))
}

func (r *release) delete(ctx context.Context, objects []*unstructured.Unstructured) error {
	for _, object := range objects {
		client, err := r.locate(object)
		if client != nil {
			err = client.Delete(ctx, object.GetName(), metav1.DeleteOptions{
				Preconditions: &metav1.Preconditions{UID: new(object.GetUID())}, PropagationPolicy: new(metav1.DeletePropagationBackground),
			})
		}
		if err != nil && !apierrors.IsNotFound(err) {
			return fmt.Errorf("cannot delete %s: %w", idOf(object), err)
		}
	}
	return nil
}

// A guardedClient is Helm's client, except that it deletes no object which is to stay. Helm deletes
// only through these two methods.
type guardedClient struct {
	*helmkube.Client

	ctx     context.Context
	release *release
}

// Update is called for an install, an upgrade or a rollback. It deletes the originals that are no targets.
func (c *guardedClient) Update(originals, targets helmkube.ResourceList, options ...helmkube.ClientUpdateOption) (*helmkube.Result, error) {
	dropped, err := c.filter(originals.Difference(targets), never, c.release.owns)
	if err != nil {
		return &helmkube.Result{}, err
	}
	return c.Client.Update(append(originals.Intersect(targets), dropped...), targets, options...)
}

// Delete is called for an uninstall, and for a hook that has ended or is to run again.
func (c *guardedClient) Delete(resources helmkube.ResourceList, policy metav1.DeletionPropagation) (*helmkube.Result, []error) {
	asked := func(kind schema.GroupKind) bool { return c.release.Uninstall && !isStorage(kind) }
	resources, err := c.filter(resources, asked, func(*unstructured.Unstructured) bool { return true })
	if err != nil {
		return nil, []error{err}
	} else if len(resources) == 0 {
		return &helmkube.Result{}, nil
	}
	return c.Client.Delete(resources, policy)
}

func (c *guardedClient) filter(resources helmkube.ResourceList, asked func(schema.GroupKind) bool, ours func(*unstructured.Unstructured) bool) (deletable helmkube.ResourceList, _ error) {
	var objects []*unstructured.Unstructured
	infos := map[*unstructured.Unstructured]*resource.Info{}
	for _, info := range resources {
		named := &unstructured.Unstructured{}
		named.SetGroupVersionKind(info.Mapping.GroupVersionKind)
		named.SetNamespace(info.Namespace)
		named.SetName(info.Name)
		live, err := c.release.live(c.ctx, named)
		if err != nil {
			return nil, err
		}
		if live != nil && ours(live) {
			objects, infos[live] = append(objects, live), info
		}
	}
	for _, object := range c.release.deletable(objects, asked) {
		deletable.Append(infos[object])
	}
	return deletable, nil
}
