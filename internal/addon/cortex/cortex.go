// Package cortex builds Cortex, and the Prometheus agent that sends it the
// guest's metrics. Both run on the host, so that they outlive a sick guest.
package cortex

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/observed"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
	"github.com/function-managed-cluster/function-managed-cluster/internal/wire"
	"github.com/function-managed-cluster/function-managed-cluster/internal/workload"
)

const (
	image = "quay.io/cortexproject/cortex:v1.21.1"

	// shared is the component of the objects that serve all of Cortex's.
	shared = "cortex"

	roleConfig        = "cortex-config"
	roleRuntimeConfig = "cortex-runtime-config"
	roleGossip        = "cortex-gossip"
	roleDiscovery     = "cortex-frontend-discovery"
	roleMonolithPods  = "cortex-all-pods"

	// tenant is what Cortex calls the only tenant while auth_enabled is off. The
	// agent always sends it, so that turning that on hides no earlier sample.
	tenant = "fake"
)

var root = cluster.Spec.Child("addons", "cortex")

// Build checks and builds the add-on. It returns nil if it is off.
func Build(c *cluster.Cluster, k *validate.Check, w *observed.World) *workload.Set {
	spec := c.Addons.Cortex
	if spec == nil {
		return nil
	}
	in := resolve(c, k, withOwnBuckets(c, k, *spec))
	if !in.monolithic {
		in.follow(w)
	}
	config := in.config()
	configFile := config.YAML()
	revision := cluster.Hash(configFile)

	status := in.status()
	addon := &workload.Set{Publish: func(s *v1alpha1.Status) { s.Cortex = &status }}
	addon.Warnings = slices.Concat(in.warnings, config.Warnings)
	configMap := in.configMap(configFile)
	addon.Objects = append([]workload.Object{configMap, in.runtimeConfigMap()}, in.services()...)
	if spec.ServiceAccount.Name == "" {
		addon.Objects = append(addon.Objects, in.account())
	}
	for _, p := range in.parts {
		built := in.workload(p, revision)
		built.Config = &workload.Config{Map: configMap, Key: configKey}
		addon.Workloads = append(addon.Workloads, built)
		addon.Objects = append(addon.Objects, workload.Budget(c, p.role, p.role))
	}
	if in.agent != nil {
		in.agent.addTo(addon, w, status.RemoteWriteURL)
	}
	if c.Network.Isolate {
		addon.Objects = append(addon.Objects, in.isolation())
	}
	return addon
}

func storedConfig(c *cluster.Cluster, w *observed.World, role string) wire.Doc {
	return w.Find(observed.Ref{APIVersion: "v1", Kind: "ConfigMap", Name: c.ObjectName(role), Role: role})
}

func (in *install) configMap(configFile string) *corev1.ConfigMap {
	config := &corev1.ConfigMap{ObjectMeta: in.c.Meta(shared, roleConfig), Data: map[string]string{configKey: configFile}}
	config.Annotations = in.withReplication(config.Annotations)
	return config
}

func (in *install) runtimeConfigMap() *corev1.ConfigMap {
	runtimeFile := "{}\n"
	if len(in.runtimeConfig) > 0 {
		runtimeFile = tree.YAML(in.runtimeConfig)
	}
	return &corev1.ConfigMap{ObjectMeta: in.c.Meta(shared, roleRuntimeConfig), Data: map[string]string{runtimeConfigKey: runtimeFile}}
}

func (in *install) account() *corev1.ServiceAccount {
	account := &corev1.ServiceAccount{ObjectMeta: in.c.Meta(shared, shared), AutomountServiceAccountToken: new(false)}
	account.Annotations = cluster.With(account.Annotations, in.spec.ServiceAccount.Annotations)
	return account
}

func (in *install) status() v1alpha1.CortexStatus {
	status := v1alpha1.CortexStatus{
		QueryURL:       in.url(queryFrontend) + "/prometheus",
		RemoteWriteURL: in.url(distributor) + "/api/v1/push",
	}
	if in.ruler != nil {
		status.RulerURL = in.url(ruler)
	}
	if in.alertmanager != nil {
		status.AlertmanagerURL = in.url(alertmanager)
	}
	return status
}

// url is where the host's pods reach a component, whichever pods run it.
func (in *install) url(of *component) string {
	if in.monolithic {
		of = monolith
	}
	return fmt.Sprintf("http://%s:%d", in.c.ServiceHost(of.role), httpPort)
}
