package link

import (
	"cmp"
	"context"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

const (
	maxCodes = 100
	// codeQueryRows is how many rows take as long to write as the query that finds a link's new codes.
	codeQueryRows = 4
)

func oldestFirst(codes *ent.CodeQuery) { codes.Order(entcode.ByID()) }

// Codes returns the codes of links that came from this service, by link. Each has its link in Edges.
func (s *Service) Codes(ctx context.Context, links []*ent.Link) (map[int64][]*ent.Code, error) {
	ids := make([]int64, len(links))
	for i, l := range links {
		ids[i] = l.ID
	}
	codes, err := s.db.Read.Code.Query().Where(database.In(entcode.FieldLinkID, ids)).Order(entcode.ByID()).All(ctx)
	linksByID, byLink := indexByID(links), map[int64][]*ent.Code{}
	for _, code := range codes {
		code.Edges.Link = linksByID[code.LinkID]
		byLink[code.LinkID] = append(byLink[code.LinkID], code)
	}
	return byLink, err
}

// CheckAlias returns the fault that giving the alias to a link would meet. linkID is
// 0 for a new link, and only then is host used.
func (s *Service) CheckAlias(ctx context.Context, caller account.Caller, host, alias string, linkID int64) error {
	own, err := s.Get(ctx, caller, linkID)
	if err != nil {
		return err
	}
	if own == nil {
		own = &ent.Link{}
		own.Domain, err = s.domainForCaller(caller, host)
		if err != nil {
			return err
		}
	}
	code, err := s.parseAlias(caller, alias)
	if err != nil {
		return err
	}
	reservedFor, err := readReservation(ctx, s.db.Read, own.Domain)
	if err := cmp.Or(err, checkReservation(own.Domain, reservedFor, caller.OwnerID())); err != nil {
		return err
	}
	related, err := s.db.Read.Code.Query().Where(relatedTo(codeAt(own.Domain, code.Text))).All(ctx)
	if err != nil {
		return err
	}
	families := map[string][]*ent.Code{}
	for _, other := range related {
		families[other.Family] = append(families[other.Family], other)
	}
	_, err = s.admitAlias(ctx, s.db.Read, caller, own, code.Text, families)
	return err
}

func (s *Service) parseAlias(caller account.Caller, alias string) (shortcode.Spelling, error) {
	if err := s.limits.Aliases.Take(caller.RateLimitKey(), 1); err != nil {
		return shortcode.Spelling{}, err
	}
	return shortcode.ParseAlias(alias)
}

// AddAlias gives a link an alias as its primary code.
func (s *Service) AddAlias(ctx context.Context, caller account.Caller, id int64, alias string) Result {
	return s.editWithAlias(ctx, caller, id, alias, (*unitOfWork).addAlias)
}

// AddFurtherAlias gives a link an alias, such as a misprint, and keeps its primary code.
func (s *Service) AddFurtherAlias(ctx context.Context, caller account.Caller, id int64, alias string) Result {
	return s.editWithAlias(ctx, caller, id, alias, (*unitOfWork).addFurtherAlias)
}

func (s *Service) editWithAlias(
	ctx context.Context, caller account.Caller, id int64, alias string,
	add func(*unitOfWork, context.Context, *ent.Link, string) error,
) Result {
	if err := caller.RequireScope(account.Write); err != nil {
		return Result{Err: err}
	}
	code, invalid := s.parseAlias(caller, alias)
	return One(s.editLinks(ctx, caller, []int64{id}, CodesAdded, func(u *unitOfWork, l *ent.Link) error {
		if invalid != nil {
			return invalid
		}
		return add(u, ctx, l, code.Text)
	}))
}

func (u *unitOfWork) addFurtherAlias(ctx context.Context, l *ent.Link, alias string) error {
	// Adding it again in another letter case would respell a code, which may be the primary one.
	if matchCode(alias, codesInGroup(l.Domain, alias, l.Edges.Codes)) != nil {
		return nil
	}
	primary := l.PrimaryCode
	err := u.addAlias(ctx, l, alias)
	l.PrimaryCode = primary
	return err
}

// addAlias makes a parsed alias the primary code of the one link that the unit of work edits.
func (u *unitOfWork) addAlias(ctx context.Context, l *ent.Link, alias string) error {
	if err := u.requireRoom(ctx); err != nil {
		return err
	}
	if err := u.lockAliases(ctx, codeAt(l.Domain, alias)); err != nil {
		return err
	}
	if err := u.requireDomain(ctx, l.Domain); err != nil {
		return fault.WithField("alias", err)
	}
	return u.claimAlias(ctx, l, alias)
}

// SetPrimaryCode chooses which of a link's codes is shown.
func (s *Service) SetPrimaryCode(ctx context.Context, caller account.Caller, id int64, code string) Result {
	return One(s.editLinks(ctx, caller, []int64{id}, Updated, func(_ *unitOfWork, l *ent.Link) error {
		return setPrimary(l, code)
	}))
}

func setPrimary(l *ent.Link, address string) error {
	var code *ent.Code
	if shortcode.CouldBeCode(address) {
		code = matchCode(address, codesInGroup(l.Domain, address, l.Edges.Codes))
	}
	if code == nil {
		return fault.At("code", fault.NotFound, "The link has no such code.")
	}
	l.PrimaryCode = code.Text
	return nil
}

func tooManyCodes(field string) error {
	return fault.At(field, fault.Invalid, "A link can have at most %d codes.", maxCodes)
}

// publishCodes tells every node's cache to load the link again.
func (u *unitOfWork) publishCodes(l *ent.Link) {
	for _, code := range l.Edges.Codes {
		u.tx.Publish(database.Codes, code.Family)
	}
}

// publishCodesOf is publishCodes for links whose codes are not loaded.
func publishCodesOf(ctx context.Context, tx *database.Tx, linkIDs []int64) error {
	families, err := tx.Code.Query().Where(database.In(entcode.FieldLinkID, linkIDs)).
		Select(entcode.FieldFamily).Strings(ctx)
	if err != nil {
		return err
	}
	tx.Publish(database.Codes, families...)
	return nil
}
