package apptest

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/linnetlinks/linnet/server/app"
	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// Server is the app, running in this process.
type Server struct {
	*app.App
	*Site
	Storage config.Storage
	Log     *Log
	// Stop stops it as a signal would. That also happens when the test ends.
	Stop func()

	offset atomic.Int64
	frozen atomic.Pointer[time.Time]
}

// cheapHashKiB is the cost of accounts' passwords. The standard one would be a sixth of all the tests' work.
const cheapHashKiB = 8

// Start starts a server and waits until it is ready. An error in its log fails the test.
func Start(t testing.TB, storage config.Storage, flags ...string) *Server {
	t.Helper()
	return start(t, storage, nil, cheapHashKiB, flags)
}

// StartAt is Start with a clock that is frozen at a time, so that not even the work of starting sees the real one.
// Releases' snapshots are recorded with it, so its passwords have the standard cost.
func StartAt(t testing.TB, storage config.Storage, at time.Time, flags ...string) *Server {
	t.Helper()
	return start(t, storage, &at, 0, flags)
}

func start(t testing.TB, storage config.Storage, frozen *time.Time, hashKiB uint32, flags []string) *Server {
	t.Helper()
	var settings config.Settings
	_, err := kong.Must(&settings).Parse(append([]string{"--listen=127.0.0.1:0", "--stop-delay=0s"}, flags...))
	Must(t, err)
	settings.Storage = storage
	cfg, err := settings.Check()
	Must(t, err)
	cfg.PasswordMemoryKiB = hashKiB

	s := &Server{Storage: storage, Log: &Log{}}
	s.frozen.Store(frozen)
	log := slog.New(slog.NewTextHandler(s.Log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	s.App, err = app.Start(context.Background(), cfg, log, s.Now)
	Must(t, err)
	s.Site = NewSite(t, "http://"+s.Addr.String())
	if s.VisitorAddr != nil {
		s.VisitorURL = "http://" + s.VisitorAddr.String()
	}
	s.Stop = sync.OnceFunc(func() {
		s.http.CloseIdleConnections()
		if err := s.App.Stop(context.Background()); err != nil {
			t.Errorf("stop: %v", err)
		}
		for line := range strings.Lines(s.Log.String()) {
			if strings.Contains(line, "level=ERROR") {
				t.Errorf("the server logged: %s", line)
			} else if t.Failed() && strings.Contains(line, "level=WARN") {
				t.Logf("the server logged: %.500s", line)
			}
		}
	})
	t.Cleanup(s.Stop)
	s.AwaitReady()
	return s
}

// Now is the server's clock.
func (s *Server) Now() time.Time {
	now := time.Now()
	if frozen := s.frozen.Load(); frozen != nil {
		now = *frozen
	}
	return now.Add(time.Duration(s.offset.Load()))
}

// Freeze stops the server's clock, except for Advance.
func (s *Server) Freeze() { s.frozen.Store(new(time.Now())) }

// Advance moves the server's clock.
func (s *Server) Advance(by time.Duration) { s.offset.Add(int64(by)) }

// In returns the time that lies d ahead on the server's clock, as the API takes it.
func (s *Server) In(d time.Duration) string { return s.Now().Add(d).UTC().Format(time.RFC3339) }

// Exec runs SQL directly, so the server's caches do not learn of the change.
func (s *Server) Exec(statement string, args ...any) {
	s.t.Helper()
	Must(s.t, s.DB.Write(s.t.Context(), func(tx *database.Tx) error {
		_, err := tx.SQL.ExecContext(s.t.Context(), statement, args...)
		return err
	}))
}

// Rows returns how many rows the tables have in all.
func (s *Server) Rows(tables ...string) (sum int) {
	s.t.Helper()
	for _, table := range tables {
		n, err := database.QueryColumn[int](s.t.Context(), s.DB, "SELECT count(*) FROM "+table)
		Must(s.t, err)
		sum += n[0]
	}
	return sum
}
