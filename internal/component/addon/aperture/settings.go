package aperture

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	netutils "k8s.io/utils/net"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/decode"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
	"github.com/function-managed-cluster/function-managed-cluster/internal/validate"
)

const (
	autoScaleKey = "auto_scale.kubernetes.enabled"
	apiKeyEnv    = "APERTURE_AGENT_FLUXNINJA_API_KEY"
)

// settings hold the agent's config file, and the values in it that the objects depend on.
type settings struct {
	file     string
	warnings []string

	// ports lists all of the container's ports, and served those that the Service exposes.
	ports, served []corev1.ContainerPort

	tls, mutualTLS       bool
	discovery, autoScale bool
	group                string
}

// A reader reads the tenant's config and reports what is wrong with it.
type reader struct {
	v      *validate.Validator
	config tree.Map
}

func configPath(key string) *field.Path { return root.Child("config", key) }

// read returns the value at a dotted key. It returns fallback if the key is unset, or if
// the value has the wrong type, which it reports.
func read[T any](r reader, key string, fallback T) T {
	given := tree.Get(r.config, key)
	if given == nil {
		return fallback
	}
	var value T
	if problems := decode.Strict(configPath(key), given, &value); len(problems) > 0 {
		r.v.Add(problems...)
		return fallback
	}
	return value
}

// resolve checks the config. patch is the tenant's podTemplate.
func resolve(v *validate.Validator, given tree.Map, patch *corev1.PodTemplateSpec) settings {
	given = v.Config(root.Child("config"), given)
	r := reader{v: v, config: given}
	r.checkSections()
	r.checkCredentials()
	r.checkBackends(patch)

	s := settings{
		tls:       read(r, "server.tls.enabled", false),
		discovery: read(r, "service_discovery.kubernetes.enabled", true),
		autoScale: read(r, autoScaleKey, false),
		group:     cmp.Or(read(r, "agent_info.agent_group", ""), "default"),
	}
	if s.tls {
		s.mutualTLS = read(r, "server.tls.client_ca_file", "") != ""
		for _, key := range []string{"server.tls.cert_file", "server.tls.key_file"} {
			if read(r, key, "") == "" {
				v.Require(configPath(key), "TLS needs a certificate and its key; mount them through podTemplate and give their paths")
			}
		}
	}
	r.readPorts(&s)

	config := tree.NewConfig(root.Child("config").String(), defaults(r), given)
	config.Own("fluxninja.installation_mode", "KUBERNETES_DAEMONSET")
	// Without a DSN of the tenant's own, the agent would report its crashes to the vendor's Sentry.
	if read(r, "sentry.dsn", "") == "" {
		config.Own("sentry.disabled", true)
	}
	s.file, s.warnings = config.YAML(), config.Warnings
	return s
}

// defaults sends the agent's log to stderr, because the agent discards its log if it has no writer.
func defaults(r reader) tree.Map {
	if read(r, "log.pretty_console", false) {
		return nil
	}
	return tree.Map{"log": tree.Map{"writers": []any{tree.Map{"file": "stderr"}}}}
}

// checkSections refuses a scalar or a list in place of a section that we read, because
// it would look like an empty section.
func (r reader) checkSections() {
	for _, key := range []string{"dist_cache", "etcd", "fluxninja", "log", "otel", "otel.ports", "prometheus", "sentry", "server", "server.listener", "server.tls"} {
		value := tree.Get(r.config, key)
		if _, section := value.(tree.Map); value != nil && !section {
			r.v.Forbid(configPath(key), "must be an object")
		}
	}
}

func (r reader) checkCredentials() {
	for key, variable := range map[string]string{
		"etcd.password":           "APERTURE_AGENT_ETCD_PASSWORD",
		"fluxninja.api_key":       apiKeyEnv,
		"fluxninja.agent_api_key": apiKeyEnv,
	} {
		if value := tree.Get(r.config, key); value != nil && value != "" {
			r.v.Forbid(configPath(key), "would put a credential in a ConfigMap; set the variable %s from a Secret, through podTemplate", variable)
		}
	}
}

// checkBackends requires either etcd and Prometheus, or a cloud controller that replaces both.
// The agent exits without them.
func (r reader) checkBackends(patch *corev1.PodTemplateSpec) {
	const etcdKey, prometheusKey, cloudKey = "etcd.endpoints", "prometheus.address", "fluxninja.endpoint"
	etcd, prometheus, cloud := read[[]string](r, etcdKey, nil), read(r, prometheusKey, ""), read(r, cloudKey, "")
	for i, address := range etcd {
		r.checkRemote(configPath(etcdKey).Index(i), address, "http://etcd.aperture-controller.svc:2379")
	}
	if prometheus != "" {
		r.checkRemote(configPath(prometheusKey), prometheus, "http://prometheus.aperture-controller.svc:9090")
	}
	if cloud != "" {
		r.checkRemote(configPath(cloudKey), cloud, "aperture.example.com:443")
	}

	if read(r, "fluxninja.enable_cloud_controller", false) {
		if cloud == "" {
			r.v.Require(configPath(cloudKey), "enable_cloud_controller needs that controller's host:port")
		}
		if !maySet(patch, apiKeyEnv) {
			r.v.Require(root.Child("podTemplate"), "enable_cloud_controller needs an API key; set the variable %s of the container %s from a Secret", apiKeyEnv, podspec.Main)
		}
		return
	}
	if len(etcd) == 0 {
		r.v.Require(configPath(etcdKey), "the agent exits without the etcd of an Aperture Controller; list its endpoints")
	}
	if prometheus == "" {
		r.v.Require(configPath(prometheusKey), "the agent exits without the Prometheus of an Aperture Controller; give its URL")
	}
}

// maySet reports whether a podTemplate sets a variable of the main container, or might through envFrom.
func maySet(patch *corev1.PodTemplateSpec, variable string) bool {
	main := podspec.MainContainer(&patch.Spec)
	return main != nil && (len(main.EnvFrom) > 0 || slices.ContainsFunc(main.Env, func(e corev1.EnvVar) bool { return e.Name == variable }))
}

// checkRemote accepts the addresses that the agent accepts: a URL, host:port, or a name with a dot.
func (r reader) checkRemote(path *field.Path, address, example string) {
	if strings.Contains(address, "@") {
		r.v.Forbid(path, "would put a credential in a ConfigMap; give the address alone, such as %s", example)
		return
	}
	text := address
	if !strings.Contains(address, "://") {
		text = "//" + address
	}
	u, err := url.Parse(text)
	ok := err == nil && cluster.ValidHost(strings.TrimSuffix(u.Hostname(), "."))
	if ok && u.Port() != "" {
		_, err = netutils.ParsePort(u.Port(), false)
		ok = err == nil
	}
	if ok && u.Scheme == "" {
		ok = u.Host == address && (u.Port() != "" || strings.Contains(address, "."))
	}
	if !ok {
		r.v.Invalid(path, address, "must be a URL or host:port, such as %s", example)
	}
}
