package cache

import (
	"hash/maphash"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/linnetlinks/linnet/server/platform/memo"
)

// idleAfter is how often a full store looks for busy entries that have had no visit since it last looked.
const idleAfter = time.Hour

// store holds entries up to a number of bytes. Any owner can fill it, but once it is full:
//
//  1. idle entries, which have had no visit lately, go before busy ones;
//  2. within each of those tiers, the entries of the owner who holds the most go first;
//  3. within an owner's, the oldest goes first, unless it has been visited since it last came up.
//
// A policy by frequency alone cannot promise the first two, because one caller can make any entry frequent.
//
// Only get and the counters may be used without the resolver's lock.
type store struct {
	capacity         int64
	bytes, evictions atomic.Int64

	// entries is keyed by a hash, which can be computed without allocating. It has no bound of its own.
	seed    maphash.Seed
	entries memo.Cache[uint64, *family]
	// split has the entries of each split family.
	split      map[string]map[*family]bool
	idle, busy *tier
	agedAt     time.Time
}

func newStore(capacity int64) *store {
	return &store{
		capacity: capacity,
		seed:     maphash.MakeSeed(),
		entries:  otter.Must(&otter.Options[uint64, *family]{}),
		split:    map[string]map[*family]bool{},
		idle:     newTier(),
		busy:     newTier(),
		agedAt:   time.Now(),
	}
}

func (s *store) key(nameHash uint64, address string) uint64 {
	if address == "" {
		return nameHash
	}
	return 31*nameHash + maphash.String(s.seed, address)
}

func (s *store) keyOf(f *family) uint64 { return s.key(maphash.String(s.seed, f.name), f.address) }

// get returns the entry that answers for an address of the named family, or nil. It counts as a visit.
func (s *store) get(name []byte, address string) *family {
	nameHash := maphash.Bytes(s.seed, name)
	f, ok := s.entries.GetIfPresent(nameHash)
	if !ok {
		f, ok = s.entries.GetIfPresent(s.key(nameHash, address))
	}
	if !ok || f.name != string(name) || f.address != "" && f.address != address {
		return nil
	}
	if !f.visited.Load() { // Writing each time would make the cores fight over a busy link's memory.
		f.visited.Store(true)
	}
	return f
}

// placement says how an entry competes for room.
type placement struct {
	busy bool
	// firstToGo puts it before its owner's other entries, which suits entries that arrive best first.
	firstToGo bool
}

// put adds an entry in place of those that answer for its addresses, and evicts what no longer fits.
func (s *store) put(f *family, place placement) {
	for _, old := range s.replacedBy(f) {
		s.remove(old)
	}
	if f.isOtherSpelling() {
		s.limitSpellings(f.name)
	}
	s.entries.Set(s.keyOf(f), f)
	s.bytes.Add(f.bytes())
	if f.address != "" {
		if s.split[f.name] == nil {
			s.split[f.name] = map[*family]bool{}
		}
		s.split[f.name][f] = true
	}
	if place.busy {
		s.busy.add(f)
	} else {
		s.idle.add(f)
	}
	if place.firstToGo {
		f.tier.moveToFront(f)
	}
	s.makeRoom()
}

// maxSpellings is how many addresses of a split family are cached apart from its codes themselves.
const maxSpellings = 64

// limitSpellings makes room for one more of them, at the expense of any other.
func (s *store) limitSpellings(name string) {
	count := 0
	for f := range s.split[name] {
		if f.isOtherSpelling() {
			count++
			if count >= maxSpellings {
				s.remove(f)
			}
		}
	}
}

func (s *store) makeRoom() {
	if s.bytes.Load() > s.capacity && time.Since(s.agedAt) > idleAfter {
		s.age()
	}
	// Visits go on meanwhile, and could otherwise keep this going round for ever.
	reprieves := s.entries.EstimatedSize()
	for s.bytes.Load() > s.capacity {
		f := s.idle.next()
		if f == nil {
			f = s.busy.next()
		}
		if f.visited.Swap(false) && reprieves > 0 {
			reprieves--
			f.tier.remove(f)
			s.busy.add(f)
			continue
		}
		s.remove(f)
		s.evictions.Add(1)
	}
}

// age keeps an owner whose links were busy once from holding a share for ever.
func (s *store) age() {
	s.agedAt = time.Now()
	for f := range s.entries.Values() {
		if f.tier == s.busy && !f.visited.Swap(false) {
			s.busy.remove(f)
			s.idle.add(f)
		}
	}
}

// remove does nothing if the entry has already gone.
func (s *store) remove(f *family) {
	if f.tier == nil {
		return
	}
	f.tier.remove(f)
	s.entries.Invalidate(s.keyOf(f))
	s.bytes.Add(-f.bytes())
	delete(s.split[f.name], f)
	if len(s.split[f.name]) == 0 {
		delete(s.split, f.name)
	}
}

// replacedBy returns the entries that cannot stay beside a new one: that with its key, and its family's whole entry if
// it is split, or the reverse.
func (s *store) replacedBy(f *family) (entries []*family) {
	if old, ok := s.entries.GetIfPresent(s.keyOf(f)); ok {
		entries = append(entries, old)
	}
	if f.address == "" {
		return slices.AppendSeq(entries, maps.Keys(s.split[f.name]))
	}
	if whole, ok := s.entries.GetIfPresent(maphash.String(s.seed, f.name)); ok {
		entries = append(entries, whole)
	}
	return entries
}

// entriesOf returns the entries of a family, whole or split.
func (s *store) entriesOf(name string) (entries []*family) {
	if f, ok := s.entries.GetIfPresent(maphash.String(s.seed, name)); ok && f.name == name {
		entries = append(entries, f)
	}
	return slices.AppendSeq(entries, maps.Keys(s.split[name]))
}

// isBusy reports whether a stored entry has been visited lately.
func (s *store) isBusy(f *family) bool { return f.tier == s.busy || f.visited.Load() }
