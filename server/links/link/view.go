package link

import (
	"strconv"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/linkview"
	"github.com/linnetlinks/linnet/server/platform/null"
)

// View returns the link as REST, MCP and webhooks send it.
func (s *Service) View(l *ent.Link) *linkview.Link {
	return &linkview.Link{
		ID:             strconv.FormatInt(l.ID, 10),
		ExternalID:     null.IfZero(l.ExternalID),
		URL:            l.URL,
		Code:           l.PrimaryCode,
		Domain:         s.Host(l),
		ShortURL:       s.ShortURL(l),
		Title:          null.IfZero(l.Title),
		PageTitle:      null.IfZero(l.PageTitle),
		IconURL:        null.IfZero(s.IconURL(l)),
		Notes:          null.IfZero(l.Notes),
		Tags:           append([]string{}, l.TagNames...),
		Status:         string(s.Status(l)),
		BlockReason:    null.IfZero(s.BlockReason(l)),
		Enabled:        l.Enabled,
		Archived:       l.Archived,
		RedirectStatus: l.RedirectStatus,
		StartsAt:       inUTC(l.StartsAt),
		ExpiresAt:      inUTC(l.ExpiresAt),
		FallbackURL:    null.IfZero(l.FallbackURL),
		MaxClicks:      l.MaxClicks,
		UsedClicks:     l.UsedClicks,
		HasPassword:    l.PasswordHash != "",
		ForwardQuery:   l.ForwardQuery,
		Rules:          append([]*schema.Rule{}, l.Rules...),
		Variants:       append([]*schema.Variant{}, l.Variants...),
		Clicks:         l.Clicks,
		BotClicks:      l.BotClicks,
		LastClickedAt:  inUTC(database.NilIfNever(l.LastClickedAt)),
		ResetAt:        inUTC(l.ResetAt),
		TrashedAt:      inUTC(l.TrashedAt),
		CreatedAt:      l.CreatedAt.UTC(),
		UpdatedAt:      l.UpdatedAt.UTC(),
		Revision:       l.Revision,

		FallbackWhenBroken: l.FallbackWhenBroken,
		NeverFetch:         l.NeverFetch,
		Broken:             l.Broken,
		SocialCard:         linkview.SocialCardOf(l.SocialCard),
	}
}

func inUTC(at *time.Time) *time.Time {
	if at == nil {
		return nil
	}
	return new(at.UTC())
}
