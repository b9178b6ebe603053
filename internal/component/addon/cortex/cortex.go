// Package cortex builds Cortex, and the Prometheus agent that sends it the
// guest's metrics. Both run on the host, so that they keep working when the guest fails.
package cortex

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/component"
	"github.com/function-managed-cluster/function-managed-cluster/internal/manifest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	image = "quay.io/cortexproject/cortex:v1.21.1"

	// shared is the component label of the objects that all of Cortex's components use.
	shared = "cortex"

	roleConfig        = "cortex-config"
	roleRuntimeConfig = "cortex-runtime-config"
	roleGossip        = "cortex-gossip"
	roleDiscovery     = "cortex-frontend-discovery"
	roleMonolithPods  = "cortex-all-pods"

	// tenant is what Cortex calls the only tenant while auth_enabled is off. The
	// agent always sends it, so that earlier samples stay visible if auth_enabled is turned on.
	tenant = "fake"
)

var root = cluster.Spec.Child("addons", "cortex")

const (
	rootPath   = "addons.cortex"
	components = rootPath + ".components.*"
)

var rules = spec.Rules{
	Features: []spec.Feature{{Path: rootPath, Workloads: []string{rootPath, rootPath + ".prometheus", components}}},
	Storage:  []string{components + ".storage"},
	Alternatives: [][]string{
		{rootPath + ".storage.s3", rootPath + ".storage.gcs", rootPath + ".storage.azure"},
		{rootPath + ".serviceAccount.name", rootPath + ".serviceAccount.annotations"},
	},
	// A component's own settings override the shared ones, so what the platform enforces for all
	// components must also overrule each component's.
	Seal: func(e *spec.Editor) {
		for _, one := range spec.Expand(e.Spec, components) {
			e.OverruleAt(one+".resources", rootPath+".resources")
			e.OverruleAt(one+".podTemplate", rootPath+".podTemplate")
		}
	},
}

// Component builds spec.addons.cortex.
var Component = component.Component{
	Name:      "cortex",
	DependsOn: []string{"keys"},
	Condition: v1alpha1.ConditionAddonsReady,
	Rules:     rules,
	Build:     build,
}

func build(in component.Input) component.Result {
	c, v := in.Cluster, in.NewValidator()
	spec := in.Spec.Addons.Cortex
	if spec == nil || spec.Off() {
		return component.Result{}
	}
	cx := resolve(in, v, withOwnBuckets(c, v, *spec))
	config := cx.config()
	configFile := config.YAML()
	revision := cluster.Hash(configFile)

	status := cx.status()
	result := component.Result{Status: v1alpha1.Status{Cortex: &status}}
	configMap := cx.configMap(configFile)
	runtimeConfig := &corev1.ConfigMap{ObjectMeta: c.Meta(shared, roleRuntimeConfig), Data: map[string]string{runtimeConfigKey: tree.YAML(cx.runtimeConfig)}}
	result.Objects = append([]manifest.Object{configMap, runtimeConfig}, cx.services()...)
	if spec.ServiceAccount.Name == "" {
		result.Objects = append(result.Objects, cx.account())
	}
	for _, p := range cx.parts {
		built := cx.workload(p, revision)
		built.Config = &component.Config{Map: configMap, Key: configKey}
		result.Workloads = append(result.Workloads, built)
		result.Objects = append(result.Objects, podspec.PDB(c, p.role, p.role))
	}
	if cx.agent != nil {
		cx.agent.addTo(&result, in, status.RemoteWriteURL)
	}
	if c.Network.Isolate {
		result.Objects = append(result.Objects, cx.isolation())
	}
	result.Findings = v.Findings().With(validate.Findings{Warnings: config.Warnings})
	return result
}

func (cx *install) configMap(configFile string) *corev1.ConfigMap {
	config := &corev1.ConfigMap{ObjectMeta: cx.c.Meta(shared, roleConfig), Data: map[string]string{configKey: configFile}}
	config.Annotations = cx.withReplication(config.Annotations)
	return config
}

func (cx *install) account() *corev1.ServiceAccount {
	account := &corev1.ServiceAccount{ObjectMeta: cx.c.Meta(shared, shared), AutomountServiceAccountToken: new(false)}
	account.Annotations = manifest.With(account.Annotations, cx.spec.ServiceAccount.Annotations)
	return account
}

func (cx *install) status() v1alpha1.CortexStatus {
	status := v1alpha1.CortexStatus{
		QueryURL:       cx.url(queryFrontend) + "/prometheus",
		RemoteWriteURL: cx.url(distributor) + "/api/v1/push",
	}
	if cx.ruler != nil {
		status.RulerURL = cx.url(ruler)
	}
	if cx.alertmanager != nil {
		status.AlertmanagerURL = cx.url(alertmanager)
	}
	return status
}

// url returns the URL at which the host's pods reach a component, in either mode.
func (cx *install) url(of *target) string {
	if cx.monolithic {
		of = monolith
	}
	return fmt.Sprintf("http://%s:%d", cx.c.ServiceHost(of.role), httpPort)
}
