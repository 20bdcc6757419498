package e2e

import (
	"bytes"
	"database/sql"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/database"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

func journalCount(t *testing.T, storage config.Storage) int {
	folders, err := os.ReadDir(filepath.Join(storage.DataDir, "journal"))
	Must(t, err)
	return len(folders)
}

// countedClicks returns the account's clicks twice: as the sum of its links' totals, and according to analytics.
func countedClicks(c *Client) (sums [2]int64) {
	for after, more := any(nil), true; more; {
		page := c.Do(`query($after: String) { links(first: 200, after: $after) {
			nodes { clicks } pageInfo { endCursor hasNextPage } } }`, Vars{"after": after})
		for _, clicks := range page.Get("nodes.#.clicks").Array() {
			sums[0] += clicks.Int()
		}
		after, more = page.Get("pageInfo.endCursor").Str, page.Get("pageInfo.hasNextPage").Bool()
	}
	sums[1] = analytics(c, aroundNow(time.Now(), nil), "clicks").Get("clicks").Int()
	return sums
}

func TestSIGKILLLosesNoClickAndCountsNoneTwice(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		const links, visitors, kills = 600, 8, 6 // More links than one commit takes.
		p := Serve(t, storage)
		owner := p.SignUp("owner")
		owner.CreateMany(links, func(i int) Vars { return Vars{"url": pageURL, "alias": fmt.Sprint("n", i)} })

		random := rand.New(rand.NewPCG(5, 6))
		var answered atomic.Int64
		for kill := range kills {
			// Every other kill waits until totals are being stored, and the rest come early, during the replay.
			due := answered.Load() + 100 + random.Int64N(2000)
			stored := int64(-1)
			if kill%2 == 1 {
				stored = answered.Load()
			}
			Concurrently(visitors+1, func(i int) bool {
				if i == visitors {
					Eventually(t, func() bool {
						return answered.Load() > due && countedClicks(p.As(owner.Token))[0] > stored
					}, true)
					_ = p.Stop(os.Kill) // Its exit status is the signal.
					return true
				}
				transport := &http.Transport{}
				for n := i; ; n += visitors {
					request, _ := http.NewRequest(http.MethodGet, fmt.Sprint(p.URL, "/n", n%links), nil)
					request.Header.Set("User-Agent", Browser)
					response, err := transport.RoundTrip(request)
					if err != nil {
						return true
					}
					response.Body.Close()
					Equal(t, response.StatusCode, 302)
					answered.Add(1)
				}
			})
			p = Serve(t, storage)
		}

		Eventually(t, func() int { return journalCount(t, storage) }, 1)
		sums := countedClicks(p.As(owner.Token))
		if inFlight := sums[0] - answered.Load(); sums[0] != sums[1] || inFlight < 0 || inFlight > visitors*kills {
			t.Fatalf("%d redirects were answered; totals have %d, and analytics %d", answered.Load(), sums[0], sums[1])
		}
	})
}

func TestRestoredJournalCountsNothingTwice(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		s := Start(t, storage)
		owner := s.SignUp("owner")
		l := owner.Create(Vars{"url": pageURL})
		s.Visit(l.Path())
		dir := filepath.Join(storage.DataDir, "journal")
		saved := t.TempDir()
		Must(t, os.CopyFS(saved, os.DirFS(dir)))

		second := Command(t, storage, "serve")
		out, _ := second.CombinedOutput()
		Contains(t, string(out), "another Linnet server is using the data folder")
		s.Stop()
		Equal(t, journalCount(t, storage), 0)

		Must(t, os.CopyFS(dir, os.DirFS(saved)))
		s = Start(t, storage)
		Eventually(t, func() int { return journalCount(t, storage) }, 1)
		Equal(t, countedClicks(s.As(owner.Token)), [2]int64{1, 1})

		elsewhere := config.Storage{DataDir: t.TempDir()}
		Must(t, os.CopyFS(filepath.Join(elsewhere.DataDir, "journal"), os.DirFS(saved)))
		Contains(t, Start(t, elsewhere).Log.String(), "belongs to another database")
	})
}

// startAckDroppingProxy starts a proxy to PostgreSQL and returns its URL. When a batch of clicks is committed, it
// closes the connection instead of passing on the acknowledgement, as many times as dropsLeft says.
func startAckDroppingProxy(t *testing.T, databaseURL string, dropsLeft *atomic.Int64) string {
	target, err := url.Parse(databaseURL)
	Must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	t.Cleanup(func() { listener.Close() })
	relay := func(client net.Conn, address string) {
		defer client.Close()
		server, err := net.Dial("tcp", address)
		if err != nil {
			return
		}
		var batch atomic.Bool
		go func() {
			defer server.Close()
			_, _ = io.Copy(server, io.TeeReader(client, writerFunc(func(sent []byte) {
				batch.CompareAndSwap(false, bytes.Contains(sent, []byte(`UPDATE "journal_cursors"`)))
			})))
		}()
		_, _ = io.Copy(client, io.TeeReader(server, writerFunc(func(received []byte) {
			if bytes.Contains(received, []byte("COMMIT\x00")) && batch.Swap(false) && dropsLeft.Add(-1) >= 0 {
				client.Close()
			}
		})))
	}
	go func(address string) {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go relay(client, address)
		}
	}(target.Host)
	target.Host = listener.Addr().String()
	return target.String()
}

type writerFunc func([]byte)

func (w writerFunc) Write(p []byte) (int, error) {
	w(p)
	return len(p), nil
}

func TestUnacknowledgedCommitIsNotRepeated(t *testing.T) {
	t.Parallel()
	storage := OnPostgres(t)
	var dropsLeft atomic.Int64
	dropsLeft.Store(2)
	storage.DatabaseURL = startAckDroppingProxy(t, storage.DatabaseURL, &dropsLeft)
	s := Start(t, storage)
	owner := s.SignUp("owner")
	l := owner.Create(Vars{"url": pageURL})
	s.Visit(l.Path())
	Eventually(t, dropsLeft.Load, 0)
	s.Visit(l.Path())
	s.Stop()
	Contains(t, s.Log.String(), "clicks are waiting")
	Equal(t, countedClicks(Start(t, storage).As(owner.Token)), [2]int64{2, 2})
}

func TestRedirectsGoOnWhileSQLiteIsLocked(t *testing.T) {
	t.Parallel()
	s := Start(t, config.Storage{DataDir: t.TempDir()})
	owner := s.SignUp("owner")
	l := owner.Create(Vars{"url": pageURL})
	const options = "?_txlock=immediate&_pragma=busy_timeout(10000)"
	other, err := sql.Open("sqlite", filepath.Join(s.Storage.DataDir, database.FileName)+options)
	Must(t, err)
	defer other.Close()
	lock, err := other.Begin()
	Must(t, err)

	visits := int64(0)
	for until := time.Now().Add(3 * time.Second); time.Now().Before(until); visits++ {
		Equal(t, s.Visit(l.Path()).Status, 302)
		Equal(t, owner.Read(l, "clicks").Get("clicks").Int(), 0)
	}
	Must(t, lock.Rollback())
	Eventually(t, func() [2]int64 { return countedClicks(owner) }, [2]int64{visits, visits})
}

func TestPendingClicksRespectPurgesAndResets(t *testing.T) {
	Run(t, func(t *testing.T, s *Server) {
		owner := s.SignUp("owner")
		purged := owner.Create(Vars{"url": pageURL + "1"})
		reset := owner.Create(Vars{"url": pageURL + "2"})
		kept := owner.Create(Vars{"url": pageURL + "3"})
		s.Visit(reset.Path())
		s.Send("HEAD", reset.Path(), "")
		owner.AwaitClicks(reset, 1, 1)
		Eventually(t, func() [2]int64 { return countedClicks(owner) }, [2]int64{1, 1})
		stream := owner.OverSSE(`subscription($id: ID!) { linkClicks(linkIds: [$id]) { clicks resetAt } }`,
			Vars{"id": reset.ID})
		stream.Next()

		s.Exec(`ALTER TABLE journal_cursors RENAME TO held`)
		for _, l := range []Link{purged, reset, reset, kept} {
			s.Visit(l.Path())
		}
		owner.Change(purged, "linkTrash", "")
		owner.Do(`mutation { linkPurge(id: "` + purged.ID + `") { purgedId } }`)
		owner.Change(reset, "linkStatsReset", "")
		const fields = "clicks botClicks lastClickedAt codes { clicks lastClickedAt } " +
			"history(first: 1) { nodes { kind } }"
		Equal(t, owner.Read(reset, fields).Raw,
			`{"clicks":0,"botClicks":0,"lastClickedAt":null,"codes":[{"clicks":0,"lastClickedAt":null}],`+
				`"history":{"nodes":[{"kind":"STATS_RESET"}]}}`)
		message := stream.Next().Get("data.linkClicks.0")
		Equal(t, []any{message.Get("clicks").Int(), message.Get("resetAt").Str != ""}, []any{int64(0), true})
		s.Visit(reset.Path())
		s.Exec(`ALTER TABLE held RENAME TO journal_cursors`)

		Eventually(t, func() [2]int64 { return countedClicks(owner) }, [2]int64{2, 2})
		owner.AwaitClicks(reset, 1, 0)
	})
}
