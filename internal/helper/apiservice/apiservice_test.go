package apiservice

import (
	"context"
	"fmt"
	"net/netip"
	"testing"

	ht "github.com/function-managed-cluster/function-managed-cluster/internal/helper/helpertest"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

func TestOnlyAddressesThatAServiceCanHaveAreUsed(t *testing.T) {
	resolve := func(ipv6 bool, answers ...string) string {
		addresses, err := Resolve(t.Context(), func(context.Context, string, string) (found []netip.Addr, _ error) {
			for _, answer := range answers {
				found = append(found, netip.MustParseAddr(answer))
			}
			return found, nil
		}, protocol.API{Host: "api.example.com", IPv6: ipv6})
		return fmt.Sprint(addresses, err)
	}
	mixed := []string{"192.0.2.9", "2001:db8::7", "::ffff:192.0.2.1", "127.0.0.1", "fe80::1", "192.0.2.9"}
	ht.Equal(t, resolve(false, mixed...), "[192.0.2.1 192.0.2.9] <nil>")
	ht.Equal(t, resolve(true, mixed...), "[2001:db8::7] <nil>")
	ht.Contains(t, resolve(true, "192.0.2.9", "::1"), "api.example.com has no IPv6 address")
}

func TestTheEndpointsPortIsWrittenOnlyWhenItIsWrong(t *testing.T) {
	const at = "/api/v1/namespaces/default/endpoints/kubernetes"
	api := ht.NewAPI(t)
	ht.Must(t, SetPort(t.Context(), api.Client, 443))
	api.Put(t, at, `{kind: Endpoints}`)
	ht.Must(t, SetPort(t.Context(), api.Client, 443))
	api.Put(t, at, `{kind: Endpoints, subsets: [{ports: [{port: 6443}]}]}`)
	for _, port := range []int32{0, 443, 443} {
		ht.Must(t, SetPort(t.Context(), api.Client, port))
	}
	ht.Equal(t, len(api.Writes("")), 1)
	ht.Contains(t, fmt.Sprint(api.Get(at)), "port:443")
}
