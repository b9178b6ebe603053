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
