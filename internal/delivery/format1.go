package delivery

import (
	"fmt"
	"strings"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/protocol"
)

// format1Orders repeats the orders for the pods of format 1, whose shell script reads
// a file of lines for each. Such pods run for as long as their tenant likes.
func format1Orders(orders protocol.Guest, stored Stored) map[string][]byte {
	data := map[string][]byte{}
	if addons := orders.Addons; addons != nil {
		data["addon-objects"] = fmt.Appendf(nil, "%d\n%s\n", addons.Generation, strings.Join(addons.Objects, "\n"))
	}
	// The Nodes of the last pool are removed after the pool has been.
	if len(orders.Pools) > 0 || stored["pools"] != nil {
		data["pools"] = []byte("\n")
		for _, pool := range orders.Pools {
			data["pools"] = fmt.Appendln(data["pools"], pool.Name, pool.Replicas, pool.StatefulSet)
		}
	}
	if orders.EndpointsPort != 0 {
		data["endpoints-port"] = fmt.Append(nil, orders.EndpointsPort)
	}
	return data
}
