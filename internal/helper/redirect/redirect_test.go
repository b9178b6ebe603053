package redirect

import (
	"context"
	"errors"
	"net/netip"
	"path/filepath"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

type recorder struct{ rules []string }

func (r *recorder) Ensure(rules []Rule) error {
	r.rules = nil
	for _, rule := range rules {
		r.rules = append(r.rules, rule.From.String()+" "+rule.To.String())
	}
	return nil
}

func TestRulesFollowTheFileAndTheNames(t *testing.T) {
	names := map[string][]string{"public.invalid": {"2001:db8::1", "192.0.2.2", "192.0.2.1"}, "service.invalid": {"198.51.100.1"}}
	table := &recorder{}
	keeper := &Keeper{Dir: t.TempDir(), Table: table, Lookup: func(_ context.Context, _, host string) (found []netip.Addr, err error) {
		for _, ip := range names[host] {
			found = append(found, netip.MustParseAddr(ip))
		}
		if found == nil {
			err = errors.New("no answer")
		}
		return found, err
	}}
	keeper.Route = func(_ context.Context, service netip.AddrPort) (netip.AddrPort, error) {
		return service, errors.New("the API is not up yet")
	}
	expect := func(want ...string) {
		t.Helper()
		keeper.Step(t.Context())
		ht.Equal(t, table.rules, want)
	}
	file := filepath.Join(keeper.Dir, protocol.RedirectsFile)
	expect()

	ht.Write(t, file, `[{"from": "unknown.invalid:1", "to": "no port"}, {"from": "public.invalid:443", "to": "service.invalid:6443"}]`)
	expect("192.0.2.1:443 198.51.100.1:6443", "192.0.2.2:443 198.51.100.1:6443")

	names = map[string][]string{"public.invalid": {"192.0.2.3"}}
	expect("192.0.2.3:443 198.51.100.1:6443")

	ht.Write(t, file, `[]`)
	expect()
}
