package link

import (
	"cmp"
	"context"
	"strings"

	"github.com/linnetlinks/linnet/ent"
	entuser "github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// AbandonedCode is a tombstone that no existing workspace has a claim to.
type AbandonedCode struct {
	ShortURL string
	// Warning is set if its link was, or may have been, blocked or reported.
	Warning string
	code    *ent.Code
}

// FindAbandonedCode returns the tombstone at a code or short URL, or a fault that says why an admin cannot give it
// away.
func (s *Service) FindAbandonedCode(
	ctx context.Context, caller account.Caller, address string,
) (*AbandonedCode, error) {
	if err := caller.RequireAdmin(); err != nil {
		return nil, err
	}
	return s.findAbandonedCode(ctx, s.db.Read, address)
}

func (s *Service) findAbandonedCode(ctx context.Context, client *ent.Client, address string) (*AbandonedCode, error) {
	address, err := text.SingleLine("shortUrl", "short URL", address, 2000)
	if err != nil {
		return nil, err
	}
	short := s.parseShortURL(address)
	switch {
	case short != nil:
	case webScheme.MatchString(address):
		return nil, fault.At("shortUrl", fault.Invalid, "That is not a short URL of this server.")
	default:
		short = &shortURL{address: strings.TrimPrefix(address, "/")}
	}
	code, err := findCode(ctx, client, short.domainName, short.address)
	if err != nil {
		return nil, err
	}
	if code == nil {
		return nil, fault.At("shortUrl", fault.NotFound,
			"No link has ever had that code. Check its letter case and its domain.")
	}
	if _, err := s.domainForNew(short.domainName); err != nil {
		return nil, fault.WithField("shortUrl", err)
	}
	warning, err := checkAbandoned(ctx, client, code)
	if err != nil {
		return nil, err
	}
	return &AbandonedCode{ShortURL: s.CodeURL(code), Warning: warning, code: code}, nil
}

// checkAbandoned refuses a code that has a link, or whose former owner still exists. See makeTombstones for how a
// tombstone names that owner.
func checkAbandoned(ctx context.Context, client *ent.Client, code *ent.Code) (warning string, _ error) {
	refuse := func(cause string) (string, error) {
		return "", fault.At("shortUrl", fault.Taken, "The code “%s” %s.", code.Text, cause)
	}
	if code.LinkID != 0 {
		return refuse("still has a link, which may be in the trash or waiting to be deleted")
	}
	formerOwnerID, forfeited := max(code.FormerOwnerID, -code.FormerOwnerID), code.FormerOwnerID < 0
	ownerExists, err := client.User.Query().Where(entuser.ID(formerOwnerID), entuser.Deleted(false)).Exist(ctx)
	switch {
	case err != nil:
		return "", err
	case ownerExists && forfeited:
		return refuse("was lost because its link was blocked or reported, and its workspace still exists")
	case ownerExists:
		return refuse("belongs to a workspace that still exists, and that can use it again")
	case forfeited:
		return "This code's link was blocked or reported when it was deleted.", nil
	case formerOwnerID == 0:
		return "An earlier release did not record why this code was lost. Either its account was deleted, " +
			"or its link was purged while blocked or reported.", nil
	default:
		return "", nil
	}
}

// CodeAssignment asks for a link with an abandoned code.
type CodeAssignment struct {
	ShortURL, URL string
	AcceptWarning bool
}

// AssignCode makes a link with an abandoned code, in the workspace that the caller acts on. tx must have confirmed
// that the caller is an admin. It also returns the code's warning.
func (s *Service) AssignCode(
	ctx context.Context, tx *database.Tx, caller account.Caller, assignment CodeAssignment,
) (_ *ent.Link, warning string, _ error) {
	l := newLink()
	l.URL = assignment.URL
	if err := s.validate(l, nil); err != nil {
		return nil, "", err
	}
	// Not through writeIn, which would ask for the admin to be a member.
	if err := lockOwner(ctx, tx, caller.OwnerID()); err != nil {
		return nil, "", err
	}
	if err := cmp.Or(requireWorkspace(ctx, tx.Client, caller.OwnerID()), tx.Lock(ctx, aliasesLock)); err != nil {
		return nil, "", err
	}
	abandoned, err := s.findAbandonedCode(ctx, tx.Client, assignment.ShortURL)
	if err != nil {
		return nil, "", err
	}
	if abandoned.Warning != "" && !assignment.AcceptWarning {
		return nil, "", fault.At("acceptWarning", fault.Blocked,
			"%s Confirm that you want to give it away.", abandoned.Warning)
	}
	u := s.newUnitOfWork(tx, caller)
	if err := u.insertAtTombstone(ctx, l, abandoned.code); err != nil {
		return nil, "", err
	}
	return l, abandoned.Warning, storeTogether(ctx, u)
}

// insertAtTombstone queues a new link with the tombstone's exact spelling, so that it takes no other code's visitors.
func (u *unitOfWork) insertAtTombstone(ctx context.Context, l *ent.Link, tombstone *ent.Code) error {
	l.Domain = shortcode.DomainOf(tombstone.Family)
	if err := u.requireDomain(ctx, l.Domain); err != nil {
		return fault.WithField("workspaceId", err)
	}
	if err := u.requireRoom(ctx); err != nil {
		return err
	}
	if err := u.tx.Code.DeleteOneID(tombstone.ID).Exec(ctx); err != nil {
		return err
	}
	l.PrimaryCode = u.addCode(l, spellingOf(tombstone)).Text
	return u.queueInsert(ctx, l)
}
