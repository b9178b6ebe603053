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

// externalFields are the fields that name a datastore which somebody else runs.
var externalFields = []string{"datastore.etcd.external", "datastore.kine.dataSource", "datastore.kine.dataSourceSecretRef"}

const confirmedByTenant = "each tenant confirms for its own cluster"

var rules = spec.Rules{
	Unenforceable: map[string]string{"datastore.confirmMove": confirmedByTenant, "datastore.takeOver": confirmedByTenant},
	NoDefault:     map[string]string{"datastore.confirmMove": confirmedByTenant, "datastore.takeOver": confirmedByTenant},
	Workloads:     []string{"datastore.etcd"},
	Storage:       []string{"datastore.etcd.storage", "datastore.kine.storage"},
	Immutable:     []string{"datastore.etcd.members"},
	Kinds:         []string{"datastore.etcd", "datastore.kine"},
	Places:        externalFields,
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
			e.DropUnlessEnforced(externalFields...)
		}
		if slices.ContainsFunc(externalFields, e.Enforces) {
			e.DropUnlessEnforced("datastore.etcd.members", "datastore.etcd.storage", "datastore.kine.storage")
		}
	},
}

// exempt exempts a running cluster from an enforced datastore that would separate the cluster from its
// data.
func exempt(e *spec.Editor) {
	var enforced v1alpha1.Datastore
	fields, _ := e.Enforced["datastore"].(tree.Map)
	decode.Strict(root, fields, &enforced) // The Input has been checked, so this finds no problem.
	kind, recorded := kindOf(enforced), state.Read[section](e.Record)
	if recorded.Kind != "" && (enforced.Etcd != nil || enforced.Kine != nil) && (kind != recorded.Kind || (isExternal(kind) && recorded.From == fromSpec)) {
		e.Exempt(fmt.Sprintf("spec.datastore stays where the cluster's data is, though the platform enforces its own %s for new clusters", kind), "datastore.etcd", "datastore.kine")
	}
}
