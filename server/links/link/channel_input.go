package link

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/destination"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

const (
	maxChannelLength = 40
	maxUTMLength     = 255
	// maxUTMBytes is how much longer a channel's values can make a destination.
	maxUTMBytes = 2048
	// maxChannelsAtOnce bounds a saved set, and a list that is applied.
	maxChannelsAtOnce = 50
)

// ChannelInput names a channel, and says what it is to have. An empty Code and a nil UTM keep what it has.
type ChannelInput struct {
	Name string      `json:"name"`
	Code string      `json:"code,omitempty"`
	UTM  *schema.UTM `json:"utm,omitempty"`
}

// ChannelUpdate changes a channel that exists. Nil fields and an empty Code keep what it has.
type ChannelUpdate struct {
	Name   *string
	Code   string
	UTM    *schema.UTM
	Hidden *bool
}

// parse returns the input with its name and values in their stored form. The code is left to parseAlias.
func (in ChannelInput) parse() (_ *ChannelInput, err error) {
	in.Name, err = parseChannel(in.Name)
	if err != nil {
		return nil, fault.WithField("name", err)
	}
	if in.UTM != nil {
		utm, err := parseUTM(*in.UTM)
		if err != nil {
			return nil, err
		}
		in.UTM = &utm
	}
	return &in, nil
}

// parseChannelList parses the argument "channels".
func parseChannelList(inputs []*ChannelInput) ([]*ChannelInput, error) {
	if len(inputs) == 0 || len(inputs) > maxChannelsAtOnce {
		return nil, fault.At("channels", fault.Invalid,
			"Give between 1 and %d channels, not %d.", maxChannelsAtOnce, len(inputs))
	}
	var parsed []*ChannelInput
	for i, input := range inputs {
		in, err := input.parse()
		if err != nil {
			return nil, within(listedChannel(i), err)
		}
		if slices.ContainsFunc(parsed, func(other *ChannelInput) bool { return other.Name == in.Name }) {
			return nil, fault.At(listedChannel(i)+".name", fault.Invalid, "The channel “%s” is given twice.", in.Name)
		}
		parsed = append(parsed, in)
	}
	return parsed, nil
}

func listedChannel(index int) string { return fmt.Sprint("channels.", index) }

// within moves a fault's field below another, as in channels.0.code.
func within(parent string, err error) error {
	if f := fault.As(err); f != nil && f.Field != "" {
		return fault.WithField(parent+"."+f.Field, err)
	}
	return err
}

func parseUTM(utm schema.UTM) (schema.UTM, error) {
	var invalid error
	parse := func(name, value string) string {
		value, err := text.SingleLine("utm."+name, "UTM "+name, value, maxUTMLength)
		invalid = cmp.Or(invalid, err)
		return value
	}
	utm = schema.UTM{
		Source:   parse("source", utm.Source),
		Medium:   parse("medium", utm.Medium),
		Campaign: parse("campaign", utm.Campaign),
		Term:     parse("term", utm.Term),
		Content:  parse("content", utm.Content),
	}
	return utm, cmp.Or(invalid, checkUTMSize(utm))
}

func checkUTMSize(utm schema.UTM) error {
	if size := len(destination.UTMQuery(&utm)); size > maxUTMBytes {
		return fault.At("utm", fault.Invalid, "The UTM values take %d bytes in a URL; the limit is 2,048.", size)
	}
	return nil
}

// overlayUTM returns base with the values that top has. top may be nil.
func overlayUTM(base schema.UTM, top *schema.UTM) schema.UTM {
	if top == nil {
		return base
	}
	return schema.UTM{
		Source:   cmp.Or(top.Source, base.Source),
		Medium:   cmp.Or(top.Medium, base.Medium),
		Campaign: cmp.Or(top.Campaign, base.Campaign),
		Term:     cmp.Or(top.Term, base.Term),
		Content:  cmp.Or(top.Content, base.Content),
	}
}

// parseChannels returns the distinct names that come before the first fault.
func parseChannels(channels []string) (names []string, _ error) {
	for _, name := range channels {
		name, err := parseChannel(name)
		if err != nil {
			return names, err
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		if len(names) > maxCodes {
			return names, tooManyCodes("channels")
		}
	}
	return names, nil
}

func parseChannel(name string) (string, error) {
	name, err := text.SingleLine("channels", "channel", strings.ToLower(name), maxChannelLength)
	if err == nil && name == "" {
		err = fault.At("channels", fault.Invalid, "A channel needs a name.")
	}
	return name, err
}
