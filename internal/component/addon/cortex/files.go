package cortex

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

// These are the top-level keys of the config and of the runtime config, in the release that we run by default.
var (
	configSections = strings.Fields(`alertmanager alertmanager_storage api auth_enabled blocks_storage
		compactor configs distributor flusher frontend frontend_worker http_prefix ingester ingester_client
		limits memberlist name_validation_scheme parquet_converter prealloc querier query_range
		query_scheduler resource_monitor ruler ruler_storage runtime_config server storage store_gateway
		target tenant_federation tracing`)
	runtimeSections = strings.Fields(`api_allowed_limits hard_overrides ingester_limits
		ingester_stream_chunks_when_using_blocks multi_kv_config overrides`)

	// removedKeys are common in configs that were written for older releases.
	removedKeys = []string{"querier.batch_iterators", "blocks_storage.tsdb.wal_compression_enabled"}
)

var (
	credentialKeys = strings.Fields(`access_key_id account_key acl_token application_credential_secret
		basic_auth_password connection_string password secret_access_key service_account
		sign_write_requests_keys`)
	urlWithPassword = regexp.MustCompile(`://[^/@\s]*:[^/@\s]+@`)
)

// checkFile checks what the tenant wrote for one of Cortex's files, and returns
// a copy that can be rendered. A key that we don't know is only a warning, since
// the image may be of another release.
func checkFile(v *validate.Validator, path *field.Path, given tree.Map, sections []string) tree.Map {
	file := clean(v, path, v.Config(path, given)).(tree.Map)

	const unknown = "%s is unknown to Cortex v1.21.1, which will not start with it"
	for _, key := range slices.Sorted(maps.Keys(file)) {
		if !slices.Contains(sections, key) {
			v.Warnf(unknown, path.Child(key[:min(len(key), 64)]))
			break // Only the first is reported, to keep the status small.
		}
	}
	for _, key := range removedKeys {
		if tree.Get(file, key) != nil {
			v.Warnf(unknown, path.Child(key))
		}
	}
	return file
}

// clean refuses credentials, and returns a copy without nulls. For a null, Cortex would reset a
// whole section to zero values and lose its defaults.
func clean(v *validate.Validator, path *field.Path, value any) any {
	const instead = "would put a credential in a ConfigMap; for the object store use storage's secretName, and for anything else pass Cortex's flag from a Secret through podTemplate"
	switch typed := value.(type) {
	case tree.Map:
		out := make(tree.Map, len(typed))
		for key, item := range typed {
			_, section := item.(tree.Map)
			switch {
			case item == nil:
			case !section && item != "" && slices.Contains(credentialKeys, key):
				v.Forbid(path.Child(key), instead)
			default:
				out[key] = clean(v, path.Child(key), item)
			}
		}
		return out
	case []any:
		out := make([]any, len(typed))
		for i, item := range typed {
			out[i] = clean(v, path.Index(i), item)
		}
		return out
	case string:
		if urlWithPassword.MatchString(typed) {
			v.Forbid(path, instead)
		}
	}
	return value
}
