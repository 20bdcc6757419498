// Package blocklist keeps in memory the hosts that no link may lead to: those that
// admins have blocked, and those in the operator's files. Blocking a host also blocks its subdomains.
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

// List holds the currently blocked hosts. It is safe for concurrent use.
type List struct {
	db  *database.DB
	log *slog.Logger
	// Changed is signalled after every change.
	Changed chan struct{}

	current  atomic.Pointer[state]
	updateMu sync.Mutex    // Held while a new state is made.
	versions []fileVersion // Of each file, when it was last read.
}

// state is never modified once it is current.
type state struct {
	generation uint32
	reasons    map[string]string // By host.
	files      []*File
}

// Open reads the files and the admins' hosts.
func Open(ctx context.Context, db *database.DB, paths []string, log *slog.Logger) (*List, error) {
	l := &List{db: db, log: log, Changed: make(chan struct{}, 1)}
	first := &state{}
	for _, path := range paths {
		l.versions = append(l.versions, versionOf(path))
		file, err := readFile(path)
		if err != nil {
			return nil, fmt.Errorf("LINNET_BLOCKLIST (--blocklist): %w", err)
		}
		first.files = append(first.files, file)
	}
	l.current.Store(first)
	return l, db.Mirror(ctx, database.Hosts, l.readHosts)
}

// update applies change to a copy of the state, and makes that copy current.
func (l *List) update(change func(*state) error) error {
	l.updateMu.Lock()
	defer l.updateMu.Unlock()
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
	return l.update(func(next *state) error {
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

// SkippedLines returns how many lines of the files were not understood.
func (l *List) SkippedLines() (sum int64) {
	for _, file := range l.Files() {
		sum += file.SkippedLines
	}
	return sum
}

// Checksum is the same for the same hosts, and 0 for none.
func (l *List) Checksum() int64 {
	s := l.current.Load()
	var sum uint64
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
	for name := range hostAndParents(host) {
		reason, blocked := s.reasons[name]
		if !blocked {
			continue
		}
		if reason == "" {
			return fmt.Sprintf("An admin has blocked %s.", name)
		}
		return fmt.Sprintf("An admin has blocked %s: %s", name, reason)
	}
	for name := range hostAndParents(host) {
		hash := xxhash.Sum64String(name)
		in := func(keys hashes) bool { return keys.has(hash) || name == host && keys.has(exactKey(hash)) }
		if slices.ContainsFunc(s.files, func(f *File) bool { return in(f.excepted) }) {
			break
		}
		if slices.ContainsFunc(s.files, func(f *File) bool { return in(f.blocked) }) {
			return name + " is on this server's blocklist."
		}
	}
	return ""
}

// Verdict caches the result of Blocks for one link. Its lowest bit says whether the link
// is blocked, and the other bits hold the generation of the list that was checked.
type Verdict uint32

// Blocks reports whether any of the destinations is blocked. It looks at them
// once for each change of the list, so that a redirect only compares two numbers.
func (l *List) Blocks(v *Verdict, locations func() []string) bool {
	generation := l.current.Load().generation
	packed := atomic.LoadUint32((*uint32)(v))
	if packed>>1 != generation {
		packed = generation << 1
		if l.Reason(locations()...) != "" {
			packed |= 1
		}
		atomic.StoreUint32((*uint32)(v), packed)
	}
	return packed&1 == 1
}
