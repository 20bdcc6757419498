package link

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
)

// settingColumns leaves out the totals, as batches of clicks write them without our lock.
const settingColumns = "primary_code, enabled, listed, redirect_status, revision, updated_at, starts_at, expires_at, trashed_at, reset_at, " +
	"max_clicks, forward_query, url_hash, title, password_hash, tag_names, url, fallback_url, rules"

func (w *work) settingValues(l *ent.Link) []any {
	return []any{
		l.PrimaryCode, l.Enabled, w.listed(l) != "", l.RedirectStatus, l.Revision, l.UpdatedAt, l.StartsAt, l.ExpiresAt, l.TrashedAt, l.ResetAt,
		l.MaxClicks, l.ForwardQuery, urlHash(l.URL), l.Title, orNull(l.PasswordHash), jsonOrNull(l.TagNames), l.URL, orNull(l.FallbackURL), jsonOrNull(l.Rules),
	}
}

func orNull(s string) any {
	if s == "" {
		return nil
	}
	return s
}

func jsonOrNull[T any](list []T) any {
	if len(list) == 0 {
		return nil
	}
	return recorded(list)
}

func (w *work) storeLinks(ctx context.Context) error {
	var (
		fresh   []*ent.Link
		changed [][]any
	)
	for _, e := range w.entries {
		if e.before == nil {
			fresh = append(fresh, e.link)
		} else {
			changed = append(changed, append(w.settingValues(e.link), e.link.ID))
		}
	}
	if err := w.tx.Update(ctx, entlink.Table, settingColumns, changed); err != nil || fresh == nil {
		return err
	}
	ids, err := w.tx.NextIDs(ctx, entlink.Table, len(fresh))
	if err != nil {
		return err
	}
	rows := make([][]any, len(fresh))
	for i, l := range fresh {
		l.ID = ids[i]
		rows[i] = append(w.settingValues(l), l.ID, l.OwnerID, l.Domain, orNull(l.MadeBy), l.CreatedAt, l.Clicks, l.BotClicks, l.UsedClicks, l.LastClickedAt)
	}
	return w.tx.Insert(ctx, entlink.Table, settingColumns+", id, owner_id, domain, made_by, created_at, clicks, bot_clicks, used_clicks, last_clicked_at", rows)
}
