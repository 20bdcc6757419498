package moderation

import (
	"cmp"
	"context"

	"github.com/linnetlinks/linnet/ent"
	entdomain "github.com/linnetlinks/linnet/ent/domain"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/audit"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// MayChangeDomain reports whether the caller is an admin, or acts as an owner of the workspace that the domain is
// reserved for.
func MayChangeDomain(caller account.Caller, d *domain.Domain) bool {
	return caller.RequireAdmin() == nil || caller.RequireRole(account.Owner) == nil && d.WorkspaceID == caller.OwnerID()
}

var errNotDomainOwner = fault.New(fault.Forbidden,
	"This needs an admin's session, or an owner's in the workspace that the domain is reserved for.")

// updateOwnDomain is UpdateDomain for a caller who is not an admin.
func (s *Service) updateOwnDomain(
	ctx context.Context, caller account.Caller, host string, edit DomainEdit,
) (row *ent.Domain, _ error) {
	if err := caller.RequireSignIn(); err != nil {
		return nil, err
	}
	if caller.RequireRole(account.Owner) != nil {
		return nil, errNotDomainOwner
	}
	d, err := s.Domains.Find(host)
	if err != nil {
		return nil, errNotDomainOwner
	}
	// Before the transaction too, so that a stranger's request takes no lock.
	own, err := s.DB.Read.Domain.Query().
		Where(entdomain.Host(d.Name), entdomain.WorkspaceID(caller.OwnerID())).Exist(ctx)
	if err != nil || !own {
		return nil, cmp.Or[error](err, errNotDomainOwner)
	}
	// It counts as a full batch, because every node reads all the domains again.
	if err := s.Edits.Take(caller.RateLimitKey(), link.MaxBatch); err != nil {
		return nil, err
	}
	err = s.DB.Write(ctx, func(tx *database.Tx) (err error) {
		if err := confirmOwner(ctx, tx, caller); err != nil {
			return err
		}
		row, err = s.lockDomain(ctx, tx, host)
		switch {
		case err != nil:
			return err
		case row.WorkspaceID != caller.OwnerID():
			return errNotDomainOwner
		case edit.Retired != nil && *edit.Retired != row.Retired:
			return fault.New(fault.Forbidden, "Only an admin can retire a domain, or bring it back.")
		}
		row, err = s.editDomain(ctx, tx, caller, row, edit)
		if err != nil {
			return err
		}
		a := action{name: "Changed the domain", subject: row.Host, detail: edit.describe(row)}
		return audit.WriteForWorkspace(ctx, tx, row.WorkspaceID, s.entryOf(caller, a))
	})
	return row, err
}

// confirmOwner checks the role again in a transaction. The caller stays an owner until that ends.
func confirmOwner(ctx context.Context, tx *database.Tx, caller account.Caller) error {
	if caller.Team == nil {
		return nil
	}
	if err := account.LockMembers(ctx, tx, caller.Team.ID); err != nil {
		return err
	}
	return account.CheckStoredRole(ctx, tx.Client, caller, account.Owner)
}
