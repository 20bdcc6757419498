package compare

import (
	"context"
	"time"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// State says whether a comparison is at work.
type State string

// The states. They are stored.
const (
	Running State = "RUNNING"
	Stopped State = "STOPPED"
	Done    State = "DONE"
)

// Comparison is one pass over the codes of a domain.
type Comparison struct {
	ID     int64
	OldURL string
	// Domain is the host.
	Domain, Tag string
	State       State
	// Problem says why it has stopped by itself, or is waiting.
	Problem string
	// How many codes have each outcome.
	Pending, Same, Different, NotKnown, NoAnswer, Skipped, Adopted int
	// WaitUntil is when the old service may be asked again.
	WaitUntil, CreatedAt time.Time

	// accountID is who last started or resumed it.
	ownerID, accountID int64
	// notFoundURL is where the old service sends unknown codes, with codePlaceholder for the code.
	notFoundURL string
	// failures counts the rounds in a row that got no answer.
	failures, storedBytes int
	leaseID               int64
}

// Total is how many codes it covers.
func (c *Comparison) Total() int {
	return c.Pending + c.Same + c.Different + c.NotKnown + c.NoAnswer + c.Skipped + c.Adopted
}

func (c *Comparison) columns() database.Columns {
	return database.Columns{
		"id": &c.ID, "owner_id": &c.ownerID, "account_id": &c.accountID, "old_url": &c.OldURL, "domain": &c.Domain,
		"tag": &c.Tag, "not_found_url": &c.notFoundURL, "state": &c.State, "problem": &c.Problem,
		"pending": &c.Pending, "same": &c.Same, "different": &c.Different, "not_known": &c.NotKnown,
		"no_answer": &c.NoAnswer, "skipped": &c.Skipped, "adopted": &c.Adopted, "stored_bytes": &c.storedBytes,
		"failures": &c.failures, "lease_id": &c.leaseID, "wait_until": &c.WaitUntil, "created_at": &c.CreatedAt,
	}
}

var errNotFound = fault.At("id", fault.NotFound, "There is no such comparison.")

func authorize(caller account.Caller, scope account.Scope) error {
	return caller.RequireWholeWorkspace(scope, "compare links with an old service")
}

// List returns the workspace's comparisons, newest first.
func (s *Service) List(ctx context.Context, caller account.Caller) ([]*Comparison, error) {
	if err := authorize(caller, account.Read); err != nil {
		return nil, err
	}
	return readRows[Comparison](ctx, s.DB, "comparisons WHERE owner_id = $1 ORDER BY id DESC", caller.OwnerID())
}

// Get returns one of the workspace's comparisons, or a NotFound fault.
func (s *Service) Get(ctx context.Context, caller account.Caller, id int64) (*Comparison, error) {
	return s.getFor(ctx, caller, account.Read, id)
}

func (s *Service) getFor(
	ctx context.Context, caller account.Caller, scope account.Scope, id int64,
) (*Comparison, error) {
	if err := authorize(caller, scope); err != nil {
		return nil, err
	}
	found, err := readRows[Comparison](ctx, s.DB, "comparisons WHERE owner_id = $1 AND id = $2", caller.OwnerID(), id)
	if err != nil {
		return nil, err
	}
	if found == nil {
		return nil, errNotFound
	}
	return found[0], nil
}
