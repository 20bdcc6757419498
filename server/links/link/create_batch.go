package link

import (
	"cmp"
	"context"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/predicate"
)

// creationBatch is a unit of work that has read, in a few queries, all that a batch of requests depends on.
type creationBatch struct {
	*unitOfWork
	codes codePool
	// candidateIDs has the owner's links to the requested destinations, by the destination's hash.
	candidateIDs map[int64][]int64
	// titles holds the requested titles, by destination.
	titles map[string][]string
	// stored holds the candidates for reuse that have been read so far.
	stored map[candidateQuery]*candidateList
	// created holds this batch's links, by destination. A later request may reuse one.
	created map[string][]candidate
}

func (u *unitOfWork) newCreationBatch(
	ctx context.Context, requests []*createRequest, shortlist predicate.Link,
) (*creationBatch, error) {
	candidateIDs, err := u.readCandidateIDs(ctx, requests, shortlist)
	if err != nil {
		return nil, err
	}
	c := &creationBatch{
		unitOfWork:   u,
		candidateIDs: candidateIDs,
		titles:       map[string][]string{},
		stored:       map[candidateQuery]*candidateList{},
		created:      map[string][]candidate{},
	}
	var (
		tags         []string
		aliases      []*ent.Code
		withoutAlias []*ent.Link
		links        []*ent.Link
	)
	for _, request := range requests {
		if request.err != nil {
			continue
		}
		l := request.link
		links = append(links, l)
		tags = append(tags, l.TagNames...)
		if l.Title != "" {
			c.titles[l.URL] = append(c.titles[l.URL], l.Title)
		}
		if l.PrimaryCode == "" {
			withoutAlias = append(withoutAlias, l)
		} else {
			aliases = append(aliases, codeAt(l.Domain, l.PrimaryCode))
		}
	}

	if err := u.readTags(ctx, tags); err != nil {
		return nil, err
	}
	if err := u.readExternalIDs(ctx, links...); err != nil {
		return nil, err
	}
	if err := u.lockAliases(ctx, aliases...); err != nil {
		return nil, err
	}
	c.codes, err = u.generateCodesFor(ctx, withoutAlias)
	return c, err
}

func (c *creationBatch) createAll(ctx context.Context, requests []*createRequest) (err error) {
	for _, request := range requests {
		c.caller = request.caller
		request.result, err = c.createOne(ctx, request)
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *creationBatch) createOne(ctx context.Context, request *createRequest) (Result, error) {
	if request.err != nil {
		return failureOf(request.err)
	}
	if found, err := c.findReusable(ctx, request); found != nil || err != nil {
		return Result{Link: found}, err
	}
	if err := c.requireFreeExternalID(ctx, request.link); err != nil {
		return failureOf(err)
	}
	if err := c.requireDomain(ctx, request.link.Domain); err != nil {
		return failureOf(err)
	}
	if err := c.requireRoom(ctx); err != nil {
		return failureOf(err)
	}
	l := new(*request.link) // A copy, since the transaction may have to run again.
	if l.PrimaryCode == "" {
		l.PrimaryCode = c.addCode(l, c.codes.take(l)).Text
	} else if err := c.claimAlias(ctx, l, l.PrimaryCode); err != nil {
		return failureOf(err)
	}
	c.created[l.URL] = append(c.created[l.URL], candidateOf(l))
	return Result{Link: l, Created: true}, c.queueInsert(ctx, l)
}

// queueInsert adds a new link, which has its codes, to those that the unit of work will store.
func (u *unitOfWork) queueInsert(ctx context.Context, l *ent.Link) error {
	if err := u.completeNew(ctx, l); err != nil {
		return err
	}
	u.queue(u.creationOf(l))
	return nil
}

// completeNew fills in what a new link gets from its owner and from the unit of work.
func (u *unitOfWork) completeNew(ctx context.Context, l *ent.Link) error {
	l.OwnerID = u.caller.OwnerID()
	if u.caller.Team != nil {
		l.CreatorID, l.CreatorName = u.caller.User.ID, u.caller.User.Username
	}
	l.Revision = 1
	l.CreatedAt = cmp.Or(l.CreatedAt, u.startedAt)
	l.UpdatedAt = cmp.Or(l.UpdatedAt, l.CreatedAt)
	if !u.caller.Credential.Session {
		l.MadeBy = u.caller.Credential.ID
	}
	return u.useStoredTagNames(ctx, l)
}
