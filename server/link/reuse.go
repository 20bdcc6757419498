package link

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/account"
	"github.com/linnetlinks/linnet/server/database"
	"github.com/linnetlinks/linnet/server/shortcode"
)

// reusable returns the caller's oldest active or scheduled link that agrees with the wish, or nil.
func (c *creation) reusable(ctx context.Context, wish wish) (*ent.Link, error) {
	if !wish.Reuse || wish.link.PasswordHash != "" {
		return nil, nil
	}
	want := &wish.link
	if c.stored[urlHash(want.URL)] {
		query := c.tx.Link.Query().
			Where(ownedBy(c.caller), entlink.URLHash(urlHash(want.URL)), entlink.URL(want.URL),
				entlink.Or(c.hasStatus(StatusActive, c.at), c.hasStatus(StatusScheduled, c.at)))
		if c.caller.Needs(account.Read) != nil {
			query.Where(entlink.MadeBy(c.caller.Credential.ID))
		}
		if wish.Alias != "" {
			query.Where(entlink.HasCodesWith(entcode.Family(shortcode.Family(want.Domain, want.PrimaryCode)), entcode.Text(want.PrimaryCode)))
		}
		if want.Title != "" {
			query.Where(entlink.Title(want.Title))
		}
		// Nearly always the first candidate agrees, so they are read a few at a time.
		for offset, size := 0, 4; ; offset, size = offset+size, size*4 {
			candidates, err := query.Clone().Order(entlink.ByCreatedAt(), entlink.ByID()).Offset(offset).Limit(size).All(ctx)
			if i := slices.IndexFunc(candidates, wish.agreesWith); i >= 0 {
				return candidates[i], nil
			}
			if err != nil {
				return nil, err
			}
			if len(candidates) < size {
				break
			}
		}
	}
	for _, made := range c.made[want.URL] {
		visible := c.caller.Needs(account.Read) == nil || made.MadeBy == c.caller.Credential.ID
		if visible && wish.agreesWith(made) && (wish.Alias == "" || made.PrimaryCode == want.PrimaryCode) {
			return made, nil
		}
	}
	return nil, nil
}

// agreesWith compares the settings that affect visitors always, and the others where they were given.
func (w wish) agreesWith(l *ent.Link) bool {
	want := &w.link
	return forVisitors(l) == forVisitors(want) &&
		(want.Title == "" || l.Title == want.Title) &&
		(w.Tags.or(nil) == nil || slices.Equal(tagKeys(l.TagNames), tagKeys(want.TagNames)))
}

// forVisitors returns a text that is equal for links whose settings treat visitors alike.
func forVisitors(l *ent.Link) string {
	micro := func(t *time.Time) int64 { return cmp.Or(t, &database.Never).UnixMicro() }
	return fmt.Sprintln(l.Domain, l.RedirectStatus, micro(l.StartsAt), micro(l.ExpiresAt),
		l.FallbackURL, *cmp.Or(l.MaxClicks, new(0)), l.ForwardQuery, string(recorded(l.Rules)), l.PasswordHash)
}
