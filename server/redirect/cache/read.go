package cache

import (
	"context"
	"maps"
	"slices"

	"github.com/linnetlinks/linnet/server/links/shortcode"
)

// longLinksPerQuery keeps the texts that one query returns to about 2 MiB.
const longLinksPerQuery = 16

// reading turns lookups into entries. However many codes a family has, and however long its links are, it holds a
// bounded number of bytes.
type reading struct {
	*Resolver
	pool   pool
	budget *allowance
	emit   func(*family)
	// addresses has those that are wanted of each family. The empty one stands for all its codes.
	addresses map[string][]string
	forRedis  []redisWrite
}

// draft is an entry whose targets are yet to be made.
type draft struct {
	lookup
	codes []*codeRow
}

// read calls emit with the entries for the lookups, from Redis or the database, as far as the budget goes. A family
// that does not exist has none. It returns what Redis should be given.
func (r *Resolver) read(
	ctx context.Context, from pool, keys []lookup, budget *allowance, emit func(*family),
) ([]redisWrite, error) {
	rd := &reading{Resolver: r, pool: from, budget: budget, emit: emit, addresses: map[string][]string{}}
	var names []string
	for _, key := range keys {
		if shortcode.ACMEChallenge(key.name) {
			continue
		}
		if rd.addresses[key.name] == nil {
			names = append(names, key.name)
		}
		rd.addresses[key.name] = append(rd.addresses[key.name], key.address)
	}
	shared := r.redis.get(ctx, names)
	r.fromRedis.Add(int64(len(shared)))
	var missing []string
	for _, name := range names {
		if f := shared[name]; f == nil {
			missing = append(missing, name)
		} else if budget.covers(f.ownerID) {
			budget.spend(f)
			emit(f)
		}
	}
	if missing == nil {
		return nil, nil
	}
	r.fromDatabase.Add(int64(len(missing)))
	err := rd.readFamilies(ctx, missing)
	return rd.forRedis, err
}

func (rd *reading) readFamilies(ctx context.Context, names []string) error {
	if rd.budget.usedUp() {
		return nil
	}
	rows, err := rd.queryFamilies(ctx, names)
	if err != nil {
		return err
	}
	if len(rows) == maxRows { // Some may be missing.
		if err := rd.readFamilies(ctx, names[:len(names)/2]); err != nil {
			return err
		}
		return rd.readFamilies(ctx, names[len(names)/2:])
	}
	families := map[string][]*codeRow{}
	for _, row := range rows {
		name := shortcode.Group(row.family)
		families[name] = append(families[name], row)
	}
	var drafts []draft
	for _, name := range names {
		more, err := rd.draftFamily(ctx, name, families[name])
		if err != nil {
			return err
		}
		drafts = append(drafts, more...)
	}
	return rd.finishAll(ctx, drafts)
}

// draftFamily decides which entries a family gets, given its first codes.
func (rd *reading) draftFamily(ctx context.Context, name string, codes []*codeRow) (drafts []draft, err error) {
	if len(codes) == 0 {
		return nil, nil
	}
	oversized := len(codes) > shortcode.MaxCaseVariants
	needsOwnEntry := func(c *codeRow) bool { return c.long.Bool || c.ownerID != codes[0].ownerID }
	if len(codes) == 1 || !oversized && !slices.ContainsFunc(codes, needsOwnEntry) {
		return []draft{{lookup{name: name}, codes}}, nil
	}

	addresses := slices.Clone(rd.addresses[name])
	if slices.Contains(addresses, "") && !oversized {
		for _, code := range codes {
			addresses = append(addresses, code.text)
		}
	}
	slices.Sort(addresses)
	addresses = slices.DeleteFunc(slices.Compact(addresses), func(address string) bool { return address == "" })
	if oversized {
		codes, err = rd.queryCandidates(ctx, name, addresses)
	}
	for _, address := range addresses {
		d := draft{lookup: lookup{name, address}}
		if i := matchRow(address, codes); i >= 0 {
			d.codes = []*codeRow{codes[i]}
		}
		drafts = append(drafts, d)
	}
	return drafts, err
}

func matchRow(address string, codes []*codeRow) int {
	return shortcode.Match(address, codes, func(c **codeRow) shortcode.Spelling { return (*c).spelling() })
}

// finishAll emits the drafts. It reads each long link's texts once, for all its codes.
func (rd *reading) finishAll(ctx context.Context, drafts []draft) error {
	byLongLink := map[int64][]draft{}
	for _, d := range drafts {
		if len(d.codes) == 1 && d.codes[0].long.Bool {
			id := d.codes[0].linkID.Int64
			byLongLink[id] = append(byLongLink[id], d)
		} else {
			rd.finish(d)
		}
	}
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(byLongLink)), longLinksPerQuery) {
		ids = slices.DeleteFunc(ids, func(id int64) bool { return !rd.budget.covers(byLongLink[id][0].ownerID()) })
		links, err := rd.queryLongLinks(ctx, ids)
		if err != nil {
			return err
		}
		for _, id := range ids {
			for _, d := range byLongLink[id] {
				// All of the link is replaced, so that no target mixes two of its versions. If it has been purged
				// meanwhile, that leaves a tombstone.
				d.codes[0].linkRow = links[id]
				rd.finish(d)
			}
		}
		for _, id := range ids {
			for _, d := range byLongLink[id] {
				d.codes[0].linkRow = linkRow{} // The texts must not outlive their entries.
			}
		}
	}
	return nil
}

// ownerID is whose share of the cache the entry counts against. It is 0 for an address that matches nothing, for a
// tombstone with no former owner, and for another spelling of a code, of which visitors can make up any number.
func (d draft) ownerID() int64 {
	if len(d.codes) == 0 || d.address != "" && d.address != d.codes[0].text {
		return 0
	}
	return d.codes[0].ownerID
}

func (rd *reading) finish(d draft) {
	if !rd.budget.covers(d.ownerID()) {
		return
	}
	targets := make([]Target, len(d.codes))
	for i, code := range d.codes {
		targets[i] = code.target()
	}
	f := newFamily(d.lookup, d.ownerID(), targets)
	rd.budget.spend(f)
	if rd.redis.accepts(f) {
		rd.forRedis = append(rd.forRedis, newRedisWrite(f, d.codes[0].position))
	}
	rd.emit(f)
}
