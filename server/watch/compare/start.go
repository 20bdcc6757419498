package compare

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Input says what to compare. An empty Domain is the default one, and an empty Tag means all links.
type Input struct{ OldURL, Domain, Tag string }

// request is a checked Input.
type request struct {
	Input
	domainName string
	tagID      int64
}

func (r request) matches(c *Comparison) bool { return r.Input == Input{c.OldURL, c.Domain, c.Tag} }

func (s *Service) check(ctx context.Context, caller account.Caller, input Input) (r request, err error) {
	if err := authorize(caller, account.Write); err != nil {
		return r, err
	}
	r.OldURL, err = domain.ParseOldURL("oldUrl", input.OldURL)
	if err != nil {
		return r, err
	}
	d, err := s.Domains.Find(input.Domain)
	if err != nil {
		return r, err
	}
	r.Domain, r.domainName = d.Host, d.Name
	if strings.TrimSpace(input.Tag) == "" {
		return r, nil
	}
	tag, err := s.Links.Tag(ctx, caller, input.Tag)
	if tag == nil {
		return r, cmp.Or[error](err, fault.At("tag", fault.NotFound, "No link has the tag “%.100s”.", input.Tag))
	}
	r.Tag, r.tagID = tag.Name, tag.ID
	return r, nil
}

// Unfinished returns the newest comparison of that input, unless it is done. Otherwise it returns nil.
func (s *Service) Unfinished(ctx context.Context, caller account.Caller, input Input) (*Comparison, error) {
	r, err := s.check(ctx, caller, input)
	if err != nil {
		return nil, err
	}
	all, err := s.List(ctx, caller)
	for _, c := range all {
		if r.matches(c) && c.State == Done {
			break
		}
		if r.matches(c) {
			return c, nil
		}
	}
	return nil, err
}

// Start begins a comparison. If the same one is running, it returns that, so a request can be repeated.
func (s *Service) Start(ctx context.Context, caller account.Caller, input Input) (*Comparison, error) {
	r, err := s.check(ctx, caller, input)
	if err == nil {
		err = s.admit(ctx, caller, r.OldURL)
	}
	if err != nil {
		return nil, err
	}
	notFoundURL, err := s.examine(ctx, r.OldURL)
	if err != nil {
		return nil, err
	}
	var id int64
	err = s.DB.Write(ctx, func(tx *database.Tx) (err error) {
		id, err = runningAlready(ctx, tx, caller, r.matches)
		if id == 0 && err == nil {
			id, err = s.insert(ctx, tx, caller, r, notFoundURL)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, caller, id)
}

var errFetchingOff = fault.New(fault.Invalid,
	"Fetching is off, so Linnet cannot ask the old service. An admin or LINNET_FETCH turns it on.")

// admit returns why the caller cannot have the old service asked now.
func (s *Service) admit(ctx context.Context, caller account.Caller, oldURL string) error {
	on, err := s.Fetching.On(ctx)
	if !on {
		return cmp.Or[error](err, errFetchingOff)
	}
	if reason := s.Blocklist.Reason(oldURL); reason != "" {
		return fault.At("oldUrl", fault.Blocked, "%s", reason)
	}
	return s.Starts.Take(caller.RateLimitKey(), 1)
}

// runningAlready returns the id of the wanted comparison if it is running, or 0 if there is room for it to run.
func runningAlready(
	ctx context.Context, tx *database.Tx, caller account.Caller, wanted func(*Comparison) bool,
) (int64, error) {
	if err := tx.Lock(ctx, "comparisons"); err != nil {
		return 0, err
	}
	rows, err := tx.SQL.QueryContext(ctx, `SELECT id, owner_id, old_url, domain, tag FROM comparisons
		WHERE state = 'RUNNING' AND (owner_id = $1 OR account_id = $2)`, caller.OwnerID(), caller.User.ID)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	elsewhere := 0
	for rows.Next() {
		var c Comparison
		if err := rows.Scan(&c.ID, &c.ownerID, &c.OldURL, &c.Domain, &c.Tag); err != nil {
			return 0, err
		}
		switch {
		case c.ownerID != caller.OwnerID():
			elsewhere++
		case wanted(&c):
			return c.ID, nil
		default:
			return 0, fault.New(fault.Invalid,
				"A comparison with %s is running in this workspace. Stop it, or wait for its end.", c.OldURL)
		}
	}
	if elsewhere >= runningPerAccount {
		return 0, fault.New(fault.Invalid, "You have %d comparisons running. Stop one, or wait for its end.", elsewhere)
	}
	return 0, rows.Err()
}

// firstLease keeps the servers away from a comparison that a command is about to run.
func (s *Service) firstLease(caller account.Caller) time.Time {
	if caller.Operator {
		return s.now().Add(leaseTime)
	}
	return s.now()
}

func (s *Service) insert(
	ctx context.Context, tx *database.Tx, caller account.Caller, r request, notFoundURL string,
) (id int64, err error) {
	err = tx.SQL.QueryRowContext(ctx, `INSERT INTO comparisons
		(owner_id, account_id, old_url, domain, tag, not_found_url, state, leased_until, wait_until, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, 'RUNNING', $7, $8, $8) RETURNING id`,
		caller.OwnerID(), caller.User.ID, r.OldURL, r.Domain, r.Tag, notFoundURL, s.firstLease(caller), s.now(),
	).Scan(&id)
	if err != nil {
		return 0, err
	}
	// Channels are left out, because other shorteners have none.
	count, err := execCount(ctx, tx, `INSERT INTO compared_codes (comparison_id, link_id, code, outcome)
		SELECT CAST($1 AS bigint), l.id, c.text, 'PENDING' FROM links l JOIN codes c ON c.link_id = l.id
		WHERE l.owner_id = $2 AND l.domain = $3 AND l.trashed_at IS NULL AND c.channel IS NULL AND
			(CAST($4 AS bigint) = 0 OR EXISTS (SELECT 1 FROM taggings t WHERE t.link_id = l.id AND t.tag_id = $4))
		LIMIT $5`, id, caller.OwnerID(), r.domainName, r.tagID, maxCodes+1)
	switch {
	case err != nil:
		return 0, err
	case count == 0:
		return 0, fault.At("domain", fault.Invalid, "There are no links to compare on %s.", r.Domain)
	case count > maxCodes:
		return 0, fault.At("tag", fault.Invalid, "A comparison takes at most 200,000 codes. Choose a part by a tag.")
	}
	if _, err := execCount(ctx, tx, `UPDATE comparisons SET pending = $1 WHERE id = $2`, count, id); err != nil {
		return 0, err
	}
	tx.Publish(database.Comparisons, "")
	_, err = execCount(ctx, tx, `DELETE FROM comparisons WHERE owner_id = $1 AND id NOT IN
		(SELECT id FROM comparisons WHERE owner_id = $1 ORDER BY id DESC LIMIT $2)`, caller.OwnerID(), keptPerWorkspace)
	return id, err
}
