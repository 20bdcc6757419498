package link

import (
	"context"
	"maps"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// changeableColumns leaves out the totals, as batches of clicks write them without the owner's lock.
func (w *work) changeableColumns(l *ent.Link) database.Row {
	return database.Row{
		entlink.FieldID:             l.ID,
		entlink.FieldPrimaryCode:    l.PrimaryCode,
		entlink.FieldEnabled:        l.Enabled,
		entlink.FieldListed:         w.listed(l) != "",
		entlink.FieldRedirectStatus: l.RedirectStatus,
		entlink.FieldRevision:       l.Revision,
		entlink.FieldUpdatedAt:      l.UpdatedAt,
		entlink.FieldStartsAt:       l.StartsAt,
		entlink.FieldExpiresAt:      l.ExpiresAt,
		entlink.FieldTrashedAt:      l.TrashedAt,
		entlink.FieldResetAt:        l.ResetAt,
		entlink.FieldMaxClicks:      l.MaxClicks,
		entlink.FieldForwardQuery:   l.ForwardQuery,
		entlink.FieldURLHash:        urlHash(l.URL),
		entlink.FieldTitle:          l.Title,
		entlink.FieldPasswordHash:   orNull(l.PasswordHash),
		entlink.FieldTagNames:       jsonOrNull(l.TagNames),
		entlink.FieldURL:            l.URL,
		entlink.FieldFallbackURL:    orNull(l.FallbackURL),
		entlink.FieldRules:          jsonOrNull(l.Rules),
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
		changed []database.Row
	)
	for _, e := range w.entries {
		if e.before == nil {
			fresh = append(fresh, e.link)
		} else {
			changed = append(changed, w.changeableColumns(e.link))
		}
	}
	if err := w.tx.Update(ctx, entlink.Table, changed); err != nil || fresh == nil {
		return err
	}
	ids, err := w.tx.NextIDs(ctx, entlink.Table, len(fresh))
	if err != nil {
		return err
	}
	rows := make([]database.Row, len(fresh))
	for i, l := range fresh {
		l.ID = ids[i]
		rows[i] = w.changeableColumns(l)
		maps.Copy(rows[i], database.Row{
			entlink.FieldOwnerID:       l.OwnerID,
			entlink.FieldDomain:        l.Domain,
			entlink.FieldMadeBy:        orNull(l.MadeBy),
			entlink.FieldCreatedAt:     l.CreatedAt,
			entlink.FieldClicks:        l.Clicks,
			entlink.FieldBotClicks:     l.BotClicks,
			entlink.FieldUsedClicks:    l.UsedClicks,
			entlink.FieldLastClickedAt: l.LastClickedAt,
		})
	}
	return w.tx.Insert(ctx, entlink.Table, rows)
}
