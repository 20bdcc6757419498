package link

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// candidate is a link with what reuse compares, worked out once.
type candidate struct {
	link     *ent.Link
	visitors string
	tags     []string
}

func candidateOf(l *ent.Link) candidate { return candidate{l, forVisitors(l), tagKeys(l.TagNames)} }

// poolKey names the stored links that a wish may reuse.
type poolKey struct {
	url    string
	madeBy string // For a credential that may see only its own links.
	titled bool   // Only those with one of the batch's titles.
	linkID int64  // The one that has the wish's alias.
}

// pool holds them as far as they have been read, oldest first. A mailing can want a
// thousand links to one page, and those wishes must not each read all that are there.
type pool struct {
	read     []candidate
	complete bool
}

// reusable returns the caller's oldest active or scheduled link that agrees with the wish, or nil.
// Settings that affect visitors must always agree, and the others where they were given.
func (c *creation) reusable(ctx context.Context, wish wish) (*ent.Link, error) {
	if !wish.Reuse || wish.link.PasswordHash != "" {
		return nil, nil
	}
	want, anyTags := candidateOf(&wish.link), wish.Tags.or(nil) == nil
	key := poolKey{url: want.link.URL, titled: want.link.Title != ""}
	agrees := func(other candidate) bool {
		return (!key.titled || other.link.Title == want.link.Title) && other.visitors == want.visitors && (anyTags || slices.Equal(other.tags, want.tags))
	}
	if c.caller.RequireScope(account.Read) != nil {
		key.madeBy = c.caller.Credential.ID
	}
	if wish.Alias != "" {
		for _, code := range c.families[shortcode.Family(want.link.Domain, want.link.PrimaryCode)] {
			if code.Text == want.link.PrimaryCode {
				key.linkID = code.LinkID
			}
		}
	}
	if c.stored[urlHash(key.url)] && (wish.Alias == "" || key.linkID != 0) {
		if found, err := c.oldestStored(ctx, key, agrees); found != nil || err != nil {
			return found, err
		}
	}
	for _, made := range c.made[key.url] {
		visible := key.madeBy == "" || made.link.MadeBy == key.madeBy
		if visible && agrees(made) && (wish.Alias == "" || made.link.PrimaryCode == want.link.PrimaryCode) {
			return made.link, nil
		}
	}
	return nil, nil
}

func (c *creation) oldestStored(ctx context.Context, key poolKey, agrees func(candidate) bool) (*ent.Link, error) {
	p := cmp.Or(c.pools[key], &pool{})
	c.pools[key] = p
	for seen := 0; ; {
		if i := slices.IndexFunc(p.read[seen:], agrees); i >= 0 {
			return p.read[seen+i].link, nil
		}
		seen = len(p.read)
		if p.complete {
			return nil, nil
		}
		// Nearly always the first one agrees, so they are read a few at a time.
		size := 4 + 3*seen
		links, err := c.poolQuery(key).Offset(seen).Limit(size).All(ctx)
		if err != nil {
			return nil, err
		}
		for _, l := range links {
			p.read = append(p.read, candidateOf(l))
		}
		p.complete = len(links) < size
	}
}

func (c *creation) poolQuery(key poolKey) *ent.LinkQuery {
	query := c.tx.Link.Query().Order(entlink.ByCreatedAt(), entlink.ByID()).
		Where(ownedBy(c.caller), entlink.URL(key.url), entlink.Or(c.hasStatus(StatusActive, c.at), c.hasStatus(StatusScheduled, c.at)))
	if key.madeBy != "" {
		query.Where(entlink.MadeBy(key.madeBy))
	}
	if key.linkID != 0 {
		return query.Where(entlink.ID(key.linkID))
	}
	if key.titled {
		query.Where(database.In(entlink.FieldTitle, c.titles[key.url]))
	}
	return query.Where(entlink.URLHash(urlHash(key.url)))
}

// forVisitors returns a text that is equal for links whose settings treat visitors alike.
func forVisitors(l *ent.Link) string {
	micro := func(t *time.Time) int64 { return cmp.Or(t, &database.Never).UnixMicro() }
	return fmt.Sprintln(l.Domain, l.RedirectStatus, micro(l.StartsAt), micro(l.ExpiresAt),
		l.FallbackURL, *cmp.Or(l.MaxClicks, new(0)), l.ForwardQuery, string(recorded(l.Rules)), l.PasswordHash)
}
