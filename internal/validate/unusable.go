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

// The record's key "tolerated" lists the unusable settings that a cluster may keep, after an
// edition. A release that finds more settings unusable must raise the edition, so that the
// clusters which have those settings keep running.
const (
	keyTolerated = "tolerated"
	edition      = "2"
)

// Unusable refuses a setting that would be ignored, cannot work or is unsafe, and says how to get
// what was meant. A cluster that had the setting when a release accepted it gets a warning instead,
// until the setting is removed. name tells the setting from others in the same list.
func (v *Validator) Unusable(path *field.Path, name, format string, args ...any) {
	recorded := strings.Fields(v.record[keyTolerated])
	fromEarlierEdition := !v.record.IsNew() && (len(recorded) == 0 || recorded[0] != edition)
	if !fromEarlierEdition && !slices.Contains(recorded, settingID(path, name)) {
		v.Forbid(path, format, args...)
		return
	}
	v.Warnf("%s: %s", path, fmt.Sprintf(format, args...))
	v.Tolerate(path, name)
}

// Tolerate records a setting, so that Unusable lets it pass in later calls.
func (v *Validator) Tolerate(path *field.Path, name string) {
	v.found.tolerated = append(v.found.tolerated, settingID(path, name))
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// settingID stays the same when a list is reordered.
func settingID(path *field.Path, name string) string {
	return cluster.Hash(listIndex.ReplaceAllString(path.String(), ""), name)
}

// ToleratedState returns the record's list of tolerated settings.
func (f Findings) ToleratedState() state.Record {
	return state.Record{keyTolerated: strings.Join(append([]string{edition}, sets.List(sets.New(f.tolerated...))...), " ")}
}
