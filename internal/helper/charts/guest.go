package charts

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	helmkube "helm.sh/helm/v4/pkg/kube"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// fieldManager is that of the helm command, so that a user's own helm rollback meets no conflict.
const fieldManager = "helm"

func init() { helmkube.ManagedFieldsManager = fieldManager }

// A guest has the clients of the guest's API server. It is also Helm's way to them.
type guest struct {
	config    *rest.Config
	typed     kubernetes.Interface
	dynamic   dynamic.Interface
	metadata  metadata.Interface
	discovery discovery.CachedDiscoveryInterface
	mapper    *restmapper.DeferredDiscoveryRESTMapper
}

func connect(config *rest.Config) (*guest, error) {
	g := &guest{config: rest.CopyConfig(config)}
	g.config.QPS, g.config.Burst, g.config.UserAgent, g.config.WarningHandler = 100, 300, "managed-cluster-charts", rest.NoWarnings{}
	typed, typedErr := kubernetes.NewForConfig(g.config)
	untyped, dynamicErr := dynamic.NewForConfig(g.config)
	partial, metadataErr := metadata.NewForConfig(g.config)
	if err := errors.Join(typedErr, dynamicErr, metadataErr); err != nil {
		return nil, err
	}
	g.typed, g.dynamic, g.metadata, g.discovery = typed, untyped, partial, memory.NewMemCacheClient(typed.Discovery())
	g.mapper = restmapper.NewDeferredDiscoveryRESTMapper(g.discovery)
	return g, nil
}

func (g *guest) ToRESTConfig() (*rest.Config, error) { return rest.CopyConfig(g.config), nil }

func (g *guest) ToDiscoveryClient() (discovery.CachedDiscoveryInterface, error) {
	return g.discovery, nil
}

func (g *guest) ToRESTMapper() (meta.RESTMapper, error) { return g.mapper, nil }

// ToRawKubeConfigLoader is asked only for a default namespace, which each of Helm's clients is given instead.
func (g *guest) ToRawKubeConfigLoader() clientcmd.ClientConfig {
	return clientcmd.NewDefaultClientConfig(clientcmdapi.Config{}, &clientcmd.ConfigOverrides{})
}

const (
	leaseName     = "managed-cluster-charts"
	leaseDuration = 40 * time.Second

	// leaseWait is long enough for the Lease of a pod that was killed to expire.
	leaseWait = 3 * leaseDuration
)

// exclusively calls work while it holds a Lease in the guest. The function runs one Job at a time, but
// the pod of a deleted Job can outlive it, and a release that is pending must be taken for interrupted.
func (g *guest) exclusively(ctx context.Context, work func(context.Context) error) error {
	if _, err := g.discovery.ServerVersion(); err != nil {
		return fmt.Errorf("cannot reach the guest: %w", err)
	}
	leading := make(chan context.Context, 1)
	elector, err := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		Lock: &resourcelock.LeaseLock{
			LeaseMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: leaseName},
			Client:    g.typed.CoordinationV1(), LockConfig: resourcelock.ResourceLockConfig{Identity: string(uuid.NewUUID())},
		},
		LeaseDuration: leaseDuration, RenewDeadline: leaseDuration * 3 / 4, RetryPeriod: 2 * time.Second, ReleaseOnCancel: true,
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: func(ctx context.Context) { leading <- ctx }, OnStoppedLeading: func() {}},
	})
	if err != nil {
		return err
	}

	// The Lease is given up only after work has returned.
	holding, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	released := make(chan struct{})
	go func() {
		defer close(released)
		elector.Run(holding)
	}()
	defer func() {
		giveUp()
		<-released
	}()

	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(leaseWait):
		return fmt.Errorf("cannot get the guest's Lease %s/%s, which another Job may hold", metav1.NamespaceSystem, leaseName)
	case led := <-leading:
		led, cancel := context.WithCancel(led)
		defer cancel()
		defer context.AfterFunc(ctx, cancel)()
		return work(led)
	}
}

func (g *guest) nodes(ctx context.Context) (protocol.Nodes, error) {
	list, err := g.typed.CoreV1().Nodes().List(ctx, metav1.ListOptions{ResourceVersion: "0"})
	if err != nil {
		return protocol.Nodes{}, err
	}
	var nodes protocol.Nodes
	for _, node := range list.Items {
		nodes.Total++
		if slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
			return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
		}) {
			nodes.Ready++
		}
	}
	return nodes, nil
}
