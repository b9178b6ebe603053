package validate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
)

// edition starts the record's list of tolerated settings. A release that finds more
// settings unusable must raise it, so that clusters which have those keep running.
const edition = "2"

var listIndex = regexp.MustCompile(`\[\d+\]`)

// Unusable refuses a setting that would be ignored or cannot work, with the way to get
// what was meant. A cluster that had it when an earlier release accepted it gets a
// warning instead, until it is removed. name tells it from others in the same list.
func (k *Check) Unusable(path *field.Path, name, format string, args ...any) {
	id, recorded := settingID(path, name), strings.Fields(k.Recorded.Tolerated)
	isEarlier := k.Recorded.Distribution != "" && (len(recorded) == 0 || recorded[0] != edition)
	if !isEarlier && !slices.Contains(recorded, id) {
		k.Forbid(path, format, args...)
		return
	}
	k.warnings = append(k.warnings, path.String()+": "+fmt.Sprintf(format, args...))
	k.tolerate(path, name)
}

func settingID(path *field.Path, name string) string {
	return cluster.Hash(listIndex.ReplaceAllString(path.String(), ""), name)
}

// tolerate records a setting, so that Unusable lets it pass in later calls.
func (k *Check) tolerate(path *field.Path, name string) {
	k.tolerated = append(k.tolerated, settingID(path, name))
	k.recordTolerated()
}

func (k *Check) recordTolerated() {
	ids := slices.Compact(slices.Sorted(slices.Values(k.tolerated)))
	k.Choices.Tolerated = strings.Join(append([]string{edition}, ids...), " ")
}

// TakeWarnings returns those about the settings that were tolerated since its last call.
func (k *Check) TakeWarnings() []string {
	warnings := k.warnings
	k.warnings = nil
	return warnings
}
