package link

import (
	"cmp"
	"context"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// SetChannel adds a channel to a link, or changes the one with that name. It is safe to repeat.
func (s *Service) SetChannel(ctx context.Context, caller account.Caller, id int64, input ChannelInput) Result {
	if err := caller.RequireScope(account.Write); err != nil {
		return Result{Err: err}
	}
	in, err := input.parse()
	if err != nil {
		return Result{Err: err}
	}
	return s.editChannel(ctx, caller, id, in, func(*ent.Link, *Channel) error { return nil })
}

// UpdateChannel changes one of a link's channels. It can also rename it and hide it.
func (s *Service) UpdateChannel(
	ctx context.Context, caller account.Caller, id int64, name string, update ChannelUpdate,
) Result {
	if err := caller.RequireScope(account.Write); err != nil {
		return Result{Err: err}
	}
	in, err := ChannelInput{Name: name, Code: update.Code, UTM: update.UTM}.parse()
	if err != nil {
		return Result{Err: err}
	}
	newName, err := parseChannel(*cmp.Or(update.Name, &name))
	if err != nil {
		return Result{Err: fault.WithField("name", err)}
	}
	return s.editChannel(ctx, caller, id, in, func(l *ent.Link, c *Channel) error {
		if c.Code == nil {
			return fault.At("channel", fault.NotFound, "The link has no channel “%s”.", in.Name)
		}
		if newName != in.Name && channelCode(l, newName) != nil {
			return fault.At("name", fault.Taken, "The link already has the channel “%s”.", newName)
		}
		c.Name, c.Hidden = newName, *cmp.Or(update.Hidden, &c.Hidden)
		return nil
	})
}

// editChannel stores a parsed input. adjust can first change or refuse the channel, which has no Code if it is new.
func (s *Service) editChannel(
	ctx context.Context, caller account.Caller, id int64, in *ChannelInput, adjust func(*ent.Link, *Channel) error,
) Result {
	if err := s.parseChosenCode(caller, in); err != nil {
		return Result{Err: err}
	}
	return s.editOrRollBack(ctx, caller, id, func(u *unitOfWork, l *ent.Link) error {
		c := channelNamed(l, in.Name)
		c.UTM = *cmp.Or(in.UTM, &c.UTM)
		if err := adjust(l, &c); err != nil {
			return err
		}
		if err := u.lockChosenCodes(ctx, l, in); err != nil {
			return err
		}
		return u.putChannel(ctx, l, c, in.Code, codePool{})
	})
}

// parseChosenCode puts the input's code, if it has one, into its stored form.
func (s *Service) parseChosenCode(caller account.Caller, in *ChannelInput) error {
	if in.Code == "" {
		return nil
	}
	alias, err := s.parseAlias(caller, in.Code)
	in.Code = alias.Text
	return asCodeFault(err)
}

// asCodeFault moves a fault that the rules for aliases found to the field of a chosen code.
func asCodeFault(err error) error {
	if f := fault.As(err); f != nil && f.Field == "alias" {
		return fault.WithField("code", err)
	}
	return err
}

func (u *unitOfWork) lockChosenCodes(ctx context.Context, l *ent.Link, inputs ...*ChannelInput) error {
	var wanted []*ent.Code
	for _, in := range inputs {
		if in.Code != "" {
			wanted = append(wanted, codeAt(l.Domain, in.Code))
		}
	}
	return u.lockAliases(ctx, wanted...)
}

// channelNamed returns what putChannel needs of one of the link's channels, or of a new one.
func channelNamed(l *ent.Link, name string) Channel {
	code := channelCode(l, name)
	if code == nil {
		return Channel{Name: name}
	}
	return Channel{Name: name, Hidden: code.Hidden, UTM: utmOf(code), Code: code}
}

// putChannel gives a link the channel. A chosen code, which lockChosenCodes must have been given, becomes its current
// one. Without that, a new channel gets a generated code, from the pool if that has one.
func (u *unitOfWork) putChannel(ctx context.Context, l *ent.Link, c Channel, chosen string, pool codePool) (err error) {
	previous := cmp.Or(c.Code, &ent.Code{Channel: &c.Name})
	switch {
	case chosen != "":
		c.Code, err = u.claimChannelCode(ctx, l, *previous.Channel, chosen)
	case c.Code == nil:
		c.Code, err = u.generateChannelCode(ctx, l, pool)
	}
	if err != nil {
		return err
	}
	if c.Code.Channel == nil {
		c.Code.Channel, c.Code.UtmSource = previous.Channel, previous.UtmSource
	}
	c.copyToCodes(l)
	return nil
}

func (u *unitOfWork) generateChannelCode(ctx context.Context, l *ent.Link, pool codePool) (_ *ent.Code, err error) {
	if len(l.Edges.Codes) >= maxCodes {
		return nil, tooManyCodes("name")
	}
	if err := u.requireDomain(ctx, l.Domain); err != nil {
		return nil, fault.WithField("name", err)
	}
	if len(pool[l.Domain]) == 0 {
		pool[l.Domain], err = u.generateCodes(ctx, l.Domain, 1)
		if err != nil {
			return nil, err
		}
	}
	return u.addCode(l, pool.take(l)), nil
}

// claimChannelCode returns the channel's code with that text, and adds it to the link if there is none.
func (u *unitOfWork) claimChannelCode(ctx context.Context, l *ent.Link, channel, text string) (*ent.Code, error) {
	replaced, err := u.admitAlias(ctx, u.tx.Client, u.caller, l, text, u.families)
	if err != nil {
		return nil, asCodeFault(err)
	}
	isReplaced := func(own *ent.Code) bool {
		return own.ID != 0 && slices.ContainsFunc(replaced, func(old *ent.Code) bool { return old.ID == own.ID })
	}
	if i := slices.IndexFunc(l.Edges.Codes, isReplaced); i >= 0 {
		return reuseChannelCode(l, i, channel, text)
	}
	if err := u.requireDomain(ctx, l.Domain); err != nil {
		return nil, fault.WithField("code", err)
	}
	primary := l.PrimaryCode
	if err := u.claimAlias(ctx, l, text); err != nil {
		return nil, asCodeFault(err)
	}
	l.PrimaryCode = primary
	return l.Edges.Codes[len(l.Edges.Codes)-1], nil
}

// reuseChannelCode returns the link's code at an index, in the letter case of text if it matches any. It refuses one
// from outside the channel, whose past clicks and future visitors would pass for the channel's.
func reuseChannelCode(l *ent.Link, index int, channel, text string) (*ent.Code, error) {
	code := l.Edges.Codes[index]
	switch {
	case code.Channel == nil:
		return nil, fault.At("code", fault.Taken,
			"“%s” is already a code of this link. A channel needs one of its own.", code.Text)
	case *code.Channel != channel:
		return nil, fault.At("code", fault.Taken, "“%s” belongs to the channel “%s”.", code.Text, *code.Channel)
	case code.Text == text || !code.AnyCase:
		return code, nil
	}
	if l.PrimaryCode == code.Text {
		l.PrimaryCode = text
	}
	respelled := new(*code)
	respelled.Text = text
	l.Edges.Codes = slices.Clone(l.Edges.Codes)
	l.Edges.Codes[index] = respelled
	return respelled, nil
}
