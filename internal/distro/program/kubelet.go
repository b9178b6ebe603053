package program

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// No trial has a machine's kubelet, and a pool's kubelet reads some values only once it is on a node.
// So the values that people commonly tune are checked here.

// kubeletChoices are the keys that take one of a few words.
var kubeletChoices = map[string][]string{
	"cpuManagerPolicy":        {"none", "static"},
	"hairpinMode":             {"promiscuous-bridge", "hairpin-veth", "none"},
	"memoryManagerPolicy":     {"None", "Static"},
	"memorySwap.swapBehavior": {"NoSwap", "LimitedSwap"},
	"topologyManagerPolicy":   {"none", "best-effort", "restricted", "single-numa-node"},
	"topologyManagerScope":    {"container", "pod"},
}

// kubeletRanges have the lowest and the highest number that a key takes.
var kubeletRanges = map[string][2]int64{
	"containerLogMaxFiles":        {2, math.MaxInt32},
	"imageGCHighThresholdPercent": {0, 100},
	"imageGCLowThresholdPercent":  {0, 100},
	"maxParallelImagePulls":       {1, math.MaxInt32},
	"maxPods":                     {0, math.MaxInt32},
	"oomScoreAdj":                 {-1000, 1000},
	"podsPerCore":                 {0, math.MaxInt32},
	"readOnlyPort":                {0, math.MaxUint16},
}

var (
	reservable      = []string{"cpu", "memory", "ephemeral-storage", "pid"}
	evictionSignals = []string{
		"memory.available", "allocatableMemory.available", "pid.available", "nodefs.available", "nodefs.inodesFree",
		"imagefs.available", "imagefs.inodesFree", "containerfs.available", "containerfs.inodesFree",
	}
)

// kubeletMaps are the keys whose values are maps, with the names and the values that each takes.
var kubeletMaps = map[string]struct {
	names []string
	takes func(string) bool
	form  string
}{
	"kubeReserved":            {reservable, isQuantity, "a quantity, such as 500m or 1Gi"},
	"systemReserved":          {reservable, isQuantity, "a quantity, such as 500m or 1Gi"},
	"evictionHard":            {evictionSignals, isThreshold, "a percentage or a quantity above zero, such as 10% or 500Mi"},
	"evictionSoft":            {evictionSignals, isThreshold, "a percentage or a quantity above zero, such as 10% or 500Mi"},
	"evictionSoftGracePeriod": {evictionSignals, isDuration, "a duration, such as 90s"},
}

// checkKubeletValues refuses values of the right type with which a kubelet does not start.
func (p *Checker) checkKubeletValues(at *field.Path, config tree.Map) {
	refuse := func(at *field.Path, format string, args ...any) {
		p.refuse(at, "value", "%s does not start with this value; "+format, append([]any{p.title()}, args...)...)
	}
	// A later release may know more words and names.
	_, knowsNames := p.release()

	for _, key := range slices.Sorted(maps.Keys(kubeletChoices)) {
		if word := tree.Text(config, key); knowsNames && word != "" && !slices.Contains(kubeletChoices[key], word) {
			refuse(at.Child(key), "use one of %s", strings.Join(kubeletChoices[key], ", "))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(kubeletRanges)) {
		if number, given := config[key].(int64); given && (number < kubeletRanges[key][0] || number > kubeletRanges[key][1]) {
			refuse(at.Child(key), "use a number from %d to %d", kubeletRanges[key][0], kubeletRanges[key][1])
		}
	}
	for _, key := range slices.Sorted(maps.Keys(kubeletMaps)) {
		entries, _ := config[key].(tree.Map)
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			if rule := kubeletMaps[key]; knowsNames && !slices.Contains(rule.names, name) {
				refuse(at.Child(key).Key(name), "use one of the names %s", strings.Join(rule.names, ", "))
			} else if text, isText := entries[name].(string); isText && !rule.takes(text) {
				refuse(at.Child(key).Key(name), "use %s", rule.form)
			} else if key == "evictionSoft" && text != "0%" && text != "100%" && tree.At(config, "evictionSoftGracePeriod", name) == nil {
				refuse(at.Child(key).Key(name), "give the same name a duration in evictionSoftGracePeriod")
			}
		}
	}

	withDefaults := tree.Merge(tree.Map{"imageGCLowThresholdPercent": int64(80), "imageGCHighThresholdPercent": int64(85)}, config)
	low, _ := withDefaults["imageGCLowThresholdPercent"].(int64)
	if high, given := withDefaults["imageGCHighThresholdPercent"].(int64); given && low >= high {
		refuse(at.Child("imageGCLowThresholdPercent"), "it is %d, and must be below imageGCHighThresholdPercent, which is %d", low, high)
	}
	if pulls, _ := config["maxParallelImagePulls"].(int64); pulls > 1 && config["serializeImagePulls"] == true {
		refuse(at.Child("maxParallelImagePulls"), "set serializeImagePulls to false")
	}
	whole, _ := time.ParseDuration(tree.Text(config, "shutdownGracePeriod"))
	if critical, _ := time.ParseDuration(tree.Text(config, "shutdownGracePeriodCriticalPods")); critical > whole {
		refuse(at.Child("shutdownGracePeriodCriticalPods"), "it is a part of shutdownGracePeriod, so make that at least as long")
	}
}

// signOf returns the sign of a quantity, or -1 if the text is none.
func signOf(text string) int {
	var quantity resource.Quantity
	if len(decode.Strict(field.NewPath("quantity"), text, &quantity)) > 0 {
		return -1
	}
	return quantity.Sign()
}

func isQuantity(text string) bool { return signOf(text) >= 0 }

func isThreshold(text string) bool {
	if number, isPercentage := strings.CutSuffix(text, "%"); isPercentage {
		percent, err := strconv.ParseFloat(number, 64)
		return err == nil && percent >= 0 && percent <= 100
	}
	return signOf(text) > 0
}

func isDuration(text string) bool {
	duration, err := time.ParseDuration(text)
	return err == nil && duration >= 0
}
