package redirect

import (
	"slices"

	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/links/rule"
	"github.com/linnetlinks/linnet/server/links/split"
	"github.com/linnetlinks/linnet/server/platform/visit"
	"github.com/linnetlinks/linnet/server/redirect/cache"
	"github.com/linnetlinks/linnet/server/redirect/visitor"
)

// matchRuleOrVariant returns the destination of the first rule that matches, or else the visitor's variant, or else the
// link's own. It notes the rule or the variant for the click.
func (v *request) matchRuleOrVariant(c *cache.Controls, facts visit.Facts) string {
	current := rule.Visitor{
		Device:         facts.Device,
		System:         facts.OS,
		Country:        facts.Country,
		AcceptLanguage: v.r.Header.Get("Accept-Language"),
		At:             v.now,
	}
	if i := rule.FirstMatch(c.Rules, current); i >= 0 {
		v.rule = c.RuleNames[i]
		return c.Rules[i].URL
	}
	if len(c.Variants) == 0 {
		return v.target.Location[0]
	}
	chosen := split.Choose(c.Variants, v.visitorHash(visitor.FromHTTP(v.r), v.target.LinkID, v.now))
	v.variant = chosen.Key
	return chosen.URL
}

// isFailing reports whether a destination of a broken link is one that fails its checks.
func (v *request) isFailing(c *cache.Controls, location string) bool {
	if len(c.Variants) == 0 {
		return location == v.target.Location[0]
	}
	return slices.ContainsFunc(c.Variants, func(one split.Choice) bool { return one.Failing && one.URL == location })
}

func (v *request) chooseDestination(c *cache.Controls, facts visit.Facts) string {
	location := v.matchRuleOrVariant(c, facts)
	if c.FallsBack && v.isFailing(c, location) { // A rule may lead to the broken page too.
		v.variant = ""
		return c.Fallback
	}
	if c.Source != "" {
		location = destination.WithSource(location, c.Source)
	}
	location = destination.WithUTM(location, c.UTM)
	if c.ForwardQuery && v.query() != "" {
		location = destination.WithQuery(location, v.query())
	}
	return location
}
