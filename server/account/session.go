package account

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/credential"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/server/database"
	"github.com/linnetlinks/linnet/server/fault"
)

const sessionLifetime = 30 * 24 * time.Hour

// Grant is a new credential with its JWT, which is not stored.
type Grant struct {
	Caller
	Token string
}

// SignIn starts a session if the password is right.
func (s *Service) SignIn(ctx context.Context, username, password string) (Grant, error) {
	user, err := s.named(ctx, username)
	if err != nil {
		return Grant{}, err
	}
	hash := ""
	if user != nil {
		hash = user.PasswordHash
	}
	ok, err := s.hasher.matches(ctx, hash, password)
	if err != nil {
		return Grant{}, err
	}
	if !ok {
		return Grant{}, fault.New(fault.WrongCredentials, "The username or the password is wrong.")
	}
	return s.startSession(ctx, user)
}

// SignOut revokes the session that makes the call.
func (s *Service) SignOut(ctx context.Context, caller Caller) error {
	if err := caller.SignedIn(); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *database.Tx) error {
		return revoke(ctx, tx, credential.ID(caller.Credential.ID))
	})
}

func (s *Service) startSession(ctx context.Context, user *ent.User) (Grant, error) {
	now := database.Instant(s.now())
	var session *ent.Credential
	err := s.db.Write(ctx, func(tx *database.Tx) error {
		err := revoke(ctx, tx, credential.UserID(user.ID), credential.ExpiresAtLT(now))
		if err != nil {
			return err
		}
		session, err = tx.Credential.Create().
			SetID(rand.Text()).
			SetUserID(user.ID).
			SetCreatedAt(now).
			SetExpiresAt(now.Add(sessionLifetime)).
			Save(ctx)
		return err
	})
	if err != nil {
		return Grant{}, err
	}
	token, err := s.sign(session)
	return Grant{Caller{user, session}, token}, err
}

// revoke deletes the matching credentials and ends what they hold open.
func revoke(ctx context.Context, tx *database.Tx, which ...predicate.Credential) error {
	ids, err := tx.Credential.Query().Where(which...).IDs(ctx)
	if err != nil || len(ids) == 0 {
		return err
	}
	tx.Announce(database.Revocations, ids...)
	_, err = tx.Credential.Delete().Where(database.In(credential.FieldID, ids)).Exec(ctx)
	return err
}
