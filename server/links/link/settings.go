package link

import (
	"cmp"
	"context"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/rule"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// MaxTitleLength is in characters.
const MaxTitleLength = 500

// Field is a part of an edit. The zero value keeps what is there.
type Field[T any] struct {
	given bool
	value *T
}

// Set returns a field that sets the value, or clears it if that is nil.
func Set[T any](value *T) Field[T] { return Field[T]{given: true, value: value} }

func (f Field[T]) or(cleared T) T {
	if f.value == nil {
		return cleared
	}
	return *f.value
}

// Edit is a change to a link's settings.
type Edit struct {
	URL, FallbackURL, Title   Field[string]
	Tags                      Field[[]string]
	StartsAt, ExpiresAt       Field[time.Time]
	RedirectStatus, MaxClicks Field[int]
	ForwardQuery              Field[bool]
	Rules                     Field[[]*schema.Rule]
	// Password is left to hashPassword, which is too slow for a transaction.
	Password Field[string]
}

// allOf returns the edit that gives a link all the settings of l, except its password.
func allOf(l *ent.Link) Edit {
	return Edit{
		URL: Set(&l.URL), FallbackURL: Set(&l.FallbackURL), Title: Set(&l.Title), Tags: Set(&l.TagNames),
		StartsAt: Set(l.StartsAt), ExpiresAt: Set(l.ExpiresAt), RedirectStatus: Set(&l.RedirectStatus),
		MaxClicks: Set(l.MaxClicks), ForwardQuery: Set(&l.ForwardQuery), Rules: Set(&l.Rules),
	}
}

// locations points at every destination that the link has.
func locations(l *ent.Link) []*string {
	all := []*string{&l.URL}
	if l.FallbackURL != "" {
		all = append(all, &l.FallbackURL)
	}
	for _, r := range l.Rules {
		all = append(all, &r.URL)
	}
	return all
}

// Destinations returns everywhere that the link can lead.
func Destinations(l *ent.Link) (all []string) {
	for _, location := range locations(l) {
		all = append(all, *location)
	}
	return all
}

// apply checks the edit and makes it in memory.
func (s *Service) apply(l *ent.Link, edit Edit) (err error) {
	if err := s.applyDestinations(l, edit); err != nil {
		return err
	}
	if edit.Title.given {
		l.Title, err = text.SingleLine("title", "title", edit.Title.or(""), MaxTitleLength)
		if err != nil {
			return err
		}
	}
	if edit.Tags.given {
		l.TagNames, err = parseTags("tags", edit.Tags.or(nil))
		if err != nil {
			return err
		}
	}
	if edit.StartsAt.given {
		l.StartsAt = database.OptionalTimestamp(edit.StartsAt.value)
	}
	if edit.ExpiresAt.given {
		l.ExpiresAt = database.OptionalTimestamp(edit.ExpiresAt.value)
	}
	if edit.RedirectStatus.given {
		l.RedirectStatus = edit.RedirectStatus.or(http.StatusFound)
	}
	if edit.MaxClicks.given {
		l.MaxClicks = edit.MaxClicks.value
	}
	if edit.ForwardQuery.given {
		l.ForwardQuery = edit.ForwardQuery.or(false)
	}
	switch {
	case !slices.Contains([]int{301, 302, 307, 308}, l.RedirectStatus):
		return fault.At("redirectStatus", fault.Invalid, "The redirect status must be 301, 302, 307 or 308.")
	case l.MaxClicks != nil && (*l.MaxClicks < 1 || *l.MaxClicks > math.MaxInt32):
		return fault.At("maxClicks", fault.Invalid, "The cap on clicks must be between 1 and 2,147,483,647.")
	case l.StartsAt != nil && l.ExpiresAt != nil && !l.StartsAt.Before(*l.ExpiresAt):
		return fault.At("startsAt", fault.Invalid, "The start must lie before the expiry.")
	default:
		return nil
	}
}

func (s *Service) applyDestinations(l *ent.Link, edit Edit) (err error) {
	had := Destinations(l)
	// One that the link has already is not checked again, as the policy may have narrowed since.
	parse := func(field, url string) (string, error) {
		if url != "" && slices.Contains(had, url) {
			return url, nil
		}
		return s.ParseDestination(field, url)
	}
	if edit.URL.given {
		l.URL, err = parse("url", edit.URL.or(""))
		if err != nil {
			return err
		}
	}
	if edit.FallbackURL.given {
		l.FallbackURL = edit.FallbackURL.or("")
		if l.FallbackURL != "" {
			l.FallbackURL, err = parse("fallbackUrl", l.FallbackURL)
		}
	}
	if edit.Rules.given && err == nil {
		l.Rules, err = rule.Check(edit.Rules.or(nil), parse)
	}
	return err
}

// ParseDestination is the one way by which a destination gets in.
func (s *Service) ParseDestination(field, raw string) (string, error) {
	location, err := s.destinations.Parse(raw)
	if reason := s.blocklist.Reason(location); reason != "" {
		return "", fault.At(field, fault.Blocked, "%s", reason)
	}
	return location, fault.In(field, err)
}

// hashPassword returns "" for no password.
func (s *Service) hashPassword(ctx context.Context, edit Edit) (string, error) {
	if edit.Password.or("") == "" {
		return "", nil
	}
	return s.hasher.Hash(ctx, "password", edit.Password.or(""), 1)
}

// TryRules returns rules in their stored form, and the index of the first that the visitor meets, or -1.
func (s *Service) TryRules(caller account.Caller, rules []*schema.Rule, v rule.Visitor) ([]*schema.Rule, int, error) {
	if err := caller.RequireSignIn(); err != nil {
		return nil, -1, err
	}
	v.At = cmp.Or(v.At, s.now())
	rules, err := rule.Check(rules, s.ParseDestination)
	return rules, rule.First(rules, v), err
}
