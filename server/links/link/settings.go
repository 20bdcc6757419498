package link

import (
	"encoding/json"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/platform/database"
)

const defaultRedirectStatus = http.StatusFound

// newLink returns a link with the default settings.
func newLink() *ent.Link {
	return &ent.Link{Enabled: true, RedirectStatus: defaultRedirectStatus, LastClickedAt: database.Never}
}

// setting is something that an owner chooses for a link.
type setting struct {
	// name is the setting's name in the API and in stored history.
	name   string
	column string
	// field returns a pointer to the link's field.
	field func(*ent.Link) any
	reuse reusePolicy
}

// reusePolicy says whether visitorBehaviour includes a setting.
type reusePolicy bool

const (
	// compared is for a setting that changes what visitors get, or that tells links apart.
	compared reusePolicy = true
	// notCompared is for one that does not, or that findReusable compares itself, as it does the URL and the code.
	notCompared reusePolicy = false
)

// storedSettings drives storage, history, revert and reuse. History lists changes in this order. The password is not
// here, because history must not hold its hash.
var storedSettings = []setting{
	{"url", entlink.FieldURL, func(l *ent.Link) any { return &l.URL }, notCompared},
	{"code", entlink.FieldPrimaryCode, func(l *ent.Link) any { return &l.PrimaryCode }, notCompared},
	{"title", entlink.FieldTitle, func(l *ent.Link) any { return &l.Title }, notCompared},
	{"tags", entlink.FieldTagNames, func(l *ent.Link) any { return &l.TagNames }, notCompared},
	{"expiresAt", entlink.FieldExpiresAt, func(l *ent.Link) any { return &l.ExpiresAt }, compared},
	{"redirectStatus", entlink.FieldRedirectStatus, func(l *ent.Link) any { return &l.RedirectStatus }, compared},
	{"enabled", entlink.FieldEnabled, func(l *ent.Link) any { return &l.Enabled }, notCompared},
	{"startsAt", entlink.FieldStartsAt, func(l *ent.Link) any { return &l.StartsAt }, compared},
	{"fallbackUrl", entlink.FieldFallbackURL, func(l *ent.Link) any { return &l.FallbackURL }, compared},
	{"maxClicks", entlink.FieldMaxClicks, func(l *ent.Link) any { return &l.MaxClicks }, compared},
	{"forwardQuery", entlink.FieldForwardQuery, func(l *ent.Link) any { return &l.ForwardQuery }, compared},
	{"rules", entlink.FieldRules, func(l *ent.Link) any { return &l.Rules }, compared},
	{"variants", entlink.FieldVariants, func(l *ent.Link) any { return &l.Variants }, compared},
	{"notes", entlink.FieldNotes, func(l *ent.Link) any { return &l.Notes }, notCompared},
	{"archived", entlink.FieldArchived, func(l *ent.Link) any { return &l.Archived }, notCompared},
	{"externalId", entlink.FieldExternalID, func(l *ent.Link) any { return &l.ExternalID }, compared},
	{
		"fallbackWhenBroken", entlink.FieldFallbackWhenBroken,
		func(l *ent.Link) any { return &l.FallbackWhenBroken }, compared,
	},
	{"neverFetch", entlink.FieldNeverFetch, func(l *ent.Link) any { return &l.NeverFetch }, compared},
	{"socialCard", entlink.FieldSocialCard, func(l *ent.Link) any { return &l.SocialCard }, compared},
}

func (s setting) value(l *ent.Link) reflect.Value { return reflect.ValueOf(s.field(l)).Elem() }

// toJSON returns the link's value as history holds it, which is nil for an empty one. False is not empty.
func (s setting) toJSON(l *ent.Link) json.RawMessage {
	value := s.value(l)
	if value.Kind() != reflect.Bool && value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0 {
		return nil
	}
	return encodeJSON(s.field(l))
}

// setFromJSON is the reverse of toJSON.
func (s setting) setFromJSON(l *ent.Link, encoded json.RawMessage) error {
	// Decoding into the old value would write to memory that copies of the link share.
	s.value(l).SetZero()
	if encoded == nil {
		return nil
	}
	return json.Unmarshal(encoded, s.field(l))
}

// toSQL returns the link's value as its column holds it. A list or a card is JSON, or NULL if it is empty.
func (s setting) toSQL(l *ent.Link) any {
	if value := s.value(l); value.Kind() != reflect.Slice && s.column != entlink.FieldSocialCard {
		return value.Interface()
	}
	if encoded := s.toJSON(l); encoded != nil {
		return encoded
	}
	return nil
}

// visitorBehaviour returns a text that is equal for links that treat visitors alike, apart from their main destination,
// and that have the same external id or none.
func visitorBehaviour(l *ent.Link) string {
	parts := []string{l.Domain, l.PasswordHash}
	for _, s := range storedSettings {
		if s.reuse == compared {
			parts = append(parts, s.compareKey(l))
		}
	}
	return strings.Join(parts, "\n")
}

// compareKey returns the link's value as a text that does not depend on the zone in which a time was read.
func (s setting) compareKey(l *ent.Link) string {
	if at, ok := s.field(l).(**time.Time); ok && *at != nil {
		return strconv.FormatInt((*at).UnixMicro(), 10)
	}
	return string(s.toJSON(l))
}

// destinationFields points at every destination that the link has.
func destinationFields(l *ent.Link) []*string {
	all := []*string{&l.URL}
	if l.FallbackURL != "" {
		all = append(all, &l.FallbackURL)
	}
	for _, r := range l.Rules {
		all = append(all, &r.URL)
	}
	for _, v := range l.Variants {
		all = append(all, &v.URL)
	}
	return all
}

// Destinations returns everywhere that the link can lead.
func Destinations(l *ent.Link) (all []string) {
	for _, field := range destinationFields(l) {
		all = append(all, *field)
	}
	return all
}
