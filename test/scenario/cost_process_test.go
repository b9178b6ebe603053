package scenario

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"syscall"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
)

// No call may cost more than these budgets.
const (
	timeBudget   = time.Second
	memoryBudget = 150 << 20
)

// timeCap is the processor time, in seconds, at which the kernel ends a call.
const timeCap = 3

// envCallAt makes the test binary answer one request, at the time that it gives.
const envCallAt = "SCENARIO_CALL_AT"

func TestMain(m *testing.M) {
	if at := os.Getenv(envCallAt); at == "" {
		debug.SetGCPercent(800) // The scenarios keep little and discard much, so collecting would take half their time.
		m.Run()
	} else if err := answerOneCall(at); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// A cost is processor time and peak memory.
type cost struct {
	time   time.Duration
	memory uint64
}

// A measuredFunction runs each call in a process of its own, and keeps the highest costs.
type measuredFunction struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
	now     time.Time
	highest cost
}

func (f *measuredFunction) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	request, err := proto.Marshal(req)
	if err != nil {
		return nil, err
	}
	size := binary.BigEndian.AppendUint32(nil, uint32(len(request)))
	var response, report bytes.Buffer
	child := exec.CommandContext(ctx, os.Args[0])
	// GOGC is the server's. With one processor, the collector does not spend idle time.
	child.Env = []string{envCallAt + "=" + f.now.Format(time.RFC3339), "GOGC=200", "GOMAXPROCS=1"}
	child.Stdin, child.Stdout, child.Stderr = io.MultiReader(bytes.NewReader(size), bytes.NewReader(request)), &response, &report
	if err := child.Run(); err != nil {
		return nil, fmt.Errorf("the call ended after %s of processor time: %w: %.500s", child.ProcessState.UserTime(), err, &report)
	}
	var memory uint64
	if _, err := fmt.Fscan(&report, &memory); err != nil {
		return nil, err
	}
	f.highest = cost{max(f.highest.time, child.ProcessState.UserTime()), max(f.highest.memory, memory)}
	rsp := &fnv1.RunFunctionResponse{}
	return rsp, proto.Unmarshal(response.Bytes(), rsp)
}

// answerOneCall ends the process at a few times the budget, so that a regression cannot take the machine down.
func answerOneCall(at string) error {
	if err := syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: timeCap, Max: timeCap}); err != nil {
		return err
	}
	go func() {
		for range time.Tick(20 * time.Millisecond) {
			if peakMemory() > 3*memoryBudget {
				fmt.Fprintf(os.Stderr, "it took %d MiB", peakMemory()>>20)
				os.Exit(1)
			}
		}
	}()

	now, err := time.Parse(time.RFC3339, at)
	if err != nil {
		return err
	}
	var size uint32
	if err := binary.Read(os.Stdin, binary.BigEndian, &size); err != nil {
		return err
	}
	request := make([]byte, size)
	if _, err := io.ReadFull(os.Stdin, request); err != nil {
		return err
	}
	var req fnv1.RunFunctionRequest
	if err := proto.Unmarshal(request, &req); err != nil {
		return err
	}
	f := newFunction(func() time.Time { return now })
	f.Revision = revision.Name()
	rsp, err := f.RunFunction(context.Background(), &req)
	if err != nil {
		return err
	}
	response, err := proto.Marshal(rsp)
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, peakMemory())
	_, err = os.Stdout.Write(response)
	return err
}

// peakMemory returns all the memory that the runtime has ever taken from the system.
func peakMemory() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Sys
}
