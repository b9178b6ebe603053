package program

import (
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// CheckGate refuses a feature gate that the release lacks, or has locked to the other value.
func (p *Checker) CheckGate(at *field.Path, name string, on bool) {
	p.checkName(at, Gates, "feature gate", name)
	release, _ := p.release()
	if mark := release.Names[Gates][name]; (mark == LockedOn && !on) || (mark == LockedOff && on) {
		p.refuse(at, name, "%s has the feature gate %q locked to %t, and does not start with another value; remove it", p.title(), name, !on)
	}
}

// CheckGatesIn checks the featureGates of a program's config file.
func (p *Checker) CheckGatesIn(at *field.Path, config tree.Map) {
	gates, _ := config["featureGates"].(tree.Map)
	for _, name := range slices.Sorted(maps.Keys(gates)) {
		if on, isBool := gates[name].(bool); isBool {
			p.CheckGate(at.Child("featureGates").Key(name), name, on)
		}
	}
}

// A GatedSetting is a key of a KubeletConfiguration with which a kubelet does not start while a feature
// gate is off.
type GatedSetting struct {
	Key, Gate string

	// Default is the duration that needs no gate, if the key has one.
	Default time.Duration
}

// GatedSettings are those of the releases in the table.
var GatedSettings = []GatedSetting{
	{Key: "cpuCFSQuotaPeriod", Gate: "CustomCPUCFSQuotaPeriod", Default: 100 * time.Millisecond},
	{Key: "crashLoopBackOff.maxContainerRestartPeriod", Gate: "KubeletCrashLoopBackOffMax"},
	{Key: "defaultPodSysctls", Gate: "DefaultPodSysctls"},
	{Key: "enableSystemLogQuery", Gate: "NodeLogQuery"},
	{Key: "imageMaximumGCAge", Gate: "ImageMaximumGCAge"},
	{Key: "imagePullCredentialsVerificationPolicy", Gate: "KubeletEnsureSecretPulledImages"},
	{Key: "memorySwap.swapBehavior", Gate: "NodeSwap"},
	{Key: "preloadedImagesVerificationAllowlist", Gate: "KubeletEnsureSecretPulledImages"},
	{Key: "serverTLSBootstrap", Gate: "RotateKubeletServerCertificate"},
	{Key: "shutdownGracePeriod", Gate: "GracefulNodeShutdown"},
	{Key: "shutdownGracePeriodByPodPriority", Gate: "GracefulNodeShutdownBasedOnPodPriority"},
	{Key: "shutdownGracePeriodCriticalPods", Gate: "GracefulNodeShutdown"},
}

func (s GatedSetting) isSetIn(config tree.Map) bool {
	switch value := tree.Get(config, s.Key).(type) {
	case bool:
		return value
	case []any:
		return len(value) > 0
	case tree.Map:
		return len(value) > 0
	case string:
		if duration, err := time.ParseDuration(value); err == nil {
			return duration != s.Default
		}
		return value != ""
	}
	return false
}

// CheckKubeletConfig checks a KubeletConfiguration. inherited has the gates that the distribution sets
// for every kubelet.
func (p *Checker) CheckKubeletConfig(at *field.Path, config, inherited tree.Map) {
	p.CheckGatesIn(at, config)
	p.checkKubeletValues(at, config)
	own, _ := config["featureGates"].(tree.Map)
	gates := tree.Merge(inherited, own)
	release, _ := p.release()
	for _, setting := range GatedSettings {
		// AllAlpha and AllBeta turn on gates that the table cannot tell from others.
		byDefault := gates[setting.Gate] == nil && gates["AllAlpha"] != true && gates["AllBeta"] != true
		mark := release.Names[Gates][setting.Gate]
		isOff := (mark == Off && byDefault) || ((mark == Off || mark == On) && gates[setting.Gate] == false)
		if isOff && setting.isSetIn(config) {
			p.refuse(at.Child(setting.Key), setting.Gate, "%s does not start with this setting while the feature gate %s is off; set %s: true in the featureGates beside it, or turn the setting off",
				p.title(), setting.Gate, setting.Gate)
		}
	}
}
