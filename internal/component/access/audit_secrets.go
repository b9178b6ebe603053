package access

import (
	"slices"

	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"
)

// credentialResources are the resources whose requests or responses hold a credential. Each has
// the wildcards by which an audit rule can match it without naming it.
var credentialResources = []struct {
	group, resource string
	wildcards       []string
}{
	{"", "secrets", []string{"*"}},
	{"", "serviceaccounts/token", []string{"*", "*/token", "serviceaccounts/*"}},
	{"authentication.k8s.io", "tokenreviews", []string{"*"}},
}

// withoutCredentials keeps credentials out of the audit log, which goes to whoever
// collects the host's logs. The API server uses the first rule that matches a request. So a rule
// that would log credentials through a wildcard is preceded by a copy at the level Metadata,
// which matches only those resources.
func withoutCredentials(rules []auditv1.PolicyRule) []auditv1.PolicyRule {
	var guarded []auditv1.PolicyRule
	for _, rule := range rules {
		if matched := unnamedCredentials(rule); len(matched) > 0 {
			guard := rule
			guard.Level, guard.Resources = auditv1.LevelMetadata, matched
			guarded = append(guarded, guard)
		}
		guarded = append(guarded, rule)
	}
	return guarded
}

// unnamedCredentials returns the credentialResources whose bodies a rule logs without naming them.
func unnamedCredentials(rule auditv1.PolicyRule) []auditv1.GroupResources {
	if (rule.Level != auditv1.LevelRequest && rule.Level != auditv1.LevelRequestResponse) || len(rule.NonResourceURLs) > 0 {
		return nil
	}
	var matched []auditv1.GroupResources
	for _, credential := range credentialResources {
		entries := rule.Resources
		if len(entries) == 0 {
			entries = []auditv1.GroupResources{{Group: credential.group}}
		}
		if slices.ContainsFunc(entries, func(entry auditv1.GroupResources) bool {
			return entry.Group == credential.group && slices.Contains(entry.Resources, credential.resource)
		}) {
			continue
		}
		for _, entry := range entries {
			isWildcard := func(resource string) bool { return slices.Contains(credential.wildcards, resource) }
			if (entry.Group == credential.group || entry.Group == "*") && (len(entry.Resources) == 0 || slices.ContainsFunc(entry.Resources, isWildcard)) {
				matched = append(matched, auditv1.GroupResources{Group: credential.group, Resources: []string{credential.resource}, ResourceNames: entry.ResourceNames})
			}
		}
	}
	return matched
}
