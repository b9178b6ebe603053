package e2e

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A kube is a connection to an API server: the host's or a guest's.
type kube struct {
	client.Client
	clientset *kubernetes.Clientset
	config    *rest.Config
}

func connect(config *rest.Config) (*kube, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1
	config.Timeout = 20 * time.Second
	config.WarningHandler = rest.NoWarnings{}
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	objects, err := client.New(config, client.Options{HTTPClient: httpClient})
	if err != nil {
		return nil, err
	}
	clientset, err := kubernetes.NewForConfigAndClient(config, httpClient)
	return &kube{Client: objects, clientset: clientset, config: config}, err
}

// refresh reads the object that obj names into obj.
func (k *kube) refresh(obj client.Object) error {
	return k.Get(ctx, client.ObjectKeyFromObject(obj), obj)
}

// lacks returns nil if the object that obj names doesn't exist.
func (k *kube) lacks(obj client.Object) error {
	err := k.refresh(obj)
	if err == nil {
		return fmt.Errorf("%s still exists, with finalizers %v", obj.GetName(), obj.GetFinalizers())
	}
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

func named(namespace, name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: namespace, Name: name}
}

func object(apiVersion, kind, namespace, name string) *unstructured.Unstructured {
	u := &unstructured.Unstructured{}
	u.SetAPIVersion(apiVersion)
	u.SetKind(kind)
	u.SetNamespace(namespace)
	u.SetName(name)
	return u
}

// text returns the string at a path, or "" if there is none.
func text(u *unstructured.Unstructured, path ...string) string {
	s, _, _ := unstructured.NestedString(u.Object, path...)
	return s
}

func conditions(u *unstructured.Unstructured) []metav1.Condition {
	var decoded struct {
		Status struct {
			Conditions []metav1.Condition `json:"conditions"`
		} `json:"status"`
	}
	if runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, &decoded) != nil {
		return nil
	}
	return decoded.Status.Conditions
}

// isTrue returns nil if each of the conditions is True, and not for an older generation.
func isTrue(u *unstructured.Unstructured, types ...string) error {
	all := conditions(u)
	for _, typ := range types {
		c := meta.FindStatusCondition(all, typ)
		if c == nil || c.Status != metav1.ConditionTrue {
			return fmt.Errorf("%s %s is not %s:\n%s", u.GetKind(), u.GetName(), typ, describeConditions(u))
		}
		if c.ObservedGeneration != 0 && c.ObservedGeneration != u.GetGeneration() {
			return fmt.Errorf("%s of %s %s is for an older generation", typ, u.GetKind(), u.GetName())
		}
	}
	return nil
}

func describeConditions(u *unstructured.Unstructured) string {
	var b strings.Builder
	for _, c := range conditions(u) {
		fmt.Fprintf(&b, "  %s=%s %s %s\n", c.Type, c.Status, c.Reason, c.Message)
	}
	return b.String()
}

// run runs a program, with KUBECONFIG pointing at the host, and returns its standard output.
func run(stdin, program string, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return stdout.String(), fmt.Errorf("%s %s: %w: %s", program, strings.Join(args, " "), err, &stderr)
	}
	return stdout.String(), nil
}

func kubectl(args ...string) (string, error) { return run("", "kubectl", args...) }

func kubectlApply(manifest string) error {
	_, err := run(manifest, "kubectl", "apply", "--filename=-")
	return err
}
