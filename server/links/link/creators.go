package link

import (
	"cmp"
	"context"
	"slices"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// maxCreators is how many creators of a workspace are listed.
const maxCreators = 1000

// Creator is an account that made links. It may no longer exist.
type Creator struct {
	ID       int64
	Username string
}

// CreatorOf returns who made one of the caller's links. A link stores none while it is in its creator's personal
// workspace, where nobody else can reach it.
func CreatorOf(caller account.Caller, l *ent.Link) Creator {
	if l.CreatorID == 0 {
		return Creator{ID: caller.User.ID, Username: caller.User.Username}
	}
	return Creator{ID: l.CreatorID, Username: l.CreatorName}
}

// madeByOwner is the condition, within a personal workspace, on the links that its own account made.
func madeByOwner(caller account.Caller) predicate.Link {
	return entlink.Or(entlink.CreatorIDIsNil(), entlink.CreatorID(caller.User.ID))
}

func (sel *selection) filterByCreator(ctx context.Context, id *int64) error {
	switch {
	case id == nil:
		return nil
	case *id == sel.caller.OwnerID() && sel.caller.Team == nil:
		sel.add(madeByOwner(sel.caller))
		return nil
	}
	if err := sel.probe(ctx, entlink.CreatorID(*id)); err != nil {
		return err
	}
	sel.add(entlink.CreatorID(*id))
	return nil
}

// Creators returns the accounts that made the links of the caller's workspace, by name.
func (s *Service) Creators(ctx context.Context, caller account.Caller) ([]Creator, error) {
	if err := caller.RequireWholeWorkspace(account.Read, "list who made the workspace's links"); err != nil {
		return nil, err
	}
	ids, err := s.db.Read.Link.Query().Where(ownedBy(caller)).Limit(maxProbeIDs + 1).IDs(ctx)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	query := creatorsOfFewLinks
	if len(ids) > maxProbeIDs {
		query = creatorsOfManyLinks
	}
	creators, err := s.readCreators(ctx, query, caller.OwnerID())
	if err != nil {
		return nil, err
	}
	self := Creator{ID: caller.User.ID, Username: caller.User.Username}
	if caller.Team == nil && !slices.Contains(creators, self) {
		madeAny, err := s.db.Read.Link.Query().Where(ownedBy(caller), madeByOwner(caller)).Exist(ctx)
		if err != nil {
			return nil, err
		}
		if madeAny {
			creators = append(creators, self)
		}
	}
	slices.SortFunc(creators, func(a, b Creator) int {
		return cmp.Or(cmp.Compare(text.Fold(a.Username), text.Fold(b.Username)), cmp.Compare(a.ID, b.ID))
	})
	return creators[:min(len(creators), maxCreators)], nil
}

// creatorsOfFewLinks reads all of a workspace's links. With IS NOT NULL, a planner could choose links_by_creator, and
// read every team's.
const creatorsOfFewLinks = `SELECT DISTINCT creator_id, creator_name FROM links
	WHERE owner_id = $1 AND coalesce(creator_id, 0) <> 0 LIMIT $2`

// creatorsOfManyLinks steps through links_by_creator from one creator to the next, so its time does not grow with the
// number of links.
const creatorsOfManyLinks = `WITH RECURSIVE creators(creator) AS (
		SELECT min(creator_id) FROM links WHERE creator_id IS NOT NULL
		UNION ALL
		SELECT (SELECT min(creator_id) FROM links WHERE creator_id > creator) FROM creators WHERE creator IS NOT NULL
	), named AS MATERIALIZED (
		SELECT creator, (SELECT creator_name FROM links WHERE creator_id = creator AND owner_id = $1
			ORDER BY created_at, id LIMIT 1) AS name
		FROM creators WHERE creator IS NOT NULL
	)
	SELECT creator, name FROM named WHERE name IS NOT NULL LIMIT $2`

func (s *Service) readCreators(ctx context.Context, query string, ownerID int64) (creators []Creator, _ error) {
	rows, err := s.db.Query(ctx, query, ownerID, maxCreators)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var creator Creator
		if err := rows.Scan(&creator.ID, &creator.Username); err != nil {
			return nil, err
		}
		creators = append(creators, creator)
	}
	return creators, rows.Err()
}
