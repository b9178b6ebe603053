package e2e

import (
	"fmt"
	"os"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	clusterAPIVersion   = "managedcluster.fn.crossplane.io/v1alpha1"
	packagedComposition = "managed-cluster"
)

// functionName is the name of the Function that the packaged Composition calls.
var functionName string

// install pushes the packages that hack/e2e built, and installs them as `make laptop` does, with the provider beside them.
func install() error {
	if _, err := run("", repository+"/hack/xpkg", "push"); err != nil {
		return err
	}
	if _, err := run("", repository+"/hack/install", repository+"/example/composition.yaml"); err != nil {
		return err
	}
	if _, err := kubectl("apply", "--filename="+repository+"/deploy/provider-kubernetes.yaml"); err != nil {
		return err
	}
	image := strings.TrimSuffix(os.Getenv("REGISTRY"), "/") + "/function-managed-cluster:" + os.Getenv("VERSION")
	return poll(func() error { return installed(image) })
}

func installed(image string) error {
	for _, want := range []struct {
		object    *unstructured.Unstructured
		condition string
	}{
		{object("pkg.crossplane.io/v1", "Configuration", "", "configuration-managed-cluster"), "Healthy"},
		{object("pkg.crossplane.io/v1", "Provider", "", "crossplane-contrib-provider-kubernetes"), "Healthy"},
		{object("apiextensions.crossplane.io/v1alpha1", "ManagedResourceDefinition", "", "objects.kubernetes.m.crossplane.io"), "Established"},
		{object("apiextensions.crossplane.io/v2", "CompositeResourceDefinition", "", "managedclusters.managedcluster.fn.crossplane.io"), "Established"},
	} {
		if err := host.refresh(want.object); err != nil {
			return err
		}
		if err := isTrue(want.object, want.condition); err != nil {
			return err
		}
	}

	packaged := object("apiextensions.crossplane.io/v1", "Composition", "", packagedComposition)
	if err := host.refresh(packaged); err != nil {
		return err
	}
	steps, _, _ := unstructured.NestedSlice(packaged.Object, "spec", "pipeline")
	functionName, _, _ = unstructured.NestedString(steps[0].(map[string]any), "functionRef", "name")
	function := object("pkg.crossplane.io/v1", "Function", "", functionName)
	if err := host.refresh(function); err != nil {
		return fmt.Errorf("the Composition's function: %w", err)
	}
	if err := isTrue(function, "Healthy"); err != nil {
		return err
	}
	pods, err := functionPods()
	if err != nil {
		return err
	}
	if len(pods) != 1 || pods[0].Spec.Containers[0].Image != image || !podReady(pods[0]) {
		return fmt.Errorf("the function's %d pods are not one ready pod of %s", len(pods), image)
	}
	return nil
}

func functionPods() ([]corev1.Pod, error) {
	var pods corev1.PodList
	err := host.List(ctx, &pods, client.MatchingLabels{"pkg.crossplane.io/function": functionName})
	return pods.Items, err
}

// useInput makes the namespace's later clusters use a Composition with this
// Input, written as YAML in flow style, in place of the packaged one.
func (ns *namespace) useInput(fields string) {
	ns.t.Helper()
	ns.useFunction(functionName, fields)
}

func composition(name, function, input string) string {
	return fmt.Sprintf(`
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: %s}
spec:
  compositeTypeRef: {apiVersion: %s, kind: ManagedCluster}
  mode: Pipeline
  pipeline:
  - step: compose-cluster
    functionRef: {name: %s}
    input: {apiVersion: managedcluster.fn.crossplane.io/v1beta1, kind: Input, %s}`,
		name, clusterAPIVersion, function, input)
}
