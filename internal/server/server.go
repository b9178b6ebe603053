// Package server owns the function's listeners: gRPC, health and metrics. It
// replaces the SDK's Serve, which has no graceful stop, lets a panic end the
// process and ignores a metrics port that is taken.
package server

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"time"

	function "github.com/crossplane/function-sdk-go"
	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"
	grpcprometheus "github.com/grpc-ecosystem/go-grpc-middleware/providers/prometheus"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection"
)

// Options are the flags of Crossplane's Go function template, and the address
// for metrics.
type Options struct {
	Network            string `default:"tcp" help:"The network on which to listen for gRPC."`
	Address            string `default:":9443" help:"The address at which to listen for gRPC."`
	TLSCertsDir        string `env:"TLS_SERVER_CERTS_DIR" placeholder:"DIR" help:"A folder with the server's tls.crt and tls.key, and the ca.crt that clients must be signed by."`
	Insecure           bool   `help:"Serve without TLS, and ignore --tls-certs-dir."`
	MaxRecvMessageSize int    `default:"128" env:"MAX_RECV_MESSAGE_SIZE" help:"The largest request to accept, in MB."`
	MetricsAddress     string `default:":8080" help:"The address at which to serve Prometheus metrics. Empty turns them off."`
}

// stopTimeout is far longer than a call and shorter than a pod's grace period.
// Only a stuck client, or a watch of the health service, runs into it.
const stopTimeout = 10 * time.Second

// callsAtOnce bounds memory, as further calls wait in Crossplane before they are sent. A call does
// no I/O, so running more of them at once would gain little.
const callsAtOnce = 8

// bufferSize is large enough that a typical request or response takes only a few system calls.
const bufferSize = 256 << 10

// gcPercent is the default of GOGC. Little stays alive between calls, so Go's
// own default would collect garbage during nearly every one.
const gcPercent = 200

// A Server has bound its addresses and is ready to serve.
type Server struct {
	log    logging.Logger
	health *health.Server

	rpc         *grpc.Server
	rpcListener net.Listener

	metrics         *http.Server
	metricsListener net.Listener // nil if metrics are off
}

// Listen checks the options and binds their addresses. The given metrics are served along with
// gRPC's.
func Listen(o Options, fn fnv1.FunctionRunnerServiceServer, log logging.Logger, metrics ...prometheus.Collector) (*Server, error) {
	// gRPC frames a message's length in 32 bits.
	if most := math.MaxInt32 >> 20; o.MaxRecvMessageSize < 1 || o.MaxRecvMessageSize > most {
		return nil, fmt.Errorf("--max-recv-message-size is in MB and must be from 1 to %d, not %d", most, o.MaxRecvMessageSize)
	}
	creds, err := o.credentials()
	if err != nil {
		return nil, err
	}

	calls := grpcprometheus.NewServerMetrics(grpcprometheus.WithServerHandlingTimeHistogram(
		grpcprometheus.WithHistogramBuckets(prometheus.ExponentialBuckets(0.001, 2, 12))))
	s := &Server{
		log:     log,
		health:  health.NewServer(),
		metrics: metricsServer(calls, metrics),
		rpc: grpc.NewServer(
			grpc.Creds(creds),
			grpc.MaxRecvMsgSize(o.MaxRecvMessageSize<<20),
			grpc.MaxConcurrentStreams(callsAtOnce),
			grpc.ReadBufferSize(bufferSize),
			grpc.WriteBufferSize(bufferSize),
			grpc.ChainUnaryInterceptor(calls.UnaryServerInterceptor(), recovering(log), releasing),
		),
	}
	fnv1.RegisterFunctionRunnerServiceServer(s.rpc, fn)
	fnv1beta1.RegisterFunctionRunnerServiceServer(s.rpc, function.ServeBeta(fn))
	for service := range s.rpc.GetServiceInfo() {
		s.health.SetServingStatus(service, healthv1.HealthCheckResponse_SERVING)
	}
	calls.InitializeMetrics(s.rpc)
	healthv1.RegisterHealthServer(s.rpc, s.health)
	reflection.Register(s.rpc)

	if s.rpcListener, err = net.Listen(o.Network, o.Address); err != nil {
		return nil, fmt.Errorf("cannot listen at --address: %w", err)
	}
	if o.MetricsAddress != "" {
		if s.metricsListener, err = net.Listen("tcp", o.MetricsAddress); err != nil {
			return nil, errors.Join(fmt.Errorf("cannot listen at --metrics-address: %w", err), s.rpcListener.Close())
		}
	}
	return s, nil
}

func (o Options) credentials() (credentials.TransportCredentials, error) {
	choose := function.MTLSCertificates(o.TLSCertsDir)
	if o.Insecure {
		choose = function.Insecure(true)
	}
	var chosen function.ServeOptions
	if err := choose(&chosen); err != nil {
		return nil, fmt.Errorf("cannot use --tls-certs-dir: %w", err)
	}
	if chosen.Credentials == nil {
		return nil, errors.New("to serve, give --tls-certs-dir or --insecure; to preview a cluster, use the command render")
	}
	return chosen.Credentials, nil
}

func metricsServer(calls prometheus.Collector, more []prometheus.Collector) *http.Server {
	registry := prometheus.NewRegistry()
	registry.MustRegister(more...)
	registry.MustRegister(calls, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	return &http.Server{Handler: mux, ReadHeaderTimeout: 30 * time.Second}
}

// Serve answers calls until ctx ends, and then finishes those under way.
func (s *Server) Serve(ctx context.Context) error {
	s.log.Info("Serving", "address", s.rpcListener.Addr().String())
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return ignoring(grpc.ErrServerStopped, s.rpc.Serve(s.rpcListener)) })
	if s.metricsListener != nil {
		group.Go(func() error { return ignoring(http.ErrServerClosed, s.metrics.Serve(s.metricsListener)) })
	}
	group.Go(func() error {
		<-ctx.Done()
		return s.stop()
	})
	return group.Wait()
}

func (s *Server) stop() error {
	s.log.Info("Stopping")
	s.health.Shutdown()
	defer time.AfterFunc(stopTimeout, s.rpc.Stop).Stop()
	s.rpc.GracefulStop()
	return s.metrics.Close()
}

func ignoring(expected, err error) error {
	if errors.Is(err, expected) {
		return nil
	}
	return err
}
