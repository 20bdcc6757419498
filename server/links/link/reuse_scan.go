package link

import (
	"context"
	"errors"
	"slices"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// maxCandidates is how many stored links a transaction looks through for reuse. If the requested destinations have
// more, or they come to more than maxPartCost bytes, they are looked through outside it.
const maxCandidates = 2000

var (
	errTooManyCandidates = errors.New("too many candidates for reuse")
	errAllMatched        = errors.New("every request has its candidate")
)

// needsCandidates reports whether the request may reuse any link with its destination.
func (r *createRequest) needsCandidates() bool {
	return r.err == nil && r.input.Reuse &&
		r.link.PasswordHash == "" && r.link.PrimaryCode == "" && r.link.ExternalID == ""
}

// readCandidateIDs returns the owner's links that have the requests' destinations, by the destination's hash.
// shortlist is nil, or the result of scanCandidates.
func (u *unitOfWork) readCandidateIDs(
	ctx context.Context, requests []*createRequest, shortlist predicate.Link,
) (map[int64][]int64, error) {
	var hashes []int64
	for _, request := range requests {
		if request.needsCandidates() {
			hashes = append(hashes, hashText(request.link.URL))
		}
	}
	if hashes == nil {
		return nil, nil
	}
	query := u.tx.Link.Query().Where(ownedBy(u.caller), database.In(entlink.FieldURLHash, hashes)).
		Where(entlink.ExternalIDIsNil())
	if shortlist == nil {
		query.Limit(maxCandidates + 1)
	} else {
		query.Where(shortlist)
	}
	var found []struct {
		ID    int64 `json:"id"`
		Hash  int64 `json:"url_hash"`
		Bytes int64 `json:"bytes"`
	}
	err := query.Modify(func(links *entsql.Selector) {
		links.Select(entlink.FieldID, entlink.FieldURLHash).
			AppendSelectExprAs(entsql.Raw(byteCount(u.tx.Postgres())), "bytes")
	}).Scan(ctx, &found)
	byHash := map[int64][]int64{}
	var bytes int64
	for _, l := range found {
		byHash[l.Hash] = append(byHash[l.Hash], l.ID)
		bytes += l.Bytes
	}
	if shortlist == nil && (len(found) > maxCandidates || bytes > maxPartCost) {
		return nil, errTooManyCandidates
	}
	return byHash, err
}

// scanCandidates finds each request's oldest match outside a transaction. It returns the condition on the links that
// the transaction still has to look at: those matches, and any link that has been made since.
func (s *Service) scanCandidates(ctx context.Context, requests []*createRequest) (predicate.Link, error) {
	byURL := map[string][]*createRequest{}
	var hashes []int64
	for _, request := range requests {
		if request.needsCandidates() {
			byURL[request.link.URL] = append(byURL[request.link.URL], request)
			hashes = append(hashes, hashText(request.link.URL))
		}
	}
	// One owner's links get their ids under the owner's lock, so a link that this query misses has a higher id.
	var newestID []int64
	err := s.db.Read.Link.Query().Where(ownedBy(requests[0].caller), database.In(entlink.FieldURLHash, hashes)).
		Modify(func(links *entsql.Selector) {
			// With max(id), PostgreSQL would walk everybody's links from the newest back.
			links.SelectExpr(entsql.Raw("coalesce(max(id + 0), 0)"))
		}).Scan(ctx, &newestID)
	if err != nil {
		return nil, err
	}
	var matches []int64
	for _, sameURL := range byURL {
		found, err := s.scanDestination(ctx, sameURL)
		if err != nil {
			return nil, err
		}
		matches = append(matches, found...)
	}
	return entlink.Or(entlink.IDGT(newestID[0]), database.In(entlink.FieldID, matches)), nil
}

// scanDestination returns the oldest match of each request that has one. The requests have one destination.
func (s *Service) scanDestination(ctx context.Context, requests []*createRequest) (ids []int64, _ error) {
	var (
		titles    []string
		unmatched []func(candidate) bool
	)
	for _, request := range requests {
		titles = append(titles, request.link.Title)
		matches, madeBy := request.matcher(), visibleMaker(request.caller)
		unmatched = append(unmatched, func(other candidate) bool {
			return (madeBy == "" || other.link.MadeBy == madeBy) && matches(other)
		})
	}
	url := requests[0].link.URL
	links := s.db.Read.Link.Query().
		Where(ownedBy(requests[0].caller), entlink.URLHash(hashText(url)), s.activeOrScheduledAt(s.now())).
		Where(entlink.ExternalIDIsNil())
	if !slices.Contains(titles, "") {
		links.Where(database.In(entlink.FieldTitle, titles))
	}
	err := s.eachLink(ctx, scan{links: links, order: OrderOldest.keyset()}, func(l *ent.Link) error {
		other, before := candidateOf(l), len(unmatched)
		unmatched = slices.DeleteFunc(unmatched, func(matches func(candidate) bool) bool {
			return matches(other) && l.URL == url
		})
		if len(unmatched) < before {
			ids = append(ids, l.ID)
		}
		if len(unmatched) == 0 {
			return errAllMatched
		}
		return nil
	})
	if errors.Is(err, errAllMatched) {
		return ids, nil
	}
	return ids, err
}
