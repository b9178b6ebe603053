package validate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
)

// The record's key "tolerated" holds a version of the checks, followed by the unusable settings that
// the cluster may keep. A release that finds more settings unusable must raise checksVersion, so
// that the clusters which already have those settings keep running.
const (
	keyTolerated  = "tolerated"
	checksVersion = "4"
)

// Unusable refuses a setting that would be ignored, cannot work or is unsafe. The message should say
// what to write instead. A cluster that was accepted with the setting gets only a warning, until the
// setting is removed. name tells the setting from others in the same list.
func (v *Validator) Unusable(path *field.Path, name, format string, args ...any) {
	recorded := strings.Fields(v.record[keyTolerated])
	predatesChecks := !v.record.IsNew() && (len(recorded) == 0 || recorded[0] != checksVersion)
	if !predatesChecks && !slices.Contains(recorded, settingID(path, name)) {
		v.Forbid(path, format, args...)
		return
	}
	v.Warnf("%s: %s", path, fmt.Sprintf(format, args...))
	v.tolerate(path, name)
}

// tolerate records a setting, so that Unusable lets it pass in later calls.
func (v *Validator) tolerate(path *field.Path, name string) {
	v.found.tolerated = append(v.found.tolerated, settingID(path, name))
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// settingID identifies a setting in the record. It ignores list indexes, so that a list can be
// reordered.
func settingID(path *field.Path, name string) string {
	return cluster.Hash(listIndex.ReplaceAllString(path.String(), ""), name)
}

// ToleratedState returns the record's list of tolerated settings.
func (f Findings) ToleratedState() state.Record {
	return state.Record{keyTolerated: strings.Join(append([]string{checksVersion}, sets.List(sets.New(f.tolerated...))...), " ")}
}
