package link

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/links/split"
)

// Channel is a place where a link is shared. It has no row of its own: it is the link's codes that have its name, each
// of which repeats its values, so that a redirect reads only the code.
type Channel struct {
	Name   string
	Hidden bool
	UTM    schema.UTM
	// Code is the one to share. EarlierCodes keep working.
	Code         *ent.Code
	EarlierCodes []*ent.Code
	// Clicks and LastClickedAt cover all the codes.
	Clicks        int64
	LastClickedAt *time.Time
}

// ChannelsOf returns the channels of one link's codes, oldest first.
func ChannelsOf(codes []*ent.Code) []*Channel {
	var channels []*Channel
	byName := map[string]*Channel{}
	for _, code := range codes {
		if code.Channel == nil {
			continue
		}
		c := byName[*code.Channel]
		if c == nil {
			current := currentCode(codes, *code.Channel)
			c = &Channel{Name: *code.Channel, Hidden: current.Hidden, UTM: utmOf(current), Code: current}
			byName[c.Name] = c
			channels = append(channels, c)
		}
		if code != c.Code {
			c.EarlierCodes = append(c.EarlierCodes, code)
		}
		c.Clicks += code.Clicks
		if at := code.LastClickedAt; at != nil && (c.LastClickedAt == nil || at.After(*c.LastClickedAt)) {
			c.LastClickedAt = at
		}
	}
	return channels
}

// Channels returns a link's channels, with codes that suit DestinationOf.
func (s *Service) Channels(ctx context.Context, caller account.Caller, id int64) ([]*Channel, error) {
	l, err := s.requireLink(ctx, caller, id, nil)
	if err != nil {
		return nil, err
	}
	codes, err := s.Codes(ctx, []*ent.Link{l})
	return ChannelsOf(codes[id]), err
}

// DestinationOf returns a link's own destination as one of its codes sends it. The code must have come from Codes.
func DestinationOf(code *ent.Code) string { return withChannelValues(code.Edges.Link.URL, code) }

// VariantsOf is DestinationOf for the link's variants that get visitors. It never returns nil.
func VariantsOf(code *ent.Code) []string {
	locations := []string{}
	for _, location := range split.ActiveURLs(code.Edges.Link.Variants) {
		locations = append(locations, withChannelValues(location, code))
	}
	return locations
}

func withChannelValues(location string, code *ent.Code) string {
	if code.UtmSource && code.Channel != nil {
		location = destination.WithSource(location, *code.Channel)
	}
	return destination.WithUTM(location, destination.UTMQuery(code.Utm))
}

// channelCode returns the link's current code for a channel, or nil. The link must have its codes loaded.
func channelCode(l *ent.Link, channel string) *ent.Code { return currentCode(l.Edges.Codes, channel) }

// currentCode returns the channel's code to share, or nil. If an imported file has marked them all as superseded, that
// is the last one.
func currentCode(codes []*ent.Code, channel string) (current *ent.Code) {
	for _, code := range codes {
		if inChannel(code, channel) {
			current = code
			if !code.Superseded {
				break
			}
		}
	}
	return current
}

func inChannel(code *ent.Code, name string) bool { return code.Channel != nil && *code.Channel == name }

func utmOf(code *ent.Code) schema.UTM { return *cmp.Or(code.Utm, &schema.UTM{}) }

// copyToCodes makes c.Code the current code of its channel, and gives all the channel's codes the name and values of
// c. It replaces those that change, because the link as it was before the edit shares them.
func (c Channel) copyToCodes(l *ent.Link) {
	codes := slices.Clone(l.Edges.Codes)
	for i, code := range codes {
		superseded := code != c.Code
		same := inChannel(code, c.Name) && code.Hidden == c.Hidden && utmOf(code) == c.UTM &&
			code.Superseded == superseded
		if same || !inChannel(code, *c.Code.Channel) {
			continue
		}
		changed := new(*code)
		changed.Channel, changed.Hidden, changed.Superseded = &c.Name, c.Hidden, superseded
		changed.Utm = nil
		if c.UTM != (schema.UTM{}) {
			changed.Utm = &c.UTM
		}
		codes[i] = changed
	}
	l.Edges.Codes = codes
}

// validateImportedChannels checks the channels of a link from a file, and makes each one's codes agree.
func validateImportedChannels(l *ent.Link) error {
	for _, code := range l.Edges.Codes {
		if code.Channel != nil {
			name, err := parseChannel(*code.Channel)
			if err != nil {
				return err
			}
			code.Channel = &name
		}
	}
	for _, c := range ChannelsOf(l.Edges.Codes) {
		utm, err := parseUTM(c.UTM)
		if err != nil {
			return within("channels", err)
		}
		c.UTM, c.Code.Utm = utm, nil // The file may have an object without values.
		c.copyToCodes(l)
	}
	return nil
}
