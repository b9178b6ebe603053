package redirect

import (
	"cmp"
	"context"
	"io"
	"net"
	"net/netip"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/nftables"
	"golang.org/x/sys/unix"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
)

// A network is a thread in a network namespace of its own, which ends with it.
type network struct {
	t    *testing.T
	work chan func()
	id   string
}

func newNetwork(t *testing.T) *network {
	n := &network{t: t, work: make(chan func())}
	t.Cleanup(func() { close(n.work) })
	made := make(chan error)
	go func() {
		runtime.LockOSThread()
		n.id = strconv.Itoa(unix.Gettid())
		made <- unix.Unshare(unix.CLONE_NEWNET)
		for do := range n.work {
			do()
		}
	}()
	if err := <-made; err != nil {
		t.Skipf("making a network namespace takes root: %v", err)
	}
	return n
}

func (n *network) do(work func() error) error {
	result := make(chan error)
	n.work <- func() { result <- work() }
	return <-result
}

func (n *network) run(commands ...string) {
	n.t.Helper()
	for _, command := range commands {
		var out []byte
		if err := n.do(func() (err error) { out, err = exec.Command("sh", "-c", command).CombinedOutput(); return err }); err != nil {
			n.t.Fatalf("%s: %v: %s", command, err, out)
		}
	}
}

func (n *network) tables() (tables []*nftables.Table) {
	ht.Must(n.t, n.do(func() (err error) { tables, err = new(nftables.Conn).ListTables(); return err }))
	return tables
}

// seenAs returns the address from which the server sees a connection come.
func (n *network) seenAs(address string) string {
	var conn net.Conn
	if n.do(func() (err error) { conn, err = net.DialTimeout("tcp", address, 20*time.Second); return err }) != nil {
		return "refused"
	}
	defer conn.Close()
	answer, err := io.ReadAll(conn)
	ht.Must(n.t, err)
	return string(answer)
}

// relays returns Relays in the network. Their sockets connect to a Service's backend, as a program on the
// kernel's connect hook has them do.
func (n *network) relays(backends map[netip.AddrPort]netip.AddrPort) *Relays {
	n.run("ip link set lo up")
	return &Relays{
		Sockets: "/proc/self/task/" + n.id + "/net",
		Dial: func(_ context.Context, to netip.AddrPort) (conn net.Conn, err error) {
			err = n.do(func() error { conn, err = net.Dial("tcp", cmp.Or(backends[to], to).String()); return err })
			return conn, err
		},
		Listen: func(at netip.AddrPort) (listener net.Listener, err error) {
			if err = n.do(func() error { listener, err = net.Listen("tcp", at.String()); return err }); err == nil {
				n.t.Cleanup(func() { listener.Close() })
			}
			return listener, err
		},
	}
}

// The host has the public address, where nothing listens, and the Service's. It
// has no route to the guest's pod, which lies behind the agent.
func TestConnectionsOfAnAgentAndOfItsPodsAreRedirected(t *testing.T) {
	if _, err := exec.LookPath("ip"); err != nil {
		t.Skip("this test takes the program ip")
	}
	for family, c := range map[string]struct{ outer, inner, length, flags, forwarding string }{
		"IPv4": {"192.0.2.", "198.51.100.", "/24", "", "ipv4/ip_forward"},
		"IPv6": {"2001:db8:1::", "2001:db8:2::", "/64", " nodad", "ipv6/conf/all/forwarding"},
	} {
		t.Run(family, func(t *testing.T) {
			host, agent, pod := newNetwork(t), newNetwork(t), newNetwork(t)
			if err := agent.do(func() error { return new(Table).Ensure(nil) }); err != nil || !ht.Exists("/proc/sys/net", c.forwarding) {
				t.Skipf("the kernel lacks nftables or %s: %v", family, err)
			}
			address := func(ip, link string) string {
				return "ip address add " + ip + c.length + " dev " + link + c.flags + " && ip link set " + link + " up"
			}
			agent.run("ip link add outer type veth peer name eth0 netns "+host.id, "ip link add inner type veth peer name eth0 netns "+pod.id,
				address(c.outer+"9", "outer"), address(c.inner+"1", "inner"), "echo 1 >/proc/sys/net/"+c.forwarding)
			host.run(address(c.outer+"1", "eth0"), address(c.outer+"2", "eth0"))
			pod.run(address(c.inner+"2", "eth0"), "ip route add default via "+c.inner+"1")
			public, service := net.JoinHostPort(c.outer+"1", "443"), net.JoinHostPort(c.outer+"2", "6443")
			serve(t, host, service)

			table := &Table{}
			ensure := func(rules ...Rule) { ht.Must(t, agent.do(func() error { return table.Ensure(rules) })) }
			ht.Equal(t, len(agent.tables()), 0)
			ht.Equal(t, agent.seenAs(public), "refused")

			rule := Rule{From: netip.MustParseAddrPort(public), To: netip.MustParseAddrPort(service)}
			ensure(rule)
			ht.Equal(t, []string{agent.seenAs(public), pod.seenAs(public)}, []string{c.outer + "9", c.outer + "9"})
			ht.Equal(t, agent.seenAs(strings.Replace(public, ":443", ":444", 1)), "refused")

			// Someone else flushes the rules.
			ht.Must(t, agent.do(func() error { conn := new(nftables.Conn); conn.FlushRuleset(); return conn.Flush() }))
			ensure(rule)
			ht.Equal(t, pod.seenAs(public), c.outer+"9")

			ensure()
			ht.Equal(t, len(agent.tables()), 0)
			ht.Equal(t, agent.seenAs(public), "refused")

			// An ordinary host needs no relay.
			route, err := agent.relays(nil).Route(t.Context(), rule.To)
			ht.Must(t, err)
			ht.Equal(t, route.String(), service)

			// On this host, a packet for the ClusterIP is refused, and a socket reaches the Service's pod.
			clusterIP := netip.MustParseAddrPort(net.JoinHostPort(c.outer+"1", "6443"))
			ensure(Rule{From: rule.From, To: clusterIP})
			ht.Equal(t, pod.seenAs(public), "refused")
			route, err = agent.relays(map[netip.AddrPort]netip.AddrPort{clusterIP: rule.To}).Route(t.Context(), clusterIP)
			ht.Must(t, err)
			ensure(Rule{From: rule.From, To: route, Relayed: true})
			ht.Equal(t, []string{agent.seenAs(public), pod.seenAs(public)}, []string{c.outer + "9", c.outer + "9"})
			if host.do(func() error { _, err := net.DialTimeout("tcp", route.String(), 300*time.Millisecond); return err }) == nil {
				t.Error("another pod of the host reaches the relay")
			}
		})
	}
}

func serve(t *testing.T, n *network, address string) {
	var listener net.Listener
	ht.Must(t, n.do(func() (err error) { listener, err = net.Listen("tcp", address); return err }))
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_, _ = conn.Write([]byte(conn.RemoteAddr().(*net.TCPAddr).IP.String()))
			conn.Close()
		}
	}()
}
