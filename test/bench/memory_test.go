package bench

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

const mebibyte = 1 << 20

type meteredServer struct {
	*rig.Server

	metrics string
}

func serveWithMetrics(b *testing.B, binary string) meteredServer {
	b.Helper()
	address := rig.FreeAddress(b)
	return meteredServer{Server: rig.Serve(b, binary, "--metrics-address", address), metrics: "http://" + address + "/metrics"}
}

// allocated returns the bytes that the server has allocated since it started.
func (s meteredServer) allocated(b *testing.B) float64 {
	b.Helper()
	rsp, err := http.Get(s.metrics)
	rig.Must(b, err)
	defer rsp.Body.Close()
	text, err := io.ReadAll(rsp.Body)
	rig.Must(b, err)
	return figure(b, string(text), "go_memstats_alloc_bytes_total")
}

// resident returns the server's resident memory in MiB: now, and at its highest.
func resident(b *testing.B, s *rig.Server) (now, peak float64) {
	b.Helper()
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.PID()))
	rig.Must(b, err)
	return figure(b, string(text), "VmRSS:") / 1024, figure(b, string(text), "VmHWM:") / 1024
}

// figure returns the number on the line that starts with name.
func figure(b *testing.B, text, name string) float64 {
	b.Helper()
	for line := range strings.Lines(text) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] == name {
			value, err := strconv.ParseFloat(fields[1], 64)
			rig.Must(b, err)
			return value
		}
	}
	b.Fatalf("found no %s", name)
	return 0
}
