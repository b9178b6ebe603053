package redirect

import (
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
	answer := make([]byte, 100)
	var size int
	if n.do(func() error {
		conn, err := net.DialTimeout("tcp", address, 20*time.Second)
		if err != nil {
			return err
		}
		defer conn.Close()
		size, err = conn.Read(answer)
		return err
	}) != nil {
		return "refused"
	}
	return string(answer[:size])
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

			rule := Rule{netip.MustParseAddrPort(public), netip.MustParseAddrPort(service)}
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
