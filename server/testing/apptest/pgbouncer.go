package apptest

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
)

// ThroughPgBouncer puts PgBouncer before the database. It hands out server
// connections in turn, so that anything which relies on a session fails at once.
// The settings are further lines of its configuration.
func ThroughPgBouncer(t *testing.T, storage config.Storage, settings ...string) config.Storage {
	target, err := url.Parse(storage.DatabaseURL)
	Must(t, err)
	address, file := FreeAddress(t), filepath.Join(t.TempDir(), "pgbouncer.ini")
	_, port, _ := net.SplitHostPort(address)
	Must(t, os.WriteFile(file, fmt.Appendf(nil, `[databases]
* = host=127.0.0.1 port=%s user=linnet
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
log_connections = 0
%s
`, target.Port(), port, strings.Join(settings, "\n")), 0o600))
	args := []string{file}
	if os.Geteuid() == 0 {
		args = append(args, "--user=nobody") // It refuses to run as root.
	}
	StartDaemon(t, address, "pgbouncer", args...)
	target.Host = address
	storage.DatabaseURL = target.String()
	return storage
}
