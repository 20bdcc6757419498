package link

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/ent"
	entcode "github.com/linnetlinks/linnet/ent/code"
	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/account"
	"github.com/linnetlinks/linnet/server/database"
	"github.com/linnetlinks/linnet/server/fault"
	"github.com/linnetlinks/linnet/server/shortcode"
	"github.com/linnetlinks/linnet/server/text"
)

const maxTitleLength = 500

// Draft is a request for a link. Empty fields count as not given.
type Draft struct {
	URL       string
	Alias     string
	Title     string
	ExpiresAt *time.Time
	Reuse     bool
}

// Create makes a link, unless an equal one may be reused.
func (s *Service) Create(ctx context.Context, caller account.Caller, draft Draft) (l *ent.Link, created bool, err error) {
	if err := caller.SignedIn(); err != nil {
		return nil, false, err
	}
	if draft, err = s.check(draft); err != nil {
		return nil, false, err
	}
	err = s.write(ctx, caller, func(tx *database.Tx) error {
		l, err = reusable(ctx, tx, caller, draft)
		if created = l == nil; created && err == nil {
			l, err = s.insert(ctx, tx, caller, draft)
		}
		return err
	})
	return l, created && err == nil, err
}

// check returns the draft in the form that is stored.
func (s *Service) check(draft Draft) (_ Draft, err error) {
	if draft.URL, err = s.destinations.Parse(draft.URL); err != nil {
		return draft, err
	}
	if draft.Alias != "" {
		alias, err := shortcode.ParseAlias(draft.Alias)
		if err != nil {
			return draft, err
		}
		draft.Alias = alias.Text
	}
	if draft.ExpiresAt != nil {
		draft.ExpiresAt = new(database.Instant(*draft.ExpiresAt))
		if !draft.ExpiresAt.After(s.now()) {
			return draft, fault.At("expiresAt", fault.Invalid, "The expiry is in the past.")
		}
	}
	draft.Title, err = text.Line("title", "title", draft.Title, maxTitleLength)
	return draft, err
}

func urlHash(url string) int64 {
	sum := sha256.Sum256([]byte(url))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// reusable returns the caller's oldest active link that agrees with the draft, or nil.
func reusable(ctx context.Context, tx *database.Tx, caller account.Caller, draft Draft) (*ent.Link, error) {
	if !draft.Reuse {
		return nil, nil
	}
	query := tx.Link.Query().Where(ownedBy(caller), entlink.URLHash(urlHash(draft.URL)), entlink.URL(draft.URL), entlink.Enabled(true))
	if draft.ExpiresAt == nil {
		query.Where(entlink.ExpiresAtIsNil())
	} else {
		query.Where(entlink.ExpiresAt(*draft.ExpiresAt))
	}
	if draft.Title != "" {
		query.Where(entlink.Title(draft.Title))
	}
	if draft.Alias != "" {
		query.Where(entlink.HasCodesWith(entcode.Text(draft.Alias)))
	}
	found, err := query.Order(entlink.ByCreatedAt(), entlink.ByID()).First(ctx)
	return found, ent.MaskNotFound(err)
}

func (s *Service) insert(ctx context.Context, tx *database.Tx, caller account.Caller, draft Draft) (*ent.Link, error) {
	code, err := s.freeCode(ctx, tx, draft.Alias)
	if err != nil {
		return nil, err
	}
	now := s.now()
	made, err := tx.Link.Create().
		SetOwnerID(caller.User.ID).
		SetURL(draft.URL).
		SetURLHash(urlHash(draft.URL)).
		SetPrimaryCode(code.Text).
		SetTitle(draft.Title).
		SetNillableExpiresAt(draft.ExpiresAt).
		SetLastClickedAt(database.Never).
		SetCreatedAt(now).
		SetUpdatedAt(now).
		Save(ctx)
	if err != nil {
		return nil, err
	}
	family := shortcode.Family(code.Text)
	tx.Announce(database.Codes, family)
	return made, tx.Code.Create().SetText(code.Text).SetFamily(family).SetAnyCase(code.AnyCase).SetLinkID(made.ID).Exec(ctx)
}

// freeCode returns the alias if it is free, or without one the next free generated code.
func (s *Service) freeCode(ctx context.Context, tx *database.Tx, alias string) (shortcode.Spelling, error) {
	if alias != "" {
		code := shortcode.Spelling{Text: alias, AnyCase: true}
		if err := tx.Lock(ctx, "aliases"); err != nil {
			return code, err
		}
		taken, err := isTaken(ctx, tx, code)
		if taken {
			err = fault.At("alias", fault.Taken, "The alias “%s” is taken.", alias)
		}
		return code, err
	}
	for {
		code, err := s.minter.Next()
		if err != nil {
			return code, err
		}
		if taken, err := isTaken(ctx, tx, code); !taken {
			return code, err
		}
	}
}

func isTaken(ctx context.Context, tx *database.Tx, code shortcode.Spelling) (bool, error) {
	family, err := tx.Code.Query().Where(entcode.Family(shortcode.Family(code.Text))).All(ctx)
	return slices.ContainsFunc(family, func(old *ent.Code) bool { return shortcode.Clashes(code, spelling(old)) }), err
}
