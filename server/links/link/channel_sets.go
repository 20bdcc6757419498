package link

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// Saved sets do not count towards a workspace's storage, so these keep them small.
const (
	maxChannelSets          = 50
	maxChannelSetBytes      = 16 << 10
	maxChannelSetNameLength = 64
)

const changeChannelSets = "change the workspace's saved sets of channels"

// ChannelSet is a list of channels that a workspace has saved, to apply it to links. They have no codes, and their UTM
// is never nil.
type ChannelSet struct {
	Name     string
	Channels []*ChannelInput
}

// ChannelSets returns the sets of the caller's workspace, by name.
func (s *Service) ChannelSets(ctx context.Context, caller account.Caller) ([]*ChannelSet, error) {
	if err := caller.RequireScope(account.Read); err != nil {
		return nil, err
	}
	rows, err := s.db.Query(ctx, `SELECT name, channels FROM channel_sets WHERE owner_id = $1`, caller.OwnerID())
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var sets []*ChannelSet
	for rows.Next() {
		var (
			set     ChannelSet
			encoded string
		)
		if err := rows.Scan(&set.Name, &encoded); err != nil {
			return nil, err
		}
		if err := json.Unmarshal([]byte(encoded), &set.Channels); err != nil {
			return nil, err
		}
		sets = append(sets, &set)
	}
	slices.SortFunc(sets, func(a, b *ChannelSet) int { return strings.Compare(text.Fold(a.Name), text.Fold(b.Name)) })
	return sets, rows.Err()
}

func (s *Service) findChannelSet(ctx context.Context, caller account.Caller, name string) (*ChannelSet, error) {
	name, err := parseChannelSetName("set", name)
	if err != nil {
		return nil, err
	}
	sets, err := s.ChannelSets(ctx, caller)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(sets, func(set *ChannelSet) bool { return text.Fold(set.Name) == text.Fold(name) })
	if i < 0 {
		return nil, noSuchChannelSet("set", name)
	}
	return sets[i], nil
}

// SaveChannelSet adds a set, or replaces the one with that name. Links that it was applied to do not change.
func (s *Service) SaveChannelSet(
	ctx context.Context, caller account.Caller, name string, channels []*ChannelInput,
) (*ChannelSet, error) {
	if err := caller.RequireWholeWorkspace(account.Write, changeChannelSets); err != nil {
		return nil, err
	}
	set, encoded, err := parseChannelSet(name, channels)
	if err != nil {
		return nil, err
	}
	if err := s.takeEdits(caller, 1); err != nil {
		return nil, err
	}
	ownerID, key := caller.OwnerID(), text.Fold(set.Name)
	err = s.write(ctx, caller, func(u *unitOfWork) error {
		const countOthers = `SELECT count(*) FROM channel_sets WHERE owner_id = $1 AND name_key <> $2`
		var others int
		if err := u.tx.SQL.QueryRowContext(ctx, countOthers, ownerID, key).Scan(&others); err != nil {
			return err
		}
		if others >= maxChannelSets {
			return fault.At("name", fault.Invalid, "A workspace can save at most %d sets. Delete one.", maxChannelSets)
		}
		row := database.Row{"owner_id": ownerID, "name_key": key, "name": set.Name, "channels": encoded}
		return u.tx.Upsert(ctx, "channel_sets", []string{"owner_id", "name_key"}, []database.Row{row})
	})
	if err != nil {
		return nil, err
	}
	return set, nil
}

// DeleteChannelSet forgets a set. Links that it was applied to do not change.
func (s *Service) DeleteChannelSet(ctx context.Context, caller account.Caller, name string) error {
	if err := caller.RequireWholeWorkspace(account.Write, changeChannelSets); err != nil {
		return err
	}
	name, err := parseChannelSetName("name", name)
	if err != nil {
		return err
	}
	if err := s.takeEdits(caller, 1); err != nil {
		return err
	}
	return s.write(ctx, caller, func(u *unitOfWork) error {
		const remove = `DELETE FROM channel_sets WHERE owner_id = $1 AND name_key = $2`
		result, err := u.tx.SQL.ExecContext(ctx, remove, caller.OwnerID(), text.Fold(name))
		if err != nil {
			return err
		}
		deleted, err := result.RowsAffected()
		if err == nil && deleted == 0 {
			return noSuchChannelSet("name", name)
		}
		return err
	})
}

// parseChannelSet returns a set in its stored form, and the JSON of its channels.
func parseChannelSet(name string, channels []*ChannelInput) (_ *ChannelSet, encoded string, _ error) {
	name, err := parseChannelSetName("name", name)
	if err != nil {
		return nil, "", err
	}
	channels, err = parseChannelList(channels)
	if err != nil {
		return nil, "", err
	}
	for i, in := range channels {
		if in.Code != "" {
			return nil, "", fault.At(listedChannel(i)+".code", fault.Invalid,
				"A set has no codes, because each link needs its own.")
		}
		in.UTM = new(overlayUTM(schema.UTM{}, in.UTM))
	}
	list := encodeJSON(channels)
	if len(list) > maxChannelSetBytes {
		return nil, "", fault.At("channels", fault.Invalid, "The set takes %d bytes; the limit is 16,384.", len(list))
	}
	return &ChannelSet{Name: name, Channels: channels}, string(list), nil
}

func parseChannelSetName(field, name string) (string, error) {
	name, err := text.SingleLine(field, "set's name", name, maxChannelSetNameLength)
	if err == nil && name == "" {
		err = fault.At(field, fault.Invalid, "A set needs a name.")
	}
	return name, err
}

func noSuchChannelSet(field, name string) error {
	return fault.At(field, fault.NotFound, "There is no saved set “%s”.", name)
}
