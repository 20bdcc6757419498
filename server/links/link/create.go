package link

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"net/http"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// maxPasswords is how many links of a batch can have one. Each takes a while to hash.
const maxPasswords = 20

// Draft is a request for a link. An empty alias or title counts as not given, and so do nil tags.
type Draft struct {
	Edit
	Alias, Domain string
	Reuse         bool
}

// wish is a draft that has been checked: the link that it asks for, or why it cannot have one.
type wish struct {
	Draft
	link   ent.Link
	err    error
	by     account.Caller
	result *Result
}

// Create makes a link for each draft, unless an equal one may be reused.
func (s *Service) Create(ctx context.Context, caller account.Caller, drafts ...Draft) ([]Result, error) {
	if err := caller.RequireScope(account.Create); err != nil {
		return nil, err
	}
	if err := checkBatch(len(drafts)); err != nil {
		return nil, err
	}
	if len(slices.DeleteFunc(slices.Clone(drafts), func(d Draft) bool { return d.Password.or("") == "" })) > maxPasswords {
		return nil, fault.New(fault.BadRequest, "At most %d links in one call can have a password.", maxPasswords)
	}
	if err := s.limits.Creation.Take(caller.RateLimitKey(), len(drafts)); err != nil {
		return nil, err
	}
	wishes, results := make([]wish, len(drafts)), make([]Result, len(drafts))
	for i, draft := range drafts {
		wishes[i] = s.check(ctx, draft)
		wishes[i].by, wishes[i].result = caller, &results[i]
	}
	var err error
	if len(wishes) == 1 {
		err = s.creations.Do(ctx, caller.OwnerID(), wishes[0])
	} else if len(wishes) > 1 {
		err = s.grant(ctx, caller.OwnerID(), wishes)
	}
	if err != nil {
		return nil, err
	}
	return results, nil
}

// grant fulfils wishes of one owner in one transaction, whichever of their credentials made each.
func (s *Service) grant(ctx context.Context, _ int64, wishes []wish) error {
	return s.write(ctx, wishes[0].by, func(w *work) error {
		c, err := w.prepare(ctx, wishes)
		for i := 0; i < len(wishes) && err == nil; i++ {
			w.caller = wishes[i].by
			*wishes[i].result, err = c.fulfil(ctx, wishes[i])
		}
		return err
	})
}

func (s *Service) check(ctx context.Context, draft Draft) wish {
	w := wish{Draft: draft, link: ent.Link{Enabled: true, RedirectStatus: http.StatusFound, LastClickedAt: database.Never}}
	draft.URL.given = true
	w.link.Domain, w.err = s.domainForNew(draft.Domain)
	if w.err == nil {
		w.err = s.apply(&w.link, draft.Edit)
	}
	if w.err == nil && w.link.ExpiresAt != nil && !w.link.ExpiresAt.After(s.now()) {
		w.err = fault.At("expiresAt", fault.Invalid, "The expiry is in the past.")
	}
	if w.err == nil && draft.Alias != "" {
		var alias shortcode.Spelling
		alias, w.err = shortcode.ParseAlias(draft.Alias)
		w.link.PrimaryCode = alias.Text
	}
	if w.err == nil {
		w.link.PasswordHash, w.err = s.hashPassword(ctx, draft.Edit)
	}
	return w
}

func urlHash(url string) int64 {
	sum := sha256.Sum256([]byte(url))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// creation is work that has read, in a few queries, all that its wishes depend on.
type creation struct {
	*work
	minted supply
	stored map[int64]bool      // The hashes of destinations that the caller already has.
	titles map[string][]string // Those of the wishes, by destination.
	pools  map[poolKey]*pool
	made   map[string][]candidate // By destination.
}

func (w *work) prepare(ctx context.Context, wishes []wish) (*creation, error) {
	var (
		hashes        []int64
		aliases, tags []string
		unnamed       []*ent.Link
	)
	c := &creation{work: w, stored: map[int64]bool{}, titles: map[string][]string{}, pools: map[poolKey]*pool{}, made: map[string][]candidate{}}
	for _, wish := range wishes {
		if wish.err != nil {
			continue
		}
		if wish.link.Title != "" {
			c.titles[wish.link.URL] = append(c.titles[wish.link.URL], wish.link.Title)
		}
		hashes, tags = append(hashes, urlHash(wish.link.URL)), append(tags, wish.link.TagNames...)
		if wish.Alias == "" {
			unnamed = append(unnamed, &wish.link)
		} else {
			aliases = append(aliases, shortcode.Family(wish.link.Domain, wish.link.PrimaryCode))
		}
	}
	var known []int64
	err := w.tx.Link.Query().Where(ownedBy(w.caller), database.In(entlink.FieldURLHash, hashes)).
		Unique(true).Select(entlink.FieldURLHash).Scan(ctx, &known)
	if err != nil {
		return nil, err
	}
	for _, hash := range known {
		c.stored[hash] = true
	}
	if err := w.readTags(ctx, tags); err != nil {
		return nil, err
	}
	if err := w.lockAliases(ctx, aliases...); err != nil {
		return nil, err
	}
	c.minted, err = w.mintFor(ctx, unnamed)
	return c, err
}

func (c *creation) fulfil(ctx context.Context, wish wish) (Result, error) {
	if wish.err != nil {
		return refused(wish.err)
	}
	if found, err := c.reusable(ctx, wish); found != nil || err != nil {
		return Result{Link: found}, err
	}
	l := &wish.link
	if wish.Alias == "" {
		l.PrimaryCode = c.attach(l, c.minted.take(l)).Text
	} else if err := c.claim(ctx, l, wish.link.PrimaryCode); err != nil {
		return refused(err)
	}
	c.made[l.URL] = append(c.made[l.URL], candidateOf(l))
	return Result{Link: l, Created: true}, c.enterNew(ctx, l)
}

// enterNew has a link stored that has its codes.
func (w *work) enterNew(ctx context.Context, l *ent.Link) error {
	l.OwnerID, l.Revision = w.caller.OwnerID(), 1
	l.CreatedAt = cmp.Or(l.CreatedAt, w.at)
	l.UpdatedAt = cmp.Or(l.UpdatedAt, l.CreatedAt)
	if !w.caller.Credential.Session {
		l.MadeBy = w.caller.Credential.ID
	}
	if err := w.spellTags(ctx, l); err != nil {
		return err
	}
	changes := differences(&ent.Link{Enabled: true, RedirectStatus: http.StatusFound}, l)
	for i := range changes {
		changes[i].Before = nil // It never had the defaults that it differs from.
	}
	w.entries = append(w.entries, &entry{kind: Created, by: w.caller, link: l, changes: changes})
	return nil
}
