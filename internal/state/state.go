// Package state holds what the function remembers about a cluster between calls. The
// record is the data of the ConfigMap <name>-state, which pods read as files, and it has
// a copy in status.recorded.
//
// Each component owns some of the record's keys. It declares them as a struct with JSON tags, called
// its section. A count has the tag option "string", since a ConfigMap holds only text. Running
// clusters and snapshots depend on the keys, so never rename one.
package state

import (
	"encoding/json"
	"maps"
	"regexp"

	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// A Record maps keys to values. It keeps the keys that no section knows, since a later
// release may have written them before the function was rolled back.
type Record map[string]string

// Read returns a section of the record. A damaged count reads as 0, and does not affect the other
// fields.
func Read[Section any](record Record) Section {
	var section Section
	for key, zero := range encode(section) {
		value, isCount := record[key], zero == "0"
		if value != "" && (!isCount || isPlausibleCount.MatchString(value)) {
			_ = json.Unmarshal([]byte(tree.JSON(Record{key: value})), &section)
		}
	}
	return section
}

// isPlausibleCount matches the counts that fit an int32 with room to rise.
var isPlausibleCount = regexp.MustCompile(`^\d{1,9}$`)

// Of returns the changes that store a section. A field that is zero has an empty value,
// which removes its key.
func Of[Section any](section Section) Record {
	changes := encode(section)
	for key, zero := range encode(*new(Section)) {
		if changes[key] == zero {
			changes[key] = ""
		}
	}
	return changes
}

func encode(section any) Record {
	var record Record
	utilruntime.Must(json.Unmarshal([]byte(tree.JSON(section)), &record)) // Every field of a section is encoded as text.
	return record
}

// With returns a copy of the record that has some changes.
func (r Record) With(changes Record) Record {
	next := Record(labels.Merge(labels.Set(r), labels.Set(changes)))
	maps.DeleteFunc(next, func(_, value string) bool { return value == "" })
	return next
}

// KeyDistribution is recorded with a cluster's first accepted spec.
const KeyDistribution = "distribution"

// IsNew reports whether no spec of the cluster has been accepted yet.
func (r Record) IsNew() bool { return r[KeyDistribution] == "" }

// HasKeys reports whether the cluster's keys are on record. No pod starts before they are.
func (r Record) HasKeys() bool { return r[protocol.RecordCAFingerprint] != "" }

// HasStarted reports whether a control-plane replica has ever been ready, so that the
// datastore holds something to lose.
func (r Record) HasStarted() bool { return r[protocol.RecordStartedVersion] != "" }
