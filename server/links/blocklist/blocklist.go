// Package blocklist knows which hosts no link may lead to: those that admins have
// blocked, and those in the operator's files. It answers from memory.
package blocklist

import (
	"context"
	"fmt"
	"log/slog"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"github.com/linnetlinks/linnet/server/platform/database"
)

// List is the blocked hosts as they are now.
type List struct {
	db  *database.DB
	log *slog.Logger
	// Changed is signalled after every change.
	Changed chan struct{}

	current   atomic.Pointer[state]
	replacing sync.Mutex // Held while a new state is made.
	stamps    []stamp
}

// state is never modified once it is current.
type state struct {
	generation uint32
	reasons    map[string]string // By host.
	files      []*File
}

// Open reads the files and the admins' hosts.
func Open(ctx context.Context, db *database.DB, paths []string, log *slog.Logger) (*List, error) {
	l, first := &List{db: db, log: log, Changed: make(chan struct{}, 1)}, &state{}
	for _, path := range paths {
		l.stamps = append(l.stamps, stampOf(path))
		file, err := readFile(path)
		if err != nil {
			return nil, fmt.Errorf("LINNET_BLOCKLIST (--blocklist): %w", err)
		}
		first.files = append(first.files, file)
	}
	l.current.Store(first)
	return l, db.Mirror(ctx, database.Hosts, l.readHosts)
}

func (l *List) replace(change func(*state) error) error {
	l.replacing.Lock()
	defer l.replacing.Unlock()
	next := *l.current.Load()
	if err := change(&next); err != nil {
		return err
	}
	next.generation++
	l.current.Store(&next)
	select {
	case l.Changed <- struct{}{}:
	default:
	}
	return nil
}

func (l *List) readHosts(ctx context.Context) error {
	return l.replace(func(next *state) error {
		hosts, err := l.db.Read.BlockedHost.Query().All(ctx)
		next.reasons = make(map[string]string, len(hosts))
		for _, host := range hosts {
			next.reasons[host.Host] = host.Reason
		}
		return err
	})
}

// Files returns the files as they were last read.
func (l *List) Files() []*File { return l.current.Load().files }

// Checksum is the same for the same hosts, and 0 for none.
func (l *List) Checksum() int64 {
	s, sum := l.current.Load(), uint64(0)
	for host := range s.reasons {
		sum += xxhash.Sum64String("admin " + host)
	}
	for _, file := range s.files {
		for _, hash := range file.blocked {
			sum += hash
		}
		for _, hash := range file.excepted {
			sum += bits.RotateLeft64(hash, 1)
		}
	}
	return int64(sum)
}

// Reason returns a sentence that says why one of the destinations is blocked, or "" if none is.
func (l *List) Reason(locations ...string) string {
	s := l.current.Load()
	if len(s.reasons) == 0 && len(s.files) == 0 {
		return ""
	}
	for _, location := range locations {
		if reason := s.reason(HostOf(location)); reason != "" {
			return reason
		}
	}
	return ""
}

func (s *state) reason(host string) string {
	for name := range upward(host) {
		if reason, blocked := s.reasons[name]; blocked && reason != "" {
			return fmt.Sprintf("An admin has blocked %s: %s", name, reason)
		} else if blocked {
			return fmt.Sprintf("An admin has blocked %s.", name)
		}
	}
	for name := range upward(host) {
		hash := xxhash.Sum64String(name)
		if slices.ContainsFunc(s.files, func(f *File) bool { return f.excepted.has(hash) }) {
			break
		}
		if slices.ContainsFunc(s.files, func(f *File) bool { return f.blocked.has(hash) }) {
			return name + " is on this server's blocklist."
		}
	}
	return ""
}

// Verdict remembers whether a link's destinations were blocked, and by which generation of the list.
type Verdict uint32

// Blocks reports whether any of the destinations is blocked. It looks at them
// once for each change of the list, so that a redirect only compares two numbers.
func (l *List) Blocks(v *Verdict, locations func() []string) bool {
	generation, packed := l.current.Load().generation, atomic.LoadUint32((*uint32)(v))
	if packed>>1 != generation {
		packed = generation << 1
		if l.Reason(locations()...) != "" {
			packed |= 1
		}
		atomic.StoreUint32((*uint32)(v), packed)
	}
	return packed&1 == 1
}
