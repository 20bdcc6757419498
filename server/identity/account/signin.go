package account

import (
	"context"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Method is how somebody proved who they are. The names are stored.
type Method string

// The methods. Sessions of the first release have none.
const (
	ByPassword     Method = "password"
	ByResetLink    Method = "reset link"
	ByPasskey      Method = "passkey"
	ByProvider     Method = "provider"
	ByOperatorLink Method = "operator's link"
)

// RecentSignIn is how long after its start a session may change how its account signs in.
const RecentSignIn = 10 * time.Minute

// ErrPasswordsOff refuses passwords, passkeys and reset links on a server that allows only its provider.
var ErrPasswordsOff = fault.New(fault.Blocked, "This server signs people in through its provider only.")

// Proof says that somebody has passed the first step of signing in as a user.
type Proof struct {
	User   *ent.User
	Method Method
	// Client names the browser, for the list of sessions.
	Client string
}

// FinishSignIn is where every way of signing in ends. It starts a session, unless the account has a second factor.
// Then the result has only a Challenge.
func (s *Service) FinishSignIn(ctx context.Context, proof Proof) (issued IssuedToken, _ error) {
	err := s.db.Write(ctx, func(tx *database.Tx) (err error) {
		issued, err = s.finishSignIn(ctx, tx, proof)
		return err
	})
	if err != nil {
		return IssuedToken{}, err
	}
	return issued, nil
}

func (s *Service) finishSignIn(ctx context.Context, tx *database.Tx, proof Proof) (IssuedToken, error) {
	user, err := s.confirmProof(ctx, tx, proof)
	if err != nil {
		return IssuedToken{}, err
	}
	if !user.SecondFactorOn {
		return s.startSession(ctx, tx, proof)
	}
	challenge, err := s.issueChallenge(ctx, tx, proof)
	return IssuedToken{Challenge: challenge}, err
}

// confirmProof returns the user as stored, if the proof still lets them in. Nothing can change that until tx ends.
func (s *Service) confirmProof(ctx context.Context, tx *database.Tx, proof Proof) (*ent.User, error) {
	if s.passwordsOff && proof.Method != ByProvider && proof.Method != ByOperatorLink {
		return nil, ErrPasswordsOff
	}
	if err := lockCredentials(ctx, tx, proof.User); err != nil {
		return nil, err
	}
	stored, err := tx.User.Get(ctx, proof.User.ID)
	switch {
	// The password may have been changed while the old one was being checked.
	case ent.IsNotFound(err), err == nil && (stored.Deleted || stored.PasswordHash != proof.User.PasswordHash):
		return nil, errWrongCredentials
	case err != nil:
		return nil, err
	case stored.Disabled:
		return nil, errDisabled
	default:
		return stored, nil
	}
}

// AllowsPasswords is false if people must sign in through the provider.
func (s *Service) AllowsPasswords() bool { return !s.passwordsOff }

// HasPassword reports whether the user has a password that works on this server.
func (s *Service) HasPassword(user *ent.User) bool { return !s.passwordsOff && user.PasswordHash != "" }

// RequireRecentSignIn returns a fault unless the caller is a session that has only just started.
func (s *Service) RequireRecentSignIn(caller Caller) error {
	if err := caller.RequireSession(); err != nil {
		return err
	}
	if s.now().Sub(caller.Credential.CreatedAt) > RecentSignIn {
		return fault.New(fault.SignInAgain, "Sign in again to do this, so that we know that it is you.")
	}
	return nil
}
