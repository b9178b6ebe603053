package rig

import (
	"net"
	"os/exec"
	"testing"
)

// The credentials of the server that S3 starts.
const (
	S3ID     = "rig"
	S3Secret = "rig-secret"
)

// S3 starts SeaweedFS with an empty bucket, and returns that bucket's URL.
func S3(tb testing.TB, prefix string) string {
	tb.Helper()
	address := FreeAddress(tb)
	port := func(address string) string {
		_, port, err := net.SplitHostPort(address)
		Must(tb, err)
		return port
	}
	config := WriteFile(tb, []byte(`{"identities": [{"name": "rig", "actions": ["Admin"],
		"credentials": [{"accessKey": "`+S3ID+`", "secretKey": "`+S3Secret+`"}]}]}`))
	cmd := exec.Command(Program(tb, "weed"), "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false",
		"-master.volumeSizeLimitMB=512", "-volume.max=50", "-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock",
		"-s3", "-s3.config="+config, "-s3.port="+port(address), "-s3.port.iceberg=0")
	for _, flag := range []string{"master.port", "master.port.grpc", "volume.port", "volume.port.grpc", "filer.port", "filer.port.grpc", "s3.port.grpc"} {
		cmd.Args = append(cmd.Args, "-"+flag+"="+port(FreeAddress(tb)))
	}
	cmd.Dir = tb.TempDir()
	serve(tb, cmd, address)
	Output(tb, "curl", "--silent", "--show-error", "--fail", "--noproxy", "*", "--retry", "10", "--retry-all-errors",
		"--aws-sigv4", "aws:amz:us-east-1:s3", "--user", S3ID+":"+S3Secret, "--request", "PUT", "http://"+address+"/backups")
	return "s3://backups/" + prefix + "?use_path_style=true&endpoint=http://" + address
}

// Kine starts kine on SQLite, with state.db in a folder, and returns its address.
func Kine(tb testing.TB, dir string) string {
	tb.Helper()
	address := FreeAddress(tb)
	serve(tb, exec.Command(Program(tb, "kine"), "--listen-address="+address, "--metrics-bind-address=0",
		"--endpoint=sqlite://"+dir+"/state.db?_journal=WAL"), address)
	return address
}

// Etcd starts etcd on a restored member's data, and returns its address.
func Etcd(tb testing.TB, dataDir string) string {
	tb.Helper()
	address := FreeAddress(tb)
	serve(tb, exec.Command(Program(tb, "etcd"), "--data-dir="+dataDir, "--listen-peer-urls=http://"+FreeAddress(tb),
		"--listen-client-urls=http://"+address, "--advertise-client-urls=http://"+address), address)
	return address
}
