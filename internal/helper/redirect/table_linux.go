package redirect

import (
	"fmt"
	"log/slog"
	"net/netip"
	"slices"

	"github.com/google/nftables"
	"github.com/google/nftables/binaryutil"
	"github.com/google/nftables/expr"
	"golang.org/x/sys/unix"
)

const (
	tableName = "managed-cluster"

	// The first chain that translates a connection wins, so our chains have a priority ahead of
	// kube-proxy's.
	ahead = 10

	// statusDNAT is conntrack's IPS_DST_NAT.
	statusDNAT = 1 << 5
)

// A Table is our own nftables table in the caller's network namespace.
type Table struct {
	applied []Rule
}

// Ensure makes the table hold these rules alone. With none there is no table.
func (t *Table) Ensure(rules []Rule) error {
	conn, err := nftables.New()
	if err != nil {
		return err
	}
	tables, err := conn.ListTablesOfFamily(nftables.TableFamilyINet)
	if err != nil {
		return fmt.Errorf("cannot use nftables: %w", err)
	}
	exists := slices.ContainsFunc(tables, func(t *nftables.Table) bool { return t.Name == tableName })
	if exists == (len(rules) > 0) && slices.Equal(rules, t.applied) {
		return nil
	}

	// The kernel applies the whole batch atomically.
	table := &nftables.Table{Family: nftables.TableFamilyINet, Name: tableName}
	if exists {
		conn.DelTable(table)
	}
	if len(rules) > 0 {
		fill(conn, conn.AddTable(table), rules)
	}
	if err := conn.Flush(); err != nil {
		return fmt.Errorf("cannot write the nftables table %s: %w", tableName, err)
	}
	t.applied = rules
	slog.Info("Redirecting", "rules", rules)
	return nil
}

func fill(conn *nftables.Conn, table *nftables.Table, rules []Rule) {
	add := func(name string, hook *nftables.ChainHook, usual *nftables.ChainPriority, build func(Rule) []expr.Any) {
		chain := conn.AddChain(&nftables.Chain{Table: table, Name: name, Type: nftables.ChainTypeNAT, Hooknum: hook, Priority: new(*usual - ahead)})
		for _, rule := range rules {
			conn.AddRule(&nftables.Rule{Table: table, Chain: chain, Exprs: build(rule)})
		}
	}
	add("prerouting", nftables.ChainHookPrerouting, nftables.ChainPriorityNATDest, translate)
	add("output", nftables.ChainHookOutput, nftables.ChainPriorityNATDest, translate)
	add("postrouting", nftables.ChainHookPostrouting, nftables.ChainPriorityNATSource, masquerade)

	if relayed := slices.DeleteFunc(slices.Clone(rules), func(rule Rule) bool { return !rule.Relayed }); len(relayed) > 0 {
		input := conn.AddChain(&nftables.Chain{Table: table, Name: "input", Type: nftables.ChainTypeFilter, Hooknum: nftables.ChainHookInput, Priority: nftables.ChainPriorityFilter})
		for _, rule := range relayed {
			conn.AddRule(&nftables.Rule{Table: table, Chain: input, Exprs: dropStrangers(rule)})
		}
	}
}

// dropStrangers keeps the host's other pods from getting round its NetworkPolicies through a relay.
func dropStrangers(rule Rule) []expr.Any {
	return slices.Concat(destination(rule.To), translated(false), []expr.Any{&expr.Verdict{Kind: expr.VerdictDrop}})
}

func translate(rule Rule) []expr.Any {
	return append(destination(rule.From),
		&expr.Immediate{Register: 1, Data: rule.To.Addr().AsSlice()},
		&expr.Immediate{Register: 2, Data: binaryutil.BigEndian.PutUint16(rule.To.Port())},
		&expr.NAT{Type: expr.NATTypeDestNAT, Family: uint32(family(rule.To)), RegAddrMin: 1, RegProtoMin: 2},
	)
}

// masquerade rewrites the source address, because the host has no route back to the guest's pods.
func masquerade(rule Rule) []expr.Any {
	return slices.Concat(destination(rule.To), translated(true), []expr.Any{&expr.Masq{}})
}

// translated matches the connections whose destination has been rewritten, or else the others.
func translated(is bool) []expr.Any {
	zero, op := make([]byte, 4), expr.CmpOpEq
	if is {
		op = expr.CmpOpNeq
	}
	return []expr.Any{
		&expr.Ct{Register: 1, Key: expr.CtKeySTATUS},
		&expr.Bitwise{SourceRegister: 1, DestRegister: 1, Len: 4, Mask: binaryutil.NativeEndian.PutUint32(statusDNAT), Xor: zero},
		&expr.Cmp{Op: op, Register: 1, Data: zero},
	}
}

// destination matches TCP packets to an address.
func destination(address netip.AddrPort) []expr.Any {
	ip := address.Addr().AsSlice()
	offset := uint32(24) // of the destination in an IPv6 header
	if address.Addr().Is4() {
		offset = 16
	}
	equals := func(data ...byte) expr.Any { return &expr.Cmp{Op: expr.CmpOpEq, Register: 1, Data: data} }
	return []expr.Any{
		&expr.Meta{Key: expr.MetaKeyNFPROTO, Register: 1}, equals(family(address)),
		&expr.Meta{Key: expr.MetaKeyL4PROTO, Register: 1}, equals(unix.IPPROTO_TCP),
		&expr.Payload{DestRegister: 1, Base: expr.PayloadBaseNetworkHeader, Offset: offset, Len: uint32(len(ip))}, equals(ip...),
		&expr.Payload{DestRegister: 1, Base: expr.PayloadBaseTransportHeader, Offset: 2, Len: 2}, equals(binaryutil.BigEndian.PutUint16(address.Port())...),
	}
}

func family(address netip.AddrPort) byte {
	if address.Addr().Is4() {
		return unix.NFPROTO_IPV4
	}
	return unix.NFPROTO_IPV6
}
