package datastore

import (
	"fmt"
	"slices"

	"github.com/function-managed-cluster/function-managed-cluster/apis/v1alpha1"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/spec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/state"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

// outsideFields name a datastore that we do not run.
var outsideFields = []string{"datastore.etcd.external", "datastore.kine.dataSource", "datastore.kine.dataSourceSecretRef"}

const ownConsent = "each tenant confirms for its own cluster"

var rules = spec.Rules{
	Unenforceable: map[string]string{"datastore.confirmMove": ownConsent, "datastore.takeOver": ownConsent},
	NoDefault:     map[string]string{"datastore.confirmMove": ownConsent, "datastore.takeOver": ownConsent},
	Workloads:     []string{"datastore.etcd"},
	Storage:       []string{"datastore.etcd.storage", "datastore.kine.storage"},
	Immutable:     []string{"datastore.etcd.members"},
	Kinds:         []string{"datastore.etcd", "datastore.kine"},
	Places:        outsideFields,
	Alternatives:  [][]string{{"datastore.etcd", "datastore.kine"}},
	Replaces: map[string][]string{
		"datastore.etcd":                     {"datastore.kine"},
		"datastore.kine":                     {"datastore.etcd"},
		"datastore.etcd.external":            {"datastore.etcd.members", "datastore.etcd.storage"},
		"datastore.etcd.members":             {"datastore.etcd.external"},
		"datastore.etcd.storage":             {"datastore.etcd.external"},
		"datastore.kine.dataSource":          {"datastore.kine.dataSourceSecretRef", "datastore.kine.storage"},
		"datastore.kine.dataSourceSecretRef": {"datastore.kine.dataSource", "datastore.kine.storage"},
		"datastore.kine.storage":             {"datastore.kine.dataSource", "datastore.kine.dataSourceSecretRef"},
	},
	Exempt: exempt,
	Overrule: func(e *spec.Editor) {
		if e.Enforces("datastore.etcd") || e.Enforces("datastore.kine") {
			e.DropUnlessEnforced(outsideFields...)
		}
		if slices.ContainsFunc(outsideFields, e.Enforces) {
			e.DropUnlessEnforced("datastore.etcd.members", "datastore.etcd.storage", "datastore.kine.storage")
		}
	},
}

// exempt keeps an enforced datastore from taking a running cluster away from its data.
func exempt(e *spec.Editor) {
	var enforced v1alpha1.Datastore
	fields, _ := e.Enforced["datastore"].(tree.Map)
	decode.Strict(root, fields, &enforced) // The Input has been checked.
	kind, recorded := kindOf(enforced), state.Read[section](e.Record)
	if recorded.Kind != "" && (enforced.Etcd != nil || enforced.Kine != nil) && (kind != recorded.Kind || (isOutside(kind) && recorded.From == fromSpec)) {
		e.Exempt(fmt.Sprintf("spec.datastore stays where the cluster's data is, though the platform enforces its own %s for new clusters", kind), "datastore.etcd", "datastore.kine")
	}
}
