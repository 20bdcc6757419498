package account

import (
	"context"
	"crypto/subtle"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// SignUpMode returns the mode for a request. A trial is a request by somebody at
// the machine itself, to a server that was not set up to be public.
func (s *Service) SignUpMode(trial bool) SignUpMode {
	switch {
	case s.mode != "":
		return s.mode
	case trial:
		return SignUpOpen
	default:
		return SignUpInvite
	}
}

// AdminInvitation returns the invitation that makes the first admin, or "" once there is one.
func (s *Service) AdminInvitation(ctx context.Context) (string, error) {
	return adminInvitation(ctx, s.db.Read)
}

// AnnounceAdminInvitation tells the operator how to make the first admin, unless there is one.
func (s *Service) AnnounceAdminInvitation(ctx context.Context) error {
	invitation, err := s.AdminInvitation(ctx)
	if invitation != "" {
		s.announce(ctx, invitation)
	}
	return err
}

func adminInvitation(ctx context.Context, client *ent.Client) (string, error) {
	instance, err := client.Instance.Query().Only(ctx)
	if err != nil {
		return "", err
	}
	return instance.AdminInvitation, nil
}

// IsAdminInvitation reports whether a secret is the invitation that makes the first admin.
func IsAdminInvitation(ctx context.Context, client *ent.Client, secret string) (bool, error) {
	if secret == "" {
		return false, nil
	}
	adminSecret, err := adminInvitation(ctx, client)
	return subtle.ConstantTimeCompare([]byte(secret), []byte(adminSecret)) == 1, err
}

// SignUp is a request for an account.
type SignUp struct {
	Username, Password string
	Invitation         string
	Trial              bool
	// Vouched is true if the provider has shown that the person belongs here, which is as good as an invitation.
	Vouched bool
	// Client names the browser, for the list of sessions.
	Client string
}

// SignUp creates an account and starts a session for it.
func (s *Service) SignUp(ctx context.Context, request SignUp) (IssuedToken, error) {
	if s.passwordsOff {
		return IssuedToken{}, ErrPasswordsOff
	}
	if err := s.signUps.Take(ratelimit.Source(ctx), 1); err != nil {
		return IssuedToken{}, err
	}
	// Checked before hashing, so that refusals are cheap, and again under the lock.
	if _, err := s.checkSignUp(ctx, s.db.Read, request); err != nil {
		return IssuedToken{}, err
	}
	authorize := func(tx *database.Tx) (bool, error) { return s.checkSignUp(ctx, tx.Client, request) }
	useInvitation := func(tx *database.Tx, created *ent.User) error {
		return s.useInvitation(ctx, tx, request.Invitation, created)
	}
	created, err := s.create(ctx, request.Username, request.Password, authorize, useInvitation)
	if err != nil {
		return IssuedToken{}, err
	}
	return s.FinishSignIn(ctx, Proof{User: created, Method: ByPassword, Client: request.Client})
}

func (s *Service) useInvitation(ctx context.Context, tx *database.Tx, invitation string, created *ent.User) error {
	if invitation == "" || created.Admin { // The first admin's invitation is not a ticket.
		return nil
	}
	used, err := tx.Ticket.Delete().Where(s.openInvitation(invitation)).Exec(ctx)
	if err != nil || used > 0 {
		return err
	}
	return s.teams.JoinOnSignUp(ctx, tx, invitation, created)
}

// Add creates an account for an admin or the operator, whatever the sign-up mode. inTx runs in the same transaction.
// Where passwords are off, the account gets none.
func (s *Service) Add(
	ctx context.Context, username, password string, admin bool, inTx func(*database.Tx) error,
) (*ent.User, error) {
	authorize := func(tx *database.Tx) (bool, error) { return admin, inTx(tx) }
	return s.create(ctx, username, password, authorize, func(*database.Tx, *ent.User) error { return nil })
}

// checkSignUp decides whether the request gets an account, and whether as an admin.
func (s *Service) checkSignUp(ctx context.Context, client *ent.Client, request SignUp) (admin bool, err error) {
	mode := s.SignUpMode(request.Trial)
	if request.Vouched && mode == SignUpInvite {
		mode = SignUpOpen
	}
	if first, err := IsAdminInvitation(ctx, client, request.Invitation); err != nil || first {
		return first, err
	}
	switch {
	case mode == SignUpClosed:
		return false, fault.New(fault.Forbidden, "Sign-up is closed on this server.")
	case request.Invitation != "":
		valid, err := client.Ticket.Query().Where(s.openInvitation(request.Invitation)).Exist(ctx)
		if err == nil && !valid {
			err = s.teams.CheckSignUp(ctx, client, request.Invitation, mode)
		}
		return false, err
	case mode == SignUpInvite:
		return false, fault.At("invitation", fault.Invalid, "Sign-up on this server needs an invitation.")
	default:
		hasUsers, err := client.User.Query().Where(Live()).Exist(ctx)
		return request.Trial && !hasUsers, err
	}
}

// create stores a user. authorize runs under usersLock, and may refuse the account or make it an admin. finish runs
// last in the same transaction.
func (s *Service) create(
	ctx context.Context, username, password string,
	authorize func(*database.Tx) (admin bool, _ error), finish func(*database.Tx, *ent.User) error,
) (*ent.User, error) {
	username, err := parseUsername(username)
	if err != nil {
		return nil, err
	}
	hash := ""
	if !s.passwordsOff {
		hash, err = s.hasher.Hash(ctx, "password", password, minPasswordLength)
	}
	if err != nil {
		return nil, err
	}
	var created *ent.User
	err = s.db.Write(ctx, func(tx *database.Tx) error {
		if err := LockUsers(ctx, tx); err != nil {
			return err
		}
		admin, err := authorize(tx)
		if err != nil {
			return err
		}
		created, err = s.insertUser(ctx, tx, username, hash, admin)
		if err != nil {
			return err
		}
		return finish(tx, created)
	})
	return created, err
}

// insertUser runs under usersLock.
func (s *Service) insertUser(
	ctx context.Context, tx *database.Tx, username, passwordHash string, admin bool,
) (*ent.User, error) {
	created, err := tx.User.Create().
		SetUsername(username).
		SetUsernameKey(text.Fold(username)).
		SetPasswordHash(passwordHash).
		SetAdmin(admin).
		SetCreatedAt(database.Timestamp(s.now())).
		Save(ctx)
	if ent.IsConstraintError(err) {
		return nil, fault.At("username", fault.Taken, "The username “%s” is taken.", username)
	}
	if err == nil && admin {
		err = tx.Instance.Update().SetAdminInvitation("").Exec(ctx)
	}
	return created, err
}
