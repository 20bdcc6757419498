package link

import (
	"cmp"
	"context"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// maxAppliedChannels bounds the links times the channels of one call.
const maxAppliedChannels = 10_000

// ApplyChannelsInput has either the name of a saved set, or channels.
type ApplyChannelsInput struct {
	Set      string
	Channels []*ChannelInput
	// Campaign, unless it is empty, becomes the UTM campaign of all the channels.
	Campaign string
	// RequireNew names channels that a link must not have yet.
	RequireNew []string
}

// ApplyChannels gives each link all the channels, or none of them. One that a link has already gets the UTM values
// that are given, and keeps its others.
func (s *Service) ApplyChannels(
	ctx context.Context, caller account.Caller, ids []int64, input ApplyChannelsInput,
) ([]Result, error) {
	if err := cmp.Or(caller.RequireScope(account.Write), checkBatchSize(len(ids))); err != nil {
		return nil, err
	}
	channels, err := s.channelsToApply(ctx, caller, input)
	if err != nil {
		return nil, err
	}
	if len(ids)*len(channels) > maxAppliedChannels {
		return nil, fault.At("ids", fault.Invalid,
			"%d channels for each of %d links are more than 10,000 at once. Choose fewer links.",
			len(channels), len(ids))
	}
	mustBeNew, err := parseChannels(input.RequireNew)
	if err != nil {
		return nil, fault.WithField("requireNew", err)
	}
	addedRows := codeQueryRows
	for i, in := range channels {
		if in.Code != "" && len(ids) > 1 {
			return nil, fault.At(listedChannel(i)+".code", fault.Invalid, "A code can be chosen for one link only.")
		}
		if err := s.parseChosenCode(caller, in); err != nil {
			return nil, within(listedChannel(i), err)
		}
		addedRows += 1 + 2*len(encodeUTM(in.UTM))/rowCost // History has the values too.
	}
	change := func(u *unitOfWork, l *ent.Link) error {
		if err := refuseExistingChannels(l, mustBeNew); err != nil {
			return err
		}
		return u.applyChannels(ctx, l, channels)
	}
	if len(ids) != 1 {
		return s.editLinksAddingRows(ctx, caller, ids, addedRows, Updated, change)
	}
	result := s.editOrRollBack(ctx, caller, ids[0], change)
	_, err = failureOf(result.Err)
	return []Result{result}, err
}

// channelsToApply returns the parsed channels, each with the campaign.
func (s *Service) channelsToApply(
	ctx context.Context, caller account.Caller, input ApplyChannelsInput,
) ([]*ChannelInput, error) {
	if (input.Set == "") == (input.Channels == nil) {
		return nil, fault.At("channels", fault.Invalid, "Give either a saved set or channels.")
	}
	campaign, err := text.SingleLine("campaign", "campaign", input.Campaign, maxUTMLength)
	if err != nil {
		return nil, err
	}
	if input.Set != "" {
		set, err := s.findChannelSet(ctx, caller, input.Set)
		if err != nil {
			return nil, err
		}
		input.Channels = set.Channels
	}
	channels, err := parseChannelList(input.Channels)
	for _, in := range channels {
		in.UTM = new(overlayUTM(*cmp.Or(in.UTM, &schema.UTM{}), &schema.UTM{Campaign: campaign}))
	}
	return channels, err
}

func refuseExistingChannels(l *ent.Link, names []string) error {
	for _, name := range names {
		switch code := channelCode(l, name); {
		case code == nil:
		case code.Hidden:
			return fault.At("channels", fault.Taken,
				"The link already has the channel “%s”, among its hidden ones.", name)
		default:
			return fault.At("channels", fault.Taken, "The link already has the channel “%s”.", name)
		}
	}
	return nil
}

func (u *unitOfWork) applyChannels(ctx context.Context, l *ent.Link, channels []*ChannelInput) error {
	if err := u.lockChosenCodes(ctx, l, channels...); err != nil {
		return err
	}
	needingCodes := slices.DeleteFunc(slices.Clone(channels), func(in *ChannelInput) bool {
		return in.Code != "" || channelCode(l, in.Name) != nil
	})
	generated, err := u.generateCodes(ctx, l.Domain, len(needingCodes))
	if err != nil {
		return err
	}
	pool := codePool{l.Domain: generated}
	for i, in := range channels {
		c := channelNamed(l, in.Name)
		c.UTM = overlayUTM(c.UTM, in.UTM)
		if err := checkUTMSize(c.UTM); err != nil {
			return within(listedChannel(i), err)
		}
		if err := u.putChannel(ctx, l, c, in.Code, pool); err != nil {
			return within(listedChannel(i), err)
		}
	}
	return nil
}

// AddChannels gives each link a generated code for every channel that it lacks.
func (s *Service) AddChannels(
	ctx context.Context, caller account.Caller, ids []int64, channels []string, utmSource bool,
) ([]Result, error) {
	names, invalid := parseChannels(channels)
	addedRows := codeQueryRows + len(names)
	return s.editLinksAddingRows(ctx, caller, ids, addedRows, CodesAdded, func(u *unitOfWork, l *ent.Link) error {
		missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return channelCode(l, name) != nil })
		if len(l.Edges.Codes)+len(missing) > maxCodes {
			return tooManyCodes("channels")
		}
		if invalid != nil || len(missing) == 0 {
			return invalid
		}
		if err := u.requireDomain(ctx, l.Domain); err != nil {
			return fault.WithField("channels", err)
		}
		generated, err := u.generateCodes(ctx, l.Domain, len(missing))
		for i, spelling := range generated {
			code := u.addCode(l, spelling)
			code.Channel, code.UtmSource = &missing[i], utmSource
		}
		return err
	})
}
