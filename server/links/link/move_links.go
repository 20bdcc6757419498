package link

import (
	"cmp"
	"context"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/schema"
	entuser "github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/events"
	"github.com/linnetlinks/linnet/server/links/search"
	"github.com/linnetlinks/linnet/server/platform/audit"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// moveCost is what moving a link costs beyond editing it.
const moveCost = 2 * linkCost

var (
	errSameWorkspace = fault.At("toWorkspaceId", fault.Invalid, "The links are in this workspace already.")
	errWorkspaceGone = fault.At("toWorkspaceId", fault.NotFound, "The workspace has been deleted.")
)

// mover moves links from one owner to another in one transaction.
type mover struct {
	*Service
	tx       *database.Tx
	from, to moveSide
}

// moveSide is one of a move's two workspaces.
type moveSide struct {
	*unitOfWork
	row  *ent.User
	name string
	// payerID is whose storage limit the workspace's links count against.
	payerID int64
}

// newMover takes both owners' locks.
func (s *Service) newMover(ctx context.Context, tx *database.Tx, by actor, fromID, toID int64) (_ *mover, err error) {
	if fromID == toID {
		return nil, errSameWorkspace
	}
	for _, id := range []int64{min(fromID, toID), max(fromID, toID)} {
		if err := lockOwner(ctx, tx, id); err != nil {
			return nil, err
		}
	}
	m := &mover{Service: s, tx: tx}
	m.from, err = s.readMoveSide(ctx, tx, by, fromID)
	if err != nil {
		return nil, err
	}
	m.to, err = s.readMoveSide(ctx, tx, by, toID)
	if err == nil && m.to.row.Deleted {
		return nil, errWorkspaceGone
	}
	return m, err
}

func (s *Service) readMoveSide(ctx context.Context, tx *database.Tx, by actor, id int64) (moveSide, error) {
	row, err := tx.User.Query().Where(entuser.ID(id)).Only(ctx)
	if ent.IsNotFound(err) {
		return moveSide{}, errWorkspaceGone
	}
	if err != nil {
		return moveSide{}, err
	}
	side := moveSide{unitOfWork: s.newUnitOfWork(tx, by.caller(id)), row: row, name: row.Username, payerID: id}
	if !row.Team {
		return side, nil
	}
	team, err := tx.Workspace.Get(ctx, id)
	if ent.IsNotFound(err) {
		return moveSide{}, errWorkspaceGone
	}
	if err != nil {
		return moveSide{}, err
	}
	side.name = team.Name
	if row.StorageLimit == nil {
		side.payerID = team.OldestOwnerID
	}
	return side, nil
}

// load returns those of the links that can be moved. One that a job has begun to purge counts as gone.
func (m *mover) load(ctx context.Context, ids []int64) (movable []*ent.Link, _ error) {
	byID, err := m.from.load(ctx, ids)
	if err != nil {
		return nil, err
	}
	var tagNames []string
	for _, id := range ids {
		l := byID[id]
		if l == nil {
			continue
		}
		purging, err := m.from.beingPurged(ctx, l)
		if err != nil {
			return nil, err
		}
		if !purging {
			movable = append(movable, l)
			tagNames = append(tagNames, l.TagNames...)
		}
	}
	if err := m.to.readExternalIDs(ctx, movable...); err != nil {
		return nil, err
	}
	return movable, cmp.Or(m.from.readTags(ctx, tagNames), m.to.readTags(ctx, tagNames))
}

// checkExternalID returns a fault if the new owner has a link with a loaded link's external id.
func (m *mover) checkExternalID(l *ent.Link) error {
	if m.to.externalIDs[l.ExternalID] == nil {
		return nil
	}
	return fault.At("externalId", fault.Taken,
		"A link in “%s” has the external id “%s” already. Change or remove one of the two.", m.to.name, l.ExternalID)
}

// queue adds a loaded link to those that store will move, and returns it as it will be. It loses an external id that
// the new owner has given to another link.
func (m *mover) queue(ctx context.Context, before *ent.Link) (*ent.Link, error) {
	l := new(*before)
	l.OwnerID = m.to.row.ID
	if m.checkExternalID(l) != nil {
		l.ExternalID = ""
	}
	switch {
	case l.CreatorID == l.OwnerID:
		l.CreatorID, l.CreatorName = 0, "" // As for any link that its maker owns.
	case l.CreatorID == 0 && !m.from.row.Team:
		l.CreatorID, l.CreatorName = m.from.row.ID, m.from.row.Username
	}
	for _, key := range tagKeys(l.TagNames) {
		if old := m.from.tags[key]; old != nil && m.to.tags[key] == nil {
			m.to.tags[key] = &ent.Tag{Key: key, Name: old.Name, Color: old.Color}
		}
	}
	if err := m.to.useStoredTagNames(ctx, l); err != nil {
		return l, err
	}
	l.UpdatedAt = m.to.startedAt
	l.Revision++

	// No setting has this name, so a revert passes over the change.
	workspace := schema.Change{Field: "workspace", Before: encodeJSON(m.from.name), After: encodeJSON(m.to.name)}
	changes := append([]schema.Change{workspace}, differences(before, l)...)
	movedIn := &pendingLink{kind: Moved, actor: m.to.caller, before: before, link: l, changes: changes}
	m.to.measure(movedIn)
	movedIn.documentChanged = true // Its row names the owner.
	m.to.queue(movedIn)
	m.to.tally.growth += before.StoredBytes
	m.from.tally.growth -= before.StoredBytes

	// To the tags, a move is the link losing all of one owner's, and gaining all of the other's.
	untagged := new(*before)
	untagged.TagNames = nil
	movedIn.before = untagged
	m.from.pending = append(m.from.pending, &pendingLink{before: before, link: untagged})
	return l, nil
}

// store writes the queued links, and returns the statistics that a job must move after them.
func (m *mover) store(ctx context.Context) (rest UnmovedStats, _ error) {
	var (
		ids    []int64
		owners []database.Row
	)
	for _, p := range m.to.pending {
		ids = append(ids, p.link.ID)
		owners = append(owners, database.Row{
			entlink.FieldID:          p.link.ID,
			entlink.FieldOwnerID:     p.link.OwnerID,
			entlink.FieldCreatorID:   nullIfEmpty(p.link.CreatorID),
			entlink.FieldCreatorName: nullIfEmpty(p.link.CreatorName),
		})
	}
	slices.Sort(ids)
	steps := []func(context.Context) error{
		func(ctx context.Context) error { return lockLinks(ctx, m.tx, ids) },
		func(ctx context.Context) error { return m.settleJobs(ctx, ids) },
		func(ctx context.Context) error { return endSharedReports(ctx, m.tx, ids) },
		m.from.storeTags, m.from.storeGrowth, m.storeMovedOutEvents,
		func(ctx context.Context) error { return m.tx.Update(ctx, entlink.Table, owners) },
		func(ctx context.Context) error { return storeTogether(ctx, m.to.unitOfWork) },
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return rest, err
		}
	}
	// Forgetting only these links would be wrong on a node that hears of it after they have been moved back.
	search.ForgetOwner(m.tx, m.from.row.ID)
	return m.moveStats(ctx, m.tx, UnmovedStats{LinkIDs: ids})
}

// storeMovedOutEvents tells the old owner's feed.
func (m *mover) storeMovedOutEvents(ctx context.Context) error {
	cause := events.Cause{Type: events.LinkMovedOut, At: m.to.startedAt, Actor: m.from.caller.User.Username}
	movedOut := make([]*events.Event, len(m.from.pending))
	for i, p := range m.from.pending {
		movedOut[i] = cause.Of(p.before)
	}
	return events.Append(ctx, m.tx, movedOut)
}

// record writes to both workspaces' audit logs. username is nil for the operator.
func (m *mover) record(ctx context.Context, username *string, what, detail string) error {
	entry := audit.Entry{At: m.now(), Username: username, Detail: detail}
	entry.Action, entry.Subject = "Moved "+what+" to", m.to.name
	if err := audit.WriteForWorkspace(ctx, m.tx, m.from.row.ID, entry); err != nil {
		return err
	}
	entry.Action, entry.Subject = "Moved "+what+" here from", m.from.name
	return audit.WriteForWorkspace(ctx, m.tx, m.to.row.ID, entry)
}
