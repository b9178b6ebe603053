// Package redirect sends an agent pod's connections for the cluster's public endpoint to its
// Service on the host instead.
package redirect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/configfile"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/loop"
)

// A Rule is a redirect between two addresses of one family.
type Rule struct {
	From, To netip.AddrPort

	// Relayed is set if To is one of the Relays, which nothing but the redirect may reach.
	Relayed bool
}

// A Keeper keeps the redirects in force.
type Keeper struct {
	// Dir has the file of redirects.
	Dir    string
	Lookup func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Table  interface{ Ensure([]Rule) error }

	// Route is that of Relays.
	Route func(ctx context.Context, service netip.AddrPort) (netip.AddrPort, error)

	known    map[string][]netip.Addr
	errorLog loop.ErrorLog
}

// Step reads the redirects, resolves them and applies them. It returns the time until the next
// step.
func (k *Keeper) Step(ctx context.Context) time.Duration {
	err := k.ensure(ctx)
	k.errorLog.Warn("Not every redirect is in force", err)
	if err == nil {
		return 10 * time.Second
	}
	return 2 * time.Second
}

func (k *Keeper) ensure(ctx context.Context) error {
	redirects, err := configfile.ReadRedirects(k.Dir)
	if err != nil {
		return err
	}
	var rules []Rule
	var problems []error
	for _, redirect := range redirects {
		sources, fromErr := k.resolve(ctx, redirect.From)
		targets, toErr := k.resolve(ctx, redirect.To)
		problems = append(problems, fromErr, toErr)
		for _, from := range sources {
			// NAT cannot change a connection's IP family.
			i := slices.IndexFunc(targets, func(to netip.AddrPort) bool { return to.Addr().Is4() == from.Addr().Is4() })
			if i >= 0 && from != targets[i] {
				to, err := k.Route(ctx, targets[i])
				rules, problems = append(rules, Rule{From: from, To: to, Relayed: to != targets[i]}), append(problems, err)
			}
		}
	}
	slices.SortFunc(rules, func(a, b Rule) int { return cmp.Or(a.From.Compare(b.From), a.To.Compare(b.To)) })
	return errors.Join(append(problems, k.Table.Ensure(slices.Compact(rules)))...)
}

// resolve keeps a name's last addresses while DNS fails.
func (k *Keeper) resolve(ctx context.Context, address string) ([]netip.AddrPort, error) {
	host, portText, err := net.SplitHostPort(address)
	port, portErr := strconv.ParseUint(portText, 10, 16)
	if err != nil || portErr != nil {
		return nil, fmt.Errorf("%q is not host:port", address)
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if k.known == nil {
		k.known = map[string][]netip.Addr{}
	}
	if found, lookupErr := k.Lookup(ctx, "ip", host); lookupErr == nil {
		k.known[host] = found
	} else {
		err = fmt.Errorf("cannot resolve %s", host)
	}
	var addresses []netip.AddrPort
	for _, ip := range k.known[host] {
		addresses = append(addresses, netip.AddrPortFrom(ip.Unmap(), uint16(port)))
	}
	slices.SortFunc(addresses, netip.AddrPort.Compare)
	return addresses, err
}
