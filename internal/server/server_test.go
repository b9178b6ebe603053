package server

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/wrapperspb"
)

const anyPort = "127.0.0.1:0"

func plain() Options {
	return Options{Network: "tcp", Address: anyPort, Insecure: true, MaxRecvMessageSize: 1}
}

// A fakeFunction acts on its request's tag, and then echoes it.
type fakeFunction struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	act func(tag string)
}

func (s fakeFunction) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	if s.act != nil {
		s.act(req.GetMeta().GetTag())
	}
	return &fnv1.RunFunctionResponse{Meta: &fnv1.ResponseMeta{Tag: req.GetMeta().GetTag()}}, nil
}

// A logBuffer keeps every line of a log, at the debug level.
type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Info(message string, values ...any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	fmt.Fprintln(&b.text, message, values)
}

func (b *logBuffer) Debug(message string, values ...any) { b.Info(message, values...) }
func (b *logBuffer) WithValues(...any) logging.Logger    { return b }

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

type running struct {
	*Server

	logged *logBuffer
	signal func()
	wait   func() error
}

func start(t *testing.T, o Options, fn fnv1.FunctionRunnerServiceServer) running {
	t.Helper()
	log := &logBuffer{}
	s, err := Listen(o, fn, log)
	must(t, err)
	ctx, signal := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- s.Serve(ctx) }()
	r := running{Server: s, logged: log, signal: signal, wait: sync.OnceValue(func() error { return <-ended })}
	t.Cleanup(func() {
		signal()
		must(t, r.wait())
	})
	return r
}

func (r running) dial(t *testing.T, creds credentials.TransportCredentials) *grpc.ClientConn {
	t.Helper()
	conn, err := grpc.NewClient(r.rpcListener.Addr().String(), grpc.WithTransportCredentials(creds))
	must(t, err)
	t.Cleanup(func() { must(t, conn.Close()) })
	return conn
}

func echo(ctx context.Context, conn *grpc.ClientConn, tag string) error {
	rsp, err := fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(ctx, &fnv1.RunFunctionRequest{Meta: &fnv1.RequestMeta{Tag: tag}})
	if err == nil && rsp.GetMeta().GetTag() != tag {
		return fmt.Errorf("got the tag %q, want %q", rsp.GetMeta().GetTag(), tag)
	}
	return err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestBothVersionsOfTheProtocolAreServedAndHealthy(t *testing.T) {
	conn := start(t, plain(), fakeFunction{}).dial(t, insecure.NewCredentials())
	must(t, echo(t.Context(), conn, "v1"))
	rsp, err := fnv1beta1.NewFunctionRunnerServiceClient(conn).RunFunction(t.Context(), &fnv1beta1.RunFunctionRequest{Meta: &fnv1beta1.RequestMeta{Tag: "beta"}})
	if rsp.GetMeta().GetTag() != "beta" {
		t.Errorf("v1beta1: got %v, %v", rsp, err)
	}
	for _, service := range []string{"", fnv1.FunctionRunnerService_ServiceDesc.ServiceName, fnv1beta1.FunctionRunnerService_ServiceDesc.ServiceName} {
		got, err := healthv1.NewHealthClient(conn).Check(t.Context(), &healthv1.HealthCheckRequest{Service: service})
		if got.GetStatus() != healthv1.HealthCheckResponse_SERVING {
			t.Errorf("health of %q: got %v, %v", service, got, err)
		}
	}
}

func TestAPanicFailsOneCallAndLeaksNothing(t *testing.T) {
	o := plain()
	o.MetricsAddress = anyPort
	s := start(t, o, fakeFunction{act: func(tag string) {
		switch tag {
		case "error hunter2":
			panic(fmt.Errorf("cannot parse %q", tag))
		case "index hunter2":
			_ = strings.Fields(tag)[len(tag)]
		}
	}})
	conn := s.dial(t, insecure.NewCredentials())

	const rounds = callsAtOnce + 1
	for range rounds {
		for _, tag := range []string{"error hunter2", "index hunter2"} {
			if err := echo(t.Context(), conn, tag); status.Code(err) != codes.Internal || strings.Contains(err.Error(), "hunter2") {
				t.Fatalf("got %v, want an Internal error without the request", err)
			}
		}
	}
	must(t, echo(t.Context(), conn, "calm"))

	log := s.logged.String()
	if strings.Contains(log, "hunter2") || !strings.Contains(log, "index out of range") || !strings.Contains(log, t.Name()) {
		t.Errorf("want a log that says what and where, without the request; got:\n%s", log)
	}

	rsp, err := http.Get("http://" + s.metricsListener.Addr().String() + "/metrics")
	must(t, err)
	defer rsp.Body.Close()
	metrics, err := io.ReadAll(rsp.Body)
	must(t, err)
	const handled = `grpc_server_handled_total{grpc_code=%q,grpc_method="RunFunction",grpc_service="apiextensions.fn.proto.v1.FunctionRunnerService",grpc_type="unary"} %d` + "\n"
	for _, want := range []string{fmt.Sprintf(handled, "Internal", 2*rounds), fmt.Sprintf(handled, "OK", 1), "grpc_server_handling_seconds_bucket", "go_goroutines"} {
		if !strings.Contains(string(metrics), want) {
			t.Errorf("the metrics lack %s", want)
		}
	}
}

func TestStoppingFinishesTheCallUnderWay(t *testing.T) {
	entered, release := make(chan struct{}), make(chan struct{})
	s := start(t, plain(), fakeFunction{act: func(string) {
		close(entered)
		<-release
	}})
	conn := s.dial(t, insecure.NewCredentials())
	watching, stopWatching := context.WithCancel(t.Context())
	defer stopWatching()
	watch, err := healthv1.NewHealthClient(conn).Watch(watching, &healthv1.HealthCheckRequest{})
	must(t, err)
	_, err = watch.Recv()
	must(t, err)

	answered := make(chan error)
	go func() { answered <- echo(t.Context(), conn, "slow") }()
	<-entered
	s.signal()
	if got, err := watch.Recv(); got.GetStatus() != healthv1.HealthCheckResponse_NOT_SERVING {
		t.Errorf("health while stopping: got %v, %v", got, err)
	}
	stopWatching()
	// The connection leaves Ready when the server tells it to go away.
	conn.WaitForStateChange(t.Context(), connectivity.Ready)
	close(release)
	must(t, <-answered)
	must(t, s.wait())
}

func TestCallsPastTheBoundWaitTheirTurn(t *testing.T) {
	entered, release := make(chan struct{}), make(chan struct{})
	conn := start(t, plain(), fakeFunction{act: func(tag string) {
		if tag == "slow" {
			entered <- struct{}{}
			<-release
		}
	}}).dial(t, insecure.NewCredentials())
	var calls errgroup.Group
	for range callsAtOnce {
		calls.Go(func() error { return echo(t.Context(), conn, "slow") })
		<-entered
	}

	calls.Go(func() error { return echo(t.Context(), conn, "patient") })
	brief, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if err := echo(brief, conn, "impatient"); status.Code(err) != codes.DeadlineExceeded {
		t.Errorf("got %v, want the call to wait", err)
	}
	close(release)
	must(t, calls.Wait())
}

func TestAMalformedRequestIsRefused(t *testing.T) {
	conn := start(t, plain(), fakeFunction{}).dial(t, insecure.NewCredentials())
	// These bytes take the place of the request's first field, which is a message.
	err := conn.Invoke(t.Context(), fnv1.FunctionRunnerService_RunFunction_FullMethodName, wrapperspb.Bytes([]byte{0xff}), &fnv1.RunFunctionResponse{})
	if status.Code(err) != codes.Internal || !strings.Contains(err.Error(), "unmarshal") {
		t.Errorf("got %v, want gRPC's error for a request that it can't unmarshal", err)
	}
	must(t, echo(t.Context(), conn, "well formed"))
}

func TestTheRequestLimitIsInMegabytes(t *testing.T) {
	conn := start(t, plain(), fakeFunction{}).dial(t, insecure.NewCredentials())
	must(t, echo(t.Context(), conn, strings.Repeat("x", 1<<20-100)))
	if err := echo(t.Context(), conn, strings.Repeat("x", 1<<20)); status.Code(err) != codes.ResourceExhausted {
		t.Errorf("got %v, want ResourceExhausted", err)
	}
}

func TestListenNamesTheFlagThatIsWrong(t *testing.T) {
	taken, err := net.Listen("tcp", anyPort)
	must(t, err)
	defer taken.Close()

	for name, tc := range map[string]struct {
		change func(*Options)
		want   string
	}{
		"no credentials":        {func(o *Options) { o.Insecure = false }, "--tls-certs-dir or --insecure"},
		"no certificates":       {func(o *Options) { o.Insecure, o.TLSCertsDir = false, t.TempDir() }, "tls.crt"},
		"address taken":         {func(o *Options) { o.Address = taken.Addr().String() }, "--address"},
		"metrics address taken": {func(o *Options) { o.MetricsAddress = taken.Addr().String() }, "--metrics-address"},
		"no room":               {func(o *Options) { o.MaxRecvMessageSize = 0 }, "--max-recv-message-size"},
		"a size in bytes":       {func(o *Options) { o.MaxRecvMessageSize = 4 << 20 }, "--max-recv-message-size"},
	} {
		t.Run(name, func(t *testing.T) {
			o := plain()
			tc.change(&o)
			if _, err := Listen(o, fakeFunction{}, logging.NewNopLogger()); err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("got %v, want an error with %q", err, tc.want)
			}
		})
	}
}
