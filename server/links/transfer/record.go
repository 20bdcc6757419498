package transfer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/linkfile"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/links/split"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// maxDecodedRules is far above the number of rules that a link can have, which is checked later.
const maxDecodedRules = 1000

// linkFromRecord returns the link in a record. What only describes a link is cut to fit, with a
// warning, since a long title is no reason to break a printed code.
func linkFromRecord(r linkfile.Record, adminCodes bool) (_ *ent.Link, warnings []string, _ error) {
	fit := func(noun, s string, limit int) string {
		s, cut := truncateLine(s, limit)
		if cut {
			warnings = append(warnings, fmt.Sprintf("The %s was shortened to %d characters.", noun, limit))
		}
		return s
	}
	l := &ent.Link{
		URL:            r.URL,
		Domain:         r.Domain,
		ExternalID:     r.ExternalID,
		Title:          fit("title", r.Title, link.MaxTitleLength),
		Enabled:        !r.Disabled,
		Archived:       r.Archived,
		RedirectStatus: cmp.Or(r.RedirectStatus, http.StatusFound),
		StartsAt:       r.StartsAt,
		ExpiresAt:      r.ExpiresAt,
		FallbackURL:    r.FallbackURL,
		ForwardQuery:   r.ForwardQuery,
		PasswordHash:   r.PasswordHash,
		CreatedAt:      timestampOr(r.CreatedAt, time.Time{}),
		UpdatedAt:      timestampOr(r.UpdatedAt, time.Time{}),
		TrashedAt:      database.OptionalTimestamp(r.TrashedAt),
		ResetAt:        database.OptionalTimestamp(r.ResetAt),
		LastClickedAt:  timestampOr(r.LastClickedAt, database.Never),
		Clicks:         r.Clicks,
		BotClicks:      r.BotClicks,
		UsedClicks:     r.UsedClicks,

		FallbackWhenBroken: r.FallbackWhenBroken,
		NeverFetch:         r.NeverFetch,
	}
	card := schema.SocialCard{
		Title:       fit("social card's title", r.CardTitle, link.MaxCardTitleLength),
		Description: fit("social card's description", r.CardDescription, link.MaxCardDescriptionLength),
		ImageURL:    r.CardImageURL,
	}
	if card != (schema.SocialCard{}) {
		l.SocialCard = &card
	}
	notes, cut := truncateLines(r.Notes, link.MaxNotesLength)
	if cut {
		warnings = append(warnings, "The notes were shortened to 5,000 characters.")
	}
	l.Notes = notes
	if l.ResetAt != nil && l.ResetAt.After(time.Now()) {
		l.ResetAt = nil // It would keep clicks from being counted until then.
	}
	for _, tag := range r.Tags[:min(len(r.Tags), link.MaxTags)] {
		l.TagNames = append(l.TagNames, fit("tag", tag, link.MaxTagLength))
	}
	if len(r.Tags) > link.MaxTags {
		warnings = append(warnings, fmt.Sprintf("Only the first %d tags were kept.", link.MaxTags))
	}
	if r.MaxClicks != 0 {
		l.MaxClicks = new(int(r.MaxClicks))
	}
	if err := decodeLists(r, l); err != nil {
		return nil, nil, err
	}
	if lacksPassword(r) {
		l.Enabled = false
		warnings = append(warnings, "The link had a password, which the file does not hold. "+
			"It is switched off: set a password, and switch it on.")
	}
	codes, err := codesFromRecord(r, adminCodes)
	if len(codes) > 0 {
		older := min(max(0, r.Codes[0].Older), len(codes)-1)
		l.PrimaryCode = codes[0].Text
		// A file lists the primary code first, and a link its oldest.
		l.Edges.Codes = slices.Concat(codes[1:1+older], codes[:1], codes[1+older:])
	}
	return l, warnings, err
}

// decodeLists gives the link the record's rules and variants. They are counted first, because decoding makes an empty
// rule a hundred times as large.
func decodeLists(r linkfile.Record, l *ent.Link) error {
	if gjson.GetBytes(r.Rules, "#").Int() > maxDecodedRules {
		return fault.At("rules", fault.Invalid, "The link has too many rules.")
	}
	if err := decodeList("rules", r.Rules, &l.Rules); err != nil {
		return err
	}
	if gjson.GetBytes(r.Variants, "#").Int() > split.MaxVariants {
		return split.ErrTooMany
	}
	return decodeList("variants", r.Variants, &l.Variants)
}

// decodeList refuses unknown fields, because a misspelt condition or weight would send visitors to the wrong place.
func decodeList(field string, encoded json.RawMessage, list any) error {
	if len(encoded) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.DisallowUnknownFields()
	if decoder.Decode(list) != nil {
		return fault.At(field, fault.Invalid, "The %s are not a list as Linnet exports it.", field)
	}
	return nil
}

func lacksPassword(r linkfile.Record) bool { return r.HasPassword && r.PasswordHash == "" }

func timestampOr(t *time.Time, missing time.Time) time.Time {
	if t == nil {
		return missing
	}
	return database.Timestamp(*t)
}

// maxClickCount leaves room to go on counting, and to add up many links.
const maxClickCount = 1_000_000_000_000

func checkClickCount(field string, count int64) error {
	if count < 0 || count > maxClickCount {
		return fault.At(field, fault.Invalid, "A count of clicks must be between 0 and 1,000,000,000,000.")
	}
	return nil
}

// codesFromRecord gives the primary code the clicks that the file gives to no code.
func codesFromRecord(r linkfile.Record, adminCodes bool) (codes []*ent.Code, _ error) {
	countErr := cmp.Or(checkClickCount("clicks", r.Clicks), checkClickCount("botClicks", r.BotClicks),
		checkClickCount("usedClicks", r.UsedClicks))
	times := []*time.Time{r.CreatedAt, r.UpdatedAt, r.StartsAt, r.ExpiresAt, r.TrashedAt, r.ResetAt, r.LastClickedAt}
	unassigned := r.Clicks
	for _, code := range r.Codes {
		spelling, err := shortcode.ParseImported(code.Text, code.AnyCase, adminCodes)
		if err != nil {
			return nil, err
		}
		stored := &ent.Code{
			Text: spelling.Text, AnyCase: spelling.AnyCase,
			Clicks: code.Clicks, LastClickedAt: database.OptionalTimestamp(code.LastClickedAt),
		}
		if code.Channel != "" {
			stored.Channel, stored.UtmSource = &code.Channel, code.UTMSource
			stored.Utm, stored.Hidden, stored.Superseded = (*schema.UTM)(code.UTM), code.Hidden, code.Superseded
		}
		times = append(times, code.LastClickedAt)
		codes = append(codes, stored)
		countErr = cmp.Or(countErr, checkClickCount("codeDetails", code.Clicks))
		unassigned -= code.Clicks
	}
	if !text.InRFC3339Range(times...) {
		// The times of the other columns were checked when they were read.
		return nil, fault.At("codeDetails", fault.Invalid, "A time must lie in the years 1 to 9999.")
	}
	if countErr != nil {
		return nil, countErr
	}
	if len(codes) > 0 && unassigned > 0 {
		codes[0].Clicks += unassigned
		codes[0].LastClickedAt = cmp.Or(codes[0].LastClickedAt, database.OptionalTimestamp(r.LastClickedAt))
	}
	return codes, nil
}
