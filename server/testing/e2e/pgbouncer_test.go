package e2e

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/linnetlinks/linnet/server/config"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// throughPgBouncer puts PgBouncer before the database. It hands out server
// connections in turn, so that anything which relies on a session fails at once.
func throughPgBouncer(t *testing.T, storage config.Storage) config.Storage {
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
`, target.Port(), port), 0o600))
	args := []string{file}
	if os.Geteuid() == 0 {
		args = append(args, "--user=nobody") // It refuses to run as root.
	}
	StartDaemon(t, address, "pgbouncer", args...)
	target.Host = address
	storage.DatabaseURL = target.String() + "&binary_parameters=yes"
	return storage
}

func TestNodesBehindPgBouncer(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 2, throughPgBouncer(t, OnPostgres(t)))
	owner := nodes[0].SignUp("owner")
	program, _ := owner.NewToken("CI", "READ", "WRITE")
	links := Concurrently(20, func(i int) Link {
		c := nodes[i%2].As(program.Token)
		l := c.Create(Vars{"url": fmt.Sprint(pageURL, i), "tags": []string{"pooled"}})
		Equal(t, nodes[(i+1)%2].Visit(l.Path()).Status, 302)
		Equal(t, c.Read(l, "history { totalCount }").Get("history.totalCount").Int(), 1)
		return l
	})
	Eventually(t, func() [2]int64 { return countedClicks(owner) }, [2]int64{20, 20})

	owner.Change(links[0], "linkUpdate", `input: {url: "`+pageURL+`moved", tags: ["other"]}`)
	awaitLocation(t, nodes[1].Site, links[0].Path(), pageURL+"moved")
}
