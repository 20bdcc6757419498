package link

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/search"
	"github.com/linnetlinks/linnet/server/links/storage"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// storageTally is what a unit of work knows of its owner's storage. The owner's lock keeps it true.
//
// An account's use is the stored_bytes of its links, plus its tombstones. A change is let in while the use is below the
// limit, so the last one can pass the limit by its own size. Workspaces that share a limit have a lock each, so one
// change in each of them can be the last.
type storageTally struct {
	// usage is the state before the unit of work. It is nil until a check needs it.
	usage *storage.Usage
	// growth is what the unit of work has added so far. It may be negative.
	growth int64
	// released has the ids of the tombstones that have been taken off.
	released map[int64]bool
	// exempt is set for a step of work that was let in as a whole, and must be finished.
	exempt bool
}

// takeGrowth returns the growth for storing, and starts the tally again.
func (t *storageTally) takeGrowth() int64 {
	growth := t.growth
	t.usage, t.growth = nil, 0
	return growth
}

// measuredChange is what measure works out about a pending link, and storing it needs again.
type measuredChange struct {
	document        search.Document
	documentChanged bool
	event           *ent.LinkEvent
	encodedChanges  json.RawMessage
	growth          int64
}

// isMeasured is false for a link that the first release stored, until MeasureLinks reaches it. Till then it counts as
// nothing, whatever happens to it.
func isMeasured(l *ent.Link) bool { return l.StoredBytes > 0 }

// measure works out how many bytes a change adds, with its event.
func (u *unitOfWork) measure(p *pendingLink) {
	p.event = &ent.LinkEvent{Username: p.actor.User.Username, ReplacementID: u.replacementID}
	if !p.actor.Credential.Session {
		p.event.TokenName = &p.actor.Credential.Name
	}
	p.encodedChanges = encodeJSON(p.changes)
	p.document = documentOf(p.link)
	p.growth = linkBytes(p.link, p.document) + eventBytes(p.event, p.encodedChanges)
	p.growth += p.longVariantBytes()
	if p.before != nil {
		before := documentOf(p.before)
		p.documentChanged = before != p.document
		p.growth -= linkBytes(p.before, before)
	}
}

// creationOf returns the measured creation of a link that has its codes. more is added to its event's changes.
func (u *unitOfWork) creationOf(l *ent.Link, more ...schema.Change) *pendingLink {
	changes := differences(newLink(), l)
	for i := range changes {
		changes[i].Before = nil // The link never had the defaults that it differs from.
	}
	p := &pendingLink{kind: Created, actor: u.caller, link: l, changes: append(changes, more...)}
	u.measure(p)
	return p
}

// queue counts a measured change, and adds it to those that the unit of work will store.
func (u *unitOfWork) queue(p *pendingLink) {
	if p.before == nil || isMeasured(p.before) {
		u.resize(p.link, p.growth)
	}
	u.setHolder(p.link.ExternalID, p.link)
	p.at = u.startedAt
	u.trackExpiry(p)
	u.pending = append(u.pending, p)
}

// resize adds to the size of a pending link and of its owner.
func (u *unitOfWork) resize(l *ent.Link, growth int64) {
	// A first-release node edits without counting, so there can be more to take off than was ever added.
	size := max(l.StoredBytes+growth, linkAllowance)
	u.tally.growth += size - l.StoredBytes
	l.StoredBytes = size
}

// releaseTombstone stops counting one of the owner's tombstones, which is being deleted. Several new codes can replace
// the same one.
func (u *unitOfWork) releaseTombstone(code *ent.Code) {
	if u.tally.released == nil {
		u.tally.released = map[int64]bool{}
	}
	if !u.tally.released[code.ID] {
		u.tally.released[code.ID] = true
		u.tally.growth -= tombstoneBytes(code)
	}
}

// usage returns the owner's usage, with what the unit of work has done so far.
func (u *unitOfWork) usage(ctx context.Context) (storage.Usage, error) {
	if u.tally.usage == nil {
		usages, err := u.storagePolicy.UsagesIn(ctx, u.tx, u.caller)
		if err != nil {
			return storage.Usage{}, err
		}
		u.tally.usage = usages[u.caller.OwnerID()]
	}
	if u.tally.usage == nil {
		return storage.Usage{}, account.ErrSignedOut // The account was deleted while the request waited.
	}
	usage := *u.tally.usage
	usage.Used += u.tally.growth
	return usage, nil
}

// storageAdvice ends every refusal.
const storageAdvice = "To make room, move links to the trash and delete them for good, " +
	"or ask an admin for a higher limit."

func storageFull(usage storage.Usage) error {
	subject := usage.Subject()
	return fault.New(fault.StorageFull, "%s is full: %s. %s",
		strings.ToUpper(subject[:1])+subject[1:], usage.Describe(), storageAdvice)
}

// requireRoom returns a fault if the owner has reached the limit. Call it before writing any part of a change.
func (u *unitOfWork) requireRoom(ctx context.Context) error {
	usage, err := u.usage(ctx)
	if err == nil && usage.Limit > 0 && usage.Used >= usage.Limit {
		return storageFull(usage)
	}
	return err
}

// requireRoomForEvent is requireRoom for a change that adds only a short event. Such changes can go a tenth over the
// limit, so that a full account can take back a mistake, but cannot grow its history at will.
func (u *unitOfWork) requireRoomForEvent(ctx context.Context) error {
	usage, err := u.usage(ctx)
	if err == nil && usage.Limit > 0 && usage.Used >= usage.Limit+usage.Limit/10 {
		return storageFull(usage)
	}
	return err
}

// requireRoomForJob returns a fault if the account is full, or if a job that adds about so many bytes would fill it
// before the job ends. A job that frees storage needs no room.
func (s *Service) requireRoomForJob(ctx context.Context, caller account.Caller, growth int64) error {
	usage, err := s.StorageOf(ctx, caller.OwnerID())
	switch {
	case err != nil || usage.Limit == 0 || growth < 0:
		return err
	case usage.Used >= usage.Limit:
		return storageFull(usage)
	case usage.Used+growth > usage.Limit:
		return fault.New(fault.StorageFull, "This needs about %s of storage: %s. %s",
			storage.FormatBytes(growth), usage.Describe(), storageAdvice)
	default:
		return nil
	}
}

// admitEdit measures an edit, and returns a fault if there is no room for it.
func (u *unitOfWork) admitEdit(ctx context.Context, p *pendingLink) error {
	u.measure(p)
	flagChanged := p.link.Enabled != p.before.Enabled || p.link.Archived != p.before.Archived
	onlySwitches := len(p.link.Edges.Codes) == len(p.before.Edges.Codes) &&
		(len(p.changes) == 0 || len(p.changes) == 1 && flagChanged)
	stopsLink := p.before.Enabled && !p.link.Enabled || isTrashed(p.link) && !isTrashed(p.before)
	switch {
	case u.tally.exempt || p.growth < 0:
		return nil
	case onlySwitches && stopsLink:
		return nil // It cannot be repeated without the opposite change, which needs room.
	case onlySwitches:
		return u.requireRoomForEvent(ctx)
	default:
		return u.requireRoom(ctx)
	}
}

// Storage returns the use and the limit that hold for the caller's workspace.
func (s *Service) Storage(ctx context.Context, caller account.Caller) (storage.Usage, error) {
	if err := caller.RequireWholeWorkspace(account.Read, "read the workspace's storage"); err != nil {
		return storage.Usage{}, err
	}
	return s.StorageOf(ctx, caller.OwnerID())
}

// StorageOf is Storage for any workspace. It checks no rights.
func (s *Service) StorageOf(ctx context.Context, ownerID int64) (storage.Usage, error) {
	usages, err := s.storagePolicy.Usages(ctx, s.db, ownerID)
	if err != nil {
		return storage.Usage{}, err
	}
	if usages[ownerID] == nil {
		return storage.Usage{}, errTeamDeleted
	}
	return *usages[ownerID], nil
}

// DefaultStorage returns the limit of accounts that have none of their own.
func (s *Service) DefaultStorage(ctx context.Context) (storage.ServerDefault, error) {
	instance, err := s.db.Read.Instance.Query().Only(ctx)
	if err != nil {
		return storage.ServerDefault{}, err
	}
	return s.storagePolicy.DefaultOf(instance), nil
}
