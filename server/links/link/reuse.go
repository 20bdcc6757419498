package link

import (
	"cmp"
	"context"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// candidate is a link with what reuse compares, worked out once.
type candidate struct {
	link      *ent.Link
	behaviour string
	tagKeys   []string
}

func candidateOf(l *ent.Link) candidate {
	return candidate{link: l, behaviour: visitorBehaviour(l), tagKeys: tagKeys(l.TagNames)}
}

// candidateQuery names the stored links that a request may reuse.
type candidateQuery struct {
	url string
	// madeBy is set for a token that may see only the links that it made.
	madeBy string
	// titled keeps only the links that have one of the batch's titles.
	titled bool
	// linkID is set to the link that has the requested alias or external id.
	linkID int64
}

// candidateList is a query's result as far as it has been read, oldest first. A mailing can ask for a thousand links
// to one page, and those requests must not each read all the links that are there.
type candidateList struct {
	candidates []candidate
	complete   bool
}

// matcher returns the test for a link with the request's destination. Settings that affect visitors must always match.
// The title, the notes and the tags must match if they were given.
func (r *createRequest) matcher() func(candidate) bool {
	wanted := candidateOf(r.link)
	return func(other candidate) bool {
		return other.behaviour == wanted.behaviour &&
			(r.link.Title == "" || other.link.Title == r.link.Title) &&
			(r.link.Notes == "" || other.link.Notes == r.link.Notes) &&
			(r.input.Tags.Value() == nil || slices.Equal(other.tagKeys, wanted.tagKeys))
	}
}

// visibleMaker returns the caller's token if that may see only the links that it made, or else "".
func visibleMaker(caller account.Caller) string {
	if caller.RequireScope(account.Read) != nil {
		return caller.Credential.ID
	}
	return ""
}

// findReusable returns the owner's oldest active or scheduled link that matches the request, with its alias if it has
// one, or nil.
func (c *creationBatch) findReusable(ctx context.Context, request *createRequest) (*ent.Link, error) {
	l := request.link
	if !request.input.Reuse || l.PasswordHash != "" {
		return nil, nil
	}
	matches, alias := request.matcher(), l.PrimaryCode
	query := candidateQuery{url: l.URL, madeBy: visibleMaker(request.caller), titled: l.Title != ""}
	if alias != "" {
		for _, code := range c.families[shortcode.Family(l.Domain, alias)] {
			if code.Text == alias {
				query.linkID = code.LinkID
			}
		}
	}
	if l.ExternalID != "" {
		holder := c.externalIDs[l.ExternalID]
		if holder == nil || alias != "" && holder.ID != query.linkID {
			return nil, nil
		}
		query.linkID = holder.ID // It is 0 for a link of this batch.
	}
	if query.linkID != 0 || request.needsCandidates() && c.candidateIDs[hashText(l.URL)] != nil {
		if found, err := c.oldestStored(ctx, query, matches); found != nil || err != nil {
			return found, err
		}
	}
	for _, other := range c.created[l.URL] {
		visible := query.madeBy == "" || other.link.MadeBy == query.madeBy
		if visible && matches(other) && (alias == "" || other.link.PrimaryCode == alias) {
			return other.link, nil
		}
	}
	return nil, nil
}

func (c *creationBatch) oldestStored(
	ctx context.Context, query candidateQuery, matches func(candidate) bool,
) (*ent.Link, error) {
	list := cmp.Or(c.stored[query], &candidateList{})
	c.stored[query] = list
	for checked := 0; ; {
		if i := slices.IndexFunc(list.candidates[checked:], matches); i >= 0 {
			return list.candidates[checked+i].link, nil
		}
		if list.complete {
			return nil, nil
		}
		// Nearly always the first one matches, so four are read at first, and about four times as many each time.
		checked = len(list.candidates)
		size := 4 + 3*checked
		links, err := c.queryCandidates(query).Offset(checked).Limit(size).All(ctx)
		if err != nil {
			return nil, err
		}
		for _, l := range links {
			list.candidates = append(list.candidates, candidateOf(l))
		}
		list.complete = len(links) < size
	}
}

func (c *creationBatch) queryCandidates(query candidateQuery) *ent.LinkQuery {
	links := c.tx.Link.Query().
		Where(ownedBy(c.caller), entlink.URL(query.url), c.activeOrScheduledAt(c.startedAt)).
		Order(entlink.ByCreatedAt(), entlink.ByID())
	if query.madeBy != "" {
		links.Where(entlink.MadeBy(query.madeBy))
	}
	if query.linkID != 0 {
		return links.Where(entlink.ID(query.linkID))
	}
	if query.titled {
		links.Where(database.In(entlink.FieldTitle, c.titles[query.url]))
	}
	return links.Where(database.In(entlink.FieldID, c.candidateIDs[hashText(query.url)]))
}
