package bench

import (
	"fmt"
	"os"
	"regexp"
	"runtime/debug"
	"strconv"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/test/integration/rig"
)

// BenchmarkSnapshot takes encrypted snapshots of two sizes to a real S3 server and
// restores them. The memory is this process's, in which the server is not.
func BenchmarkSnapshot(b *testing.B) {
	store := rig.OpenBucket(b, rig.S3(b, ""), rig.S3Secret)
	for _, mebibytes := range []int64{100, 1000} {
		s := rig.NewSnapshots(b)
		s.FillVolume(b, mebibytes<<20)
		s.Backup.Keep = 1
		measure := func(name string, do func() error) {
			b.Run(fmt.Sprintf("%s/%dMiB", name, mebibytes), func(b *testing.B) {
				b.SetBytes(mebibytes << 20)
				resetPeak(b)
				for b.Loop() {
					rig.Must(b, do())
				}
				b.ReportMetric(peakResidentMiB(b), "peak-MiB")
			})
		}
		measure("backup", func() error {
			_, err := s.Source.Take(b.Context(), store, s.Backup, time.Now())
			return err
		})
		measure("restore", func() error {
			_, err := s.RestoreFrom(b.Context(), store)
			return err
		})
	}
}

func resetPeak(b *testing.B) {
	debug.FreeOSMemory()
	rig.Must(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
}

func peakResidentMiB(b *testing.B) float64 {
	status, err := os.ReadFile("/proc/self/status")
	rig.Must(b, err)
	kibibytes, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	rig.Must(b, err)
	return kibibytes / 1024
}
