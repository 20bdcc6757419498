//go:build unix

package chaos

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func setReadOnly(t *testing.T, address string, on bool) {
	db, err := database.OpenRaw(database.Location{URL: address})
	Must(t, err)
	defer db.Close()
	_, err = db.Exec(fmt.Sprint(`ALTER SYSTEM SET default_transaction_read_only = `, on))
	Must(t, err)
	_, err = db.Exec(`SELECT pg_reload_conf()`)
	Must(t, err)
}

func TestPrimaryMadeReadOnly(t *testing.T) {
	primary, storage := startPostgres(t)
	standby, err := primary.Standby()
	Must(t, err)
	t.Cleanup(standby.Stop)
	primaryURL, err := url.Parse(storage.DatabaseURL)
	Must(t, err)
	both := AnotherNode(t, storage)
	both.DatabaseURL = fmt.Sprintf(
		"postgres://linnet@%s?host=127.0.0.1,127.0.0.1&port=%d,%d&target_session_attrs=read-write&sslmode=disable",
		primaryURL.Path, primary.Port(), standby.Port())
	node := Serve(t, both, WithMetrics)
	token := createLinks(node.Site)
	load := startLoad(t, node.URL)
	load.awaitMore()

	setReadOnly(t, storage.DatabaseURL, true)
	Eventually(t, func() float64 { return node.Metric("linnet_database_read_only") }, 1)
	Contains(t, fmt.Sprint(create(node.URL, token)), "503")
	load.awaitMore()

	Must(t, standby.Promote())
	Eventually(t, func() error { return create(node.URL, token) }, nil)
	Equal(t, node.Metric("linnet_database_read_only"), 0)
	load.awaitMore()
	load.stop()
	// With the old primary gone, all that is counted must be on the new one.
	Eventually(t, func() float64 { return node.Metric("linnet_journal_backlog_bytes") }, 0)
	Must(t, primary.Halt())
	load.expectNoLoss(token, node)
	Contains(t, node.Log.String(), "writes are refused")
	NotContains(t, node.Log.String(), "level=ERROR")
}
