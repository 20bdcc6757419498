package link

import (
	"context"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// MaxBatch is how many links one call can make or change.
const MaxBatch = 1000

// unitOfWork is one transaction on one owner's links. Every creation and edit goes through it,
// so that tags, history, search and caches cannot fall out of step with a link.
type unitOfWork struct {
	*Service
	tx        *database.Tx
	caller    account.Caller
	startedAt time.Time
	// families and tags hold what has been read of them, and what has been added in memory.
	families map[string][]*ent.Code
	tags     map[string]*ent.Tag
	pending  []*pendingLink
	// externalIDs has the link that holds each id that has been read or claimed, or nil for a free one.
	externalIDs map[string]*ent.Link
	// replacementID marks the events of a find and replace.
	replacementID *string
	// purging has the links that a job is deleting. It is nil until it is needed.
	purging map[int64]bool
	// reservations has, by domain, the workspace that it is reserved for, or 0.
	reservations map[string]int64
	tally        storageTally
	// publishedExpiry is set once the nodes have been told of a new expiry.
	publishedExpiry bool
}

// pendingLink is a new or changed link that is yet to be stored.
type pendingLink struct {
	kind    EventKind
	actor   account.Caller
	before  *ent.Link // Nil for a new link.
	link    *ent.Link // With Edges.Codes, of which the new ones have no id yet.
	changes []schema.Change
	at      time.Time // When its unit of work began. An import measures a link before that.
	measuredChange
}

// write runs do while no other change to the caller's links runs, on any node,
// and then stores what it queued. That lock is what makes reuse exact.
func (s *Service) write(ctx context.Context, caller account.Caller, do func(*unitOfWork) error) error {
	return s.generator.Write(ctx, func(tx *database.Tx) error { return s.writeIn(ctx, tx, caller, do) })
}

// writeIn is write in a transaction that has begun, such as a job's step. do can generate codes only if tx comes
// from Generator.Write.
func (s *Service) writeIn(
	ctx context.Context, tx *database.Tx, caller account.Caller, do func(*unitOfWork) error,
) error {
	if err := lockAsEditor(ctx, tx, caller); err != nil {
		return err
	}
	u := s.newUnitOfWork(tx, caller)
	if err := do(u); err != nil {
		return err
	}
	return storeTogether(ctx, u)
}

// newUnitOfWork starts a unit of work in a transaction that has the owner's lock.
func (s *Service) newUnitOfWork(tx *database.Tx, caller account.Caller) *unitOfWork {
	return &unitOfWork{
		Service: s, tx: tx, caller: caller, startedAt: s.now(),
		families: map[string][]*ent.Code{}, tags: map[string]*ent.Tag{}, reservations: map[string]int64{},
	}
}

// takeEdits counts a call that changes so many links against the caller's rate. A job counts as one batch at most, and
// only when it starts.
func (s *Service) takeEdits(caller account.Caller, links int) error {
	return s.limits.Edits.Take(caller.RateLimitKey(), min(max(1, links), MaxBatch))
}

func checkBatchSize(n int) error {
	if n > MaxBatch {
		return fault.New(fault.BadRequest, "One call takes at most 1,000 links, not %d.", n)
	}
	return nil
}

// load returns those of the links that are the caller's, with their codes.
func (u *unitOfWork) load(ctx context.Context, ids []int64) (map[int64]*ent.Link, error) {
	links, err := u.tx.Link.Query().Where(ownedBy(u.caller), database.In(entlink.FieldID, ids)).
		WithCodes(oldestFirst).All(ctx)
	return indexByID(links), err
}
