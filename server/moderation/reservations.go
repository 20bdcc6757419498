package moderation

import (
	"context"

	"github.com/linnetlinks/linnet/ent"
	entlink "github.com/linnetlinks/linnet/ent/link"
	entuser "github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// ReserveDomain lets only one workspace add links and codes to a domain, in place of any other that had it.
func (s *Service) ReserveDomain(
	ctx context.Context, caller account.Caller, host string, workspaceID int64,
) (*domain.Domain, error) {
	return s.setReservation(ctx, caller, host, "Reserved the domain", &workspaceID)
}

// ReleaseDomain lets every workspace use a domain again.
func (s *Service) ReleaseDomain(ctx context.Context, caller account.Caller, host string) (*domain.Domain, error) {
	return s.setReservation(ctx, caller, host, "Released the domain", nil)
}

func (s *Service) setReservation(
	ctx context.Context, caller account.Caller, host, name string, workspaceID *int64,
) (*domain.Domain, error) {
	var row *ent.Domain
	err := s.audited(ctx, caller, action{name: name}, func(tx *database.Tx, a *action) (err error) {
		row, err = s.lockDomain(ctx, tx, host)
		if err != nil {
			return err
		}
		a.subject = row.Host
		formerID := row.WorkspaceID
		update := tx.Domain.UpdateOneID(row.ID)
		switch {
		case row.Host == "":
			return fault.At("host", fault.Invalid, "The default domain is for everybody, and cannot be reserved.")
		case workspaceID == nil && formerID == 0:
			return fault.At("host", fault.Invalid, "%s is not reserved.", row.Host)
		case workspaceID == nil:
			a.workspaceID = formerID
			update.ClearWorkspaceID()
		default:
			target, err := findWorkspace(ctx, tx.Client, "workspaceId", *workspaceID)
			if err != nil {
				return err
			}
			a.workspaceID, a.detail = target.ID, "for "+target.label()
			update.SetWorkspaceID(target.ID)
		}
		if formerID != 0 && formerID != a.workspaceID {
			released := action{name: "Released the domain", subject: row.Host, workspaceID: formerID}
			if err := s.writeAudit(ctx, tx, caller, released); err != nil {
				return err
			}
		}
		if err := link.LockReservations(ctx, tx); err != nil {
			return err
		}
		row, err = update.Save(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.Domains.FromRow(row), nil
}

// OtherLinkCount counts the links on a domain that are outside a workspace. It scans the whole table of links.
func (s *Service) OtherLinkCount(
	ctx context.Context, caller account.Caller, host string, workspaceID int64,
) (int64, error) {
	if err := caller.RequireAdmin(); err != nil {
		return 0, err
	}
	d, err := s.Domains.Find(host)
	if err != nil {
		return 0, err
	}
	excluded, err := s.DB.Read.User.Query().Where(entuser.Deleted(true)).IDs(ctx)
	if err != nil {
		return 0, err
	}
	n, err := s.DB.Read.Link.Query().
		Where(entlink.Domain(d.Name), entlink.OwnerIDNotIn(append(excluded, workspaceID)...)).Count(ctx)
	return int64(n), err
}
