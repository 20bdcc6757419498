package account

import (
	"context"
	"strconv"

	"github.com/golang-jwt/jwt/v5"

	"github.com/linnetlinks/linnet/ent"
)

var signingMethod = jwt.SigningMethodHS256

func (s *Service) sign(credential *ent.Credential) (string, error) {
	claims := jwt.RegisteredClaims{
		ID:       credential.ID,
		Subject:  strconv.FormatInt(credential.UserID, 10),
		IssuedAt: jwt.NewNumericDate(credential.CreatedAt),
	}
	if credential.ExpiresAt != nil {
		claims.ExpiresAt = jwt.NewNumericDate(*credential.ExpiresAt)
	}
	return jwt.NewWithClaims(signingMethod, claims).SignedString(s.db.Instance.JwtKey)
}

// Authenticate returns the token's caller, who is anonymous if the token is missing, forged, expired or revoked, or
// its account is disabled. It asks the database every time, so that a revocation holds on all nodes at once.
func (s *Service) Authenticate(ctx context.Context, token string) (Caller, error) {
	id, ok := s.verifyToken(token)
	if !ok {
		return Caller{}, nil
	}
	caller := &Caller{}
	if err := s.lookups.Do(ctx, id, caller); err != nil {
		return Caller{}, err
	}
	if caller.User != nil {
		s.recordUse(ctx, caller.Credential)
	}
	return *caller, nil
}

// loadCallers sets each caller to the credential and its user. It leaves them empty if the credential is revoked or
// the user is disabled.
func (s *Service) loadCallers(ctx context.Context, id string, callers []*Caller) error {
	credential, err := s.db.Read.Credential.Get(ctx, id)
	if err != nil {
		return ent.MaskNotFound(err)
	}
	user, err := s.db.Read.User.Get(ctx, credential.UserID)
	if err != nil || user.Disabled {
		return ent.MaskNotFound(err)
	}
	for _, caller := range callers {
		*caller = Caller{User: user, Credential: credential}
	}
	return nil
}

// verifyToken returns the id of the credential that a genuine, unexpired token names.
func (s *Service) verifyToken(token string) (id string, ok bool) {
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(token, &claims,
		func(*jwt.Token) (any, error) { return s.db.Instance.JwtKey, nil },
		jwt.WithValidMethods([]string{signingMethod.Alg()}), jwt.WithTimeFunc(s.now), jwt.WithStrictDecoding())
	return claims.ID, err == nil
}
