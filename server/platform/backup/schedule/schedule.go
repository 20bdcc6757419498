// Package schedule makes backups at an interval, and removes old ones. The nodes agree through the database on which of
// them makes each, so they need no shared folder. A backup counts only once it has been read back.
package schedule

import (
	"context"
	"crypto/rand"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	// pollInterval is how often a node reads the state, and idlePollInterval how often one without a folder does.
	pollInterval     = time.Second
	idlePollInterval = 15 * time.Second
	// announceInterval is how often nodes with a folder tell those without that the schedule is on.
	announceInterval = time.Minute
)

// Settings are the operator's choices.
type Settings struct {
	// Dir is an absolute path, or empty on a node that makes no backups.
	Dir      string
	Interval time.Duration
	// Keep is how many backups stay in Dir.
	Keep int
}

// Options are what a Service needs besides the database.
type Options struct {
	Settings
	Location database.Location
	Log      *slog.Logger
	Now      func() time.Time
}

// Service is one node's part in the schedule.
type Service struct {
	db      *database.DB
	options Options
	// node names this process in its claims, and host names its machine to admins.
	node, host string
	startedAt  time.Time

	// The node tries no backup for pause after triedAt. That leaves a retry to the other nodes first, and bounds what
	// nodes make whose clocks disagree.
	triedAt  time.Time
	pause    time.Duration
	failures int
	// missing is the name of a backup that this node made, and did not find when it started.
	missing string

	mu   sync.Mutex
	seen observation
}

// NewService returns a service that does nothing until Run.
func NewService(db *database.DB, options Options) *Service {
	host, _ := os.Hostname() // It is only shown.
	return &Service{db: db, options: options, node: rand.Text(), host: host, startedAt: options.Now()}
}

// Run follows the schedule until ctx ends. It then gives up a backup that is under way.
func (s *Service) Run(ctx context.Context) {
	interval := idlePollInterval
	switch {
	case s.hasFolder():
		interval = pollInterval
		s.missing, _ = await(ctx, s.inspectFolder) // If the folder does not answer, the first backup reports that.
	case !s.db.Postgres():
		return // There is no other node.
	}
	for {
		// A database that cannot be read is logged by others, and the backup's age goes on growing.
		if current, err := s.load(ctx); err == nil && s.hasFolder() {
			s.announce(ctx, current)
			if s.isDue(current) {
				s.attempt(ctx)
			}
		}
		if !periodic.Sleep(ctx, interval) {
			return
		}
	}
}

func (s *Service) hasFolder() bool { return s.options.Dir != "" }

// since returns how far t is from now. A time in the future came from a wrong clock, and must not hold anything up.
func (s *Service) since(t time.Time) time.Duration { return s.options.Now().Sub(t).Abs() }

// announce records that the schedule is on.
func (s *Service) announce(ctx context.Context, current state) {
	if current.OnSince.IsZero() || s.db.Postgres() && s.since(current.AnnouncedAt) >= announceInterval {
		_ = s.update(ctx, func(*state) error { return nil }) // The next poll tries again.
	}
}

// isDue reports whether this node should try to make a backup now.
func (s *Service) isDue(current state) bool {
	switch {
	case s.since(s.triedAt) < s.pause:
		return false
	case current.Claim != claim{} && !s.isAbandoned(current.Claim):
		return false
	case current.Last == nil:
		return true
	default:
		return s.since(current.Last.TakenAt) >= s.options.Interval || filepath.Base(current.Last.File) == s.missing
	}
}
