package charts

import (
	"context"
	"fmt"
	"slices"
	"time"

	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
)

// annotationChart on an object from a folder crds/ names the chart that may upgrade it.
const annotationChart = "managedcluster.fn.crossplane.io/chart"

// applyCRDs creates and upgrades the objects in the chart's folders crds/, where Helm would only create
// them. Charts often carry the CRDs of others, such as Gateway API's, so one that came from elsewhere is left alone.
func (i *installer) applyCRDs(ctx context.Context) error {
	chart, values, err := i.inputs()
	if err != nil {
		return err
	}
	if err := chartutil.ProcessDependencies(chart, values); err != nil { // This drops the subcharts that are off.
		return err
	}
	var applied []*unstructured.Unstructured
	for _, file := range chart.CRDObjects() {
		objects, err := parse(string(file.File.Data))
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", file.Filename, err)
		}
		for _, object := range objects {
			changed, err := i.applyCRD(ctx, chart.Name(), object)
			if err != nil {
				return fmt.Errorf("cannot apply %s of %s: %w", idOf(object), file.Filename, err)
			}
			if changed && idOf(object).GroupKind == kindCRD {
				applied = append(applied, object)
			}
		}
	}
	for _, crd := range applied {
		err := wait.PollUntilContextTimeout(ctx, 200*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) { return i.serves(crd), nil })
		if err != nil {
			return fmt.Errorf("the guest does not serve %s: %w", idOf(crd), err)
		}
	}
	return nil
}

func (i *installer) applyCRD(ctx context.Context, chart string, object *unstructured.Unstructured) (applied bool, _ error) {
	client, err := i.locate(object, object.GroupVersionKind().Version)
	if err != nil {
		return false, err
	} else if client == nil {
		return false, fmt.Errorf("the guest has no kind %s", object.GroupVersionKind())
	}
	live, err := i.live(ctx, object)
	if err != nil {
		return false, err
	}
	if live != nil {
		from, release := live.GetAnnotations()[annotationChart], live.GetAnnotations()[annotationRelease]
		if isOurs := from == chart || i.owns(live) || (i.TakeOver && from+release == ""); !isOurs {
			return false, nil
		}
	}
	object.SetAnnotations(labels.Merge(object.GetAnnotations(), labels.Set{annotationChart: chart}))
	_, err = client.Apply(ctx, object.GetName(), object, metav1.ApplyOptions{FieldManager: fieldManager, Force: true})
	return true, err
}

// serves reports whether the guest's discovery has each version that a CRD serves.
func (i *installer) serves(crd *unstructured.Unstructured) bool {
	group, _, _ := unstructured.NestedString(crd.Object, "spec", "group")
	kind, _, _ := unstructured.NestedString(crd.Object, "spec", "names", "kind")
	versions, _, _ := unstructured.NestedSlice(crd.Object, "spec", "versions")
	mapper := i.run.guest.mapper
	missing := slices.ContainsFunc(versions, func(version any) bool {
		fields, _ := version.(map[string]any)
		name, _ := fields["name"].(string)
		_, err := mapper.RESTMapping(schema.GroupKind{Group: group, Kind: kind}, name)
		return fields["served"] == true && err != nil
	})
	if missing {
		mapper.Reset()
	}
	return !missing
}
