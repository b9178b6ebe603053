// Command cloudcontroller is a cloud controller manager for the end-to-end tests. It runs Kubernetes's
// own controllers for Nodes and Services against the guest of KUBECONFIG. Its cloud is on the host,
// as KubeVirt's is.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/cloud-provider/controllers/node"
	"k8s.io/cloud-provider/controllers/service"
	"k8s.io/component-base/featuregate"
	"k8s.io/component-base/metrics/prometheus/controllers"
)

const name = "cloud-controller-manager"

func main() {
	namespace := flag.String("namespace", "", "the host's namespace that has the cloud's ConfigMap")
	cluster := flag.String("cluster-name", "", "the cluster's name, which starts the name of that ConfigMap")
	flag.Parse()
	log.Fatal(run(context.Background(), *namespace, *cluster))
}

func run(ctx context.Context, namespace, cluster string) error {
	hostConfig, hostErr := rest.InClusterConfig()
	guestConfig, guestErr := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	identity, nameErr := os.Hostname()
	if err := errors.Join(hostErr, guestErr, nameErr); err != nil {
		return err
	}
	guest := kubernetes.NewForConfigOrDie(guestConfig)
	provider := &cloud{configMaps: kubernetes.NewForConfigOrDie(hostConfig).CoreV1().ConfigMaps(namespace), name: cluster + "-cloud"}

	factory := informers.NewSharedInformerFactory(guest, 0)
	watched := factory.Core().V1()
	nodes, nodesErr := node.NewCloudNodeController(watched.Nodes(), guest, provider, time.Minute, 1, 1)
	services, servicesErr := service.New(provider, guest, watched.Services(), watched.Nodes(), cluster, featuregate.NewFeatureGate())
	if err := errors.Join(nodesErr, servicesErr); err != nil {
		return err
	}

	metrics := controllers.NewControllerManagerMetrics(name)
	leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
		Lock: &resourcelock.LeaseLock{
			LeaseMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceSystem, Name: name},
			Client:    guest.CoordinationV1(), LockConfig: resourcelock.ResourceLockConfig{Identity: identity},
		},
		LeaseDuration: 15 * time.Second, RenewDeadline: 10 * time.Second, RetryPeriod: 2 * time.Second,
		Callbacks: leaderelection.LeaderCallbacks{
			OnStartedLeading: func(ctx context.Context) {
				factory.Start(ctx.Done())
				go nodes.RunWithContext(ctx, metrics)
				services.Run(ctx, 1, metrics)
			},
			OnStoppedLeading: func() {},
		},
	})
	return errors.New("the lease is lost")
}
