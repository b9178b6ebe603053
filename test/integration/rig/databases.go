package rig

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

func portOf(tb testing.TB, address string) string {
	tb.Helper()
	_, port, err := net.SplitHostPort(address)
	Must(tb, err)
	return port
}

// Postgres starts PostgreSQL, and returns its address. The user postgres needs no password.
func Postgres(tb testing.TB) string {
	tb.Helper()
	address, data := FreeAddress(tb), filepath.Join(tb.TempDir(), "data")
	// PostgreSQL does not run as root. In a user namespace, root's files are another user's own.
	command := func(name string, args ...string) *exec.Cmd {
		if os.Getuid() != 0 {
			return exec.Command(Program(tb, name), args...)
		}
		return exec.Command(Program(tb, "unshare"), append([]string{"--map-user=65534", Program(tb, name)}, args...)...)
	}
	if out, err := command("initdb", "--pgdata="+data, "--username=postgres", "--auth=trust", "--locale=C", "--encoding=UTF8", "--no-sync").CombinedOutput(); err != nil {
		tb.Fatalf("initdb: %v\n%s", err, out)
	}
	server := serve(tb, command("postgres", "-D", data, "-h", "127.0.0.1", "-p", portOf(tb, address), "-k", "", "-F", "-c", "dynamic_shared_memory_type=mmap"), address)
	tb.Cleanup(func() { _, _ = server.Stop(syscall.SIGQUIT) }) // so that it ends its children and frees its shared memory
	return address
}

// MariaDB starts MariaDB, and returns its address. It takes any user, with every right.
func MariaDB(tb testing.TB) string {
	tb.Helper()
	address, dir := FreeAddress(tb), tb.TempDir()
	flags := []string{"--no-defaults", "--user=root", "--datadir=" + dir, "--innodb-buffer-pool-size=32M", "--innodb-log-file-size=8M"}
	serve(tb, exec.Command(Program(tb, "mariadbd"), append(flags, "--skip-grant-tables", "--bind-address=127.0.0.1", "--port="+portOf(tb, address),
		"--socket=mysql.sock", "--innodb-flush-log-at-trx-commit=0")...), address)
	return address
}

// NATS starts a NATS server with JetStream, and returns its address.
func NATS(tb testing.TB) string {
	tb.Helper()
	address := FreeAddress(tb)
	serve(tb, exec.Command(Program(tb, "nats-server"), "--addr=127.0.0.1", "--port="+portOf(tb, address), "--jetstream", "--store_dir="+tb.TempDir()), address)
	return address
}

// KineOn starts kine on a data source, and returns its address.
func KineOn(tb testing.TB, dataSource string) string {
	tb.Helper()
	address := FreeAddress(tb)
	serve(tb, exec.Command(Program(tb, "kine"), "--listen-address="+address, "--metrics-bind-address=0", "--endpoint="+dataSource), address)
	return address
}
