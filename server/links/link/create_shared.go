package link

import (
	"context"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	entuser "github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/storage"
	"github.com/linnetlinks/linnet/server/platform/batch"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
)

// maxSharedCost is the most that one owner adds to a shared transaction, which then stays within maxPartCost.
const maxSharedCost = maxPartCost / batch.MaxSize

// sharedCaller is who a shared transaction waits for the database as. If it waited as one of the owners, they would
// all wait behind that owner's other work.
const sharedCaller fair.Caller = "shared creations"

// creationQueue names the requests that can form a group. Each member of a team has a queue of their own, because a
// group waits in one account's turn and has one role. So does each limited token, because a group looks for links to
// reuse with the reach of its first caller.
type creationQueue struct {
	ownerID, userID int64
	limitedTokenID  string
	reach           account.Reach
}

func queueOf(caller account.Caller) creationQueue {
	queue := creationQueue{ownerID: caller.OwnerID(), userID: caller.User.ID, reach: caller.Reach()}
	if queue.reach.Limited() {
		queue.limitedTokenID = caller.Credential.ID
	}
	return queue
}

// ownerGroup is one owner's requests in a transaction that several owners share.
type ownerGroup struct {
	caller   account.Caller
	requests []*createRequest
	// answered is set once the results have been committed. Otherwise the owner needs a transaction of its own.
	answered bool
}

// createGroup answers single requests that arrived together. Only one call runs at a time for each queue, and only a
// personal workspace's queue for callers without limits shares transactions. So an account never has more than one
// group waiting for a shared transaction.
func (s *Service) createGroup(ctx context.Context, queue creationQueue, requests []*createRequest) error {
	if requests[0].caller.Team == nil && !queue.reach.Limited() && s.canShare(requests) {
		group := &ownerGroup{caller: requests[0].caller, requests: requests}
		if err := s.sharedCreations.Do(ctx, struct{}{}, group); err != nil || group.answered {
			return err
		}
	}
	s.createInParts(ctx, requests)
	return nil
}

// canShare reports whether the requests are small, and need no lock but their owner's. An alias needs another, and so
// does a domain's first link. An external id needs a query of its own.
func (s *Service) canShare(requests []*createRequest) bool {
	var cost int64
	for _, request := range requests {
		if request.err != nil || request.link.PrimaryCode != "" || !s.isMarkedUsed(request.link.Domain) {
			return false
		}
		if request.link.ExternalID != "" {
			return false
		}
		cost += request.size.cost()
	}
	return cost <= maxSharedCost
}

// createShared answers as many of the groups as it can in one transaction. It returns an error only if that may have
// committed, because trying again could then make a link twice.
func (s *Service) createShared(ctx context.Context, _ struct{}, groups []*ownerGroup) error {
	ctx = fair.WithCaller(ctx, sharedCaller)
	var stored []*ownerGroup
	err := s.generator.Write(ctx, func(tx *database.Tx) (err error) {
		stored, err = s.createForOwners(ctx, tx, groups)
		return err
	})
	// After an error before the commit, none is stored. Each owner then tries alone, and meets only its own error.
	if err != nil && len(stored) > 0 {
		return err
	}
	for _, group := range stored {
		group.answered = true
	}
	return nil
}

// createForOwners returns the groups that it has answered in tx, or none with an error. It leaves out any owner that
// is busy, is gone, or has links to look through for reuse.
func (s *Service) createForOwners(ctx context.Context, tx *database.Tx, groups []*ownerGroup) ([]*ownerGroup, error) {
	groups, err := lockIdleOwners(ctx, tx, groups)
	if err != nil {
		return nil, err
	}
	groups, err = withoutCandidates(ctx, tx, groups)
	if err != nil || len(groups) == 0 {
		return nil, err
	}
	usages, err := s.storagePolicy.UsagesIn(ctx, tx, callersOf(groups)...)
	if err != nil {
		return nil, err
	}
	groups = slices.DeleteFunc(groups, func(g *ownerGroup) bool { return usages[g.caller.OwnerID()] == nil })
	if err := s.createAndStore(ctx, tx, groups, usages); err != nil {
		return nil, err
	}
	return groups, nil
}

// createAndStore gives each owner a unit of work, and stores them together.
func (s *Service) createAndStore(
	ctx context.Context, tx *database.Tx, groups []*ownerGroup, usages map[int64]*storage.Usage,
) error {
	var links []*ent.Link
	for _, group := range groups {
		for _, request := range group.requests {
			links = append(links, request.link)
		}
	}
	codes, err := s.newUnitOfWork(tx, account.Caller{}).generateCodesFor(ctx, links)
	if err != nil {
		return err
	}
	units := make([]*unitOfWork, len(groups))
	for i, group := range groups {
		u := s.newUnitOfWork(tx, group.caller)
		u.tally.usage = usages[group.caller.OwnerID()]
		c := &creationBatch{unitOfWork: u, codes: codes, created: map[string][]candidate{}}
		if err := c.createAll(ctx, group.requests); err != nil {
			return err
		}
		units[i] = u
	}
	return storeTogether(ctx, units...)
}

func callersOf(groups []*ownerGroup) []account.Caller {
	callers := make([]account.Caller, len(groups))
	for i, group := range groups {
		callers[i] = group.caller
	}
	return callers
}

// lockIdleOwners returns a new list of the groups whose owners it could lock without waiting.
func lockIdleOwners(ctx context.Context, tx *database.Tx, groups []*ownerGroup) ([]*ownerGroup, error) {
	names := map[int64]string{}
	for _, group := range groups {
		names[group.caller.OwnerID()] = ownerLock(group.caller.OwnerID())
	}
	// The row too, because a change to the account holds it without the owner's lock.
	locked, err := tx.TryLockRows(ctx, entuser.Table, names)
	isBusy := func(g *ownerGroup) bool { return !slices.Contains(locked, g.caller.OwnerID()) }
	return slices.DeleteFunc(slices.Clone(groups), isBusy), err
}

// withoutCandidates removes the groups in which a request might reuse a stored link. There can be thousands of those.
func withoutCandidates(ctx context.Context, tx *database.Tx, groups []*ownerGroup) ([]*ownerGroup, error) {
	var wanted database.Pairs
	for _, group := range groups {
		for _, request := range group.requests {
			if request.needsCandidates() {
				wanted.Add(group.caller.OwnerID(), hashText(request.link.URL))
			}
		}
	}
	if len(wanted) == 0 {
		return groups, nil
	}
	// With EXISTS, PostgreSQL could choose a join that reads everybody's links.
	query := `SELECT column1 FROM ` + wanted.Table() + `
		WHERE (SELECT 1 FROM links WHERE owner_id = column1 AND url_hash = column2 LIMIT 1) = 1`
	owners, err := database.ScanColumn[int64](tx.SQL.QueryContext(ctx, query))
	mayReuse := func(g *ownerGroup) bool { return slices.Contains(owners, g.caller.OwnerID()) }
	return slices.DeleteFunc(groups, mayReuse), err
}
