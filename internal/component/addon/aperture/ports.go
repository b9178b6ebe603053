package aperture

import (
	"net"
	"strings"

	corev1 "k8s.io/api/core/v1"
	netutils "k8s.io/utils/net"

	"github.com/function-managed-cluster/function-managed-cluster/internal/cluster"
	"github.com/function-managed-cluster/function-managed-cluster/internal/podspec"
	"github.com/function-managed-cluster/function-managed-cluster/internal/tree"
)

const (
	portServer     = "server"
	portMemberlist = "memberlist"
)

// A listener is one of the agent's ports.
type listener struct {
	name, key string
	fallback  int32

	// served is set for a listener that the Service exposes, which the config gives as host:port. The
	// other listeners belong to the OpenTelemetry collector, and are given as a port number.
	served bool
}

var listeners = []listener{
	{portServer, "server.listener.addr", 8080, true},
	{"dist-cache", "dist_cache.bind_addr", 3320, true},
	{portMemberlist, "dist_cache.memberlist_bind_addr", 3322, true},
	{"otel-debug", "otel.ports.debug_port", 8888, false},
	{"otel-health", "otel.ports.health_check_port", 13133, false},
	{"otel-pprof", "otel.ports.pprof_port", 1777, false},
	{"otel-zpages", "otel.ports.zpages_port", 55679, false},
}

func (r reader) readPorts(s *settings) {
	taken := map[int32]listener{}
	for _, l := range listeners {
		var number int32
		if l.served {
			number = r.listenerPort(l)
		} else {
			number = r.v.Count(configPath(l.key), read[*int32](r, l.key, nil), l.fallback, 1, 65535)
		}
		if other, clash := taken[number]; clash {
			r.reportClash(number, other, l)
		}
		taken[number] = l

		ports := []corev1.ContainerPort{podspec.Port(l.name, number)}
		// The gossip protocol probes over UDP and syncs over TCP, so its port is needed for both.
		if l.name == portMemberlist {
			ports = append(ports, corev1.ContainerPort{Name: l.name + "-udp", ContainerPort: number, Protocol: corev1.ProtocolUDP})
		}
		s.ports = append(s.ports, ports...)
		if l.served {
			s.served = append(s.served, ports...)
		}
	}
}

// reportClash reports two listeners on one port. The error names a key that the tenant wrote, since the
// other listener may only have its default.
func (r reader) reportClash(number int32, first, second listener) {
	if tree.Get(r.config, second.key) == nil {
		first, second = second, first
	}
	r.v.Invalid(configPath(second.key), tree.Get(r.config, second.key), "port %d is also that of %s; give each listener its own", number, first.key)
}

// listenerPort checks a listener's host:port, and returns the port.
func (r reader) listenerPort(l listener) int32 {
	given := tree.Get(r.config, l.key)
	if given == nil {
		return l.fallback
	}
	address, _ := given.(string)
	host, port, err := net.SplitHostPort(address)
	number, portErr := netutils.ParsePort(port, false)
	everywhere := host == "" || host == "0.0.0.0"
	// The agent's own validation refuses an IPv6 address.
	if err != nil || portErr != nil || !everywhere && (!cluster.ValidHost(host) || strings.Contains(host, ":")) {
		r.v.Invalid(configPath(l.key), given, `must be an address to listen on, such as ":%d", with a port from 1 to 65535`, l.fallback)
		return l.fallback
	}
	if !everywhere {
		r.v.Warnf("%s names a host, so probes, the Service and other agents may not reach it; leave the host out", configPath(l.key))
	}
	return int32(number)
}
