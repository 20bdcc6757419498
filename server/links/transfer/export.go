package transfer

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/linkfile"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// Export writes the caller's links that pass the filter, or with none all of them.
// Nothing is written unless the format, the filter and the caller's rights are in order.
func (s *Service) Export(
	ctx context.Context, caller account.Caller, filter *link.Filter, format string, to io.Writer,
) error {
	writer, err := linkfile.NewWriter(to, format)
	if err != nil {
		return err
	}
	// Neither a leaked token nor a viewer must be able to guess passwords offline.
	withHashes := caller.RequireRole(account.Editor) == nil
	err = s.Links.Each(ctx, caller, filter, func(l *ent.Link) error {
		record := recordFromLink(l)
		if !withHashes {
			record.PasswordHash = ""
		}
		return writer.Write(record, s.Links.ShortURL(l))
	})
	if err != nil {
		return err
	}
	return writer.Flush()
}

// recordFromLink is the reverse of linkFromRecord.
func recordFromLink(l *ent.Link) linkfile.Record {
	r := linkfile.Record{
		URL:            l.URL,
		Domain:         l.Domain,
		Title:          l.Title,
		Tags:           l.TagNames,
		Notes:          l.Notes,
		ExternalID:     l.ExternalID,
		Disabled:       !l.Enabled,
		Archived:       l.Archived,
		RedirectStatus: l.RedirectStatus,
		StartsAt:       l.StartsAt,
		ExpiresAt:      l.ExpiresAt,
		FallbackURL:    l.FallbackURL,
		ForwardQuery:   l.ForwardQuery,
		MaxClicks:      int64(*cmp.Or(l.MaxClicks, new(0))),
		HasPassword:    l.PasswordHash != "",
		PasswordHash:   l.PasswordHash,
		CreatedAt:      &l.CreatedAt,
		UpdatedAt:      &l.UpdatedAt,
		TrashedAt:      l.TrashedAt,
		ResetAt:        l.ResetAt,
		LastClickedAt:  database.NilIfNever(l.LastClickedAt),
		Clicks:         l.Clicks,
		BotClicks:      l.BotClicks,
		UsedClicks:     l.UsedClicks,

		FallbackWhenBroken: l.FallbackWhenBroken,
		NeverFetch:         l.NeverFetch,
	}
	if len(l.Rules) > 0 {
		r.Rules, _ = json.Marshal(l.Rules) // Strings and checked times always encode.
	}
	if card := l.SocialCard; card != nil {
		r.CardTitle, r.CardDescription, r.CardImageURL = card.Title, card.Description, card.ImageURL
	}
	if len(l.Variants) > 0 {
		r.Variants, _ = json.Marshal(l.Variants) // Strings and numbers always encode.
	}
	for _, stored := range l.Edges.Codes {
		code := linkfile.Code{
			Text: stored.Text, AnyCase: &stored.AnyCase,
			Channel: *cmp.Or(stored.Channel, new("")), UTMSource: stored.UtmSource,
			UTM: (*linkfile.UTM)(stored.Utm), Hidden: stored.Hidden, Superseded: stored.Superseded,
			Clicks: stored.Clicks, LastClickedAt: stored.LastClickedAt,
		}
		if stored.Text == l.PrimaryCode {
			code.Older = len(r.Codes)
			r.Codes = slices.Insert(r.Codes, 0, code)
		} else {
			r.Codes = append(r.Codes, code)
		}
	}
	return r
}
