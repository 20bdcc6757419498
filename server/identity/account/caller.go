package account

import (
	"context"
	"slices"
	"strconv"

	"github.com/golang-jwt/jwt/v5"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Caller is who makes a request. The zero value is nobody.
type Caller struct {
	User       *ent.User
	Credential *ent.Credential
	// Operator is true for a command run at the server, which has an admin's rights.
	Operator bool
}

// Operator returns the caller of a command, acting for the user. History names it like a token.
func Operator(user *ent.User) Caller {
	return Caller{User: user, Credential: &ent.Credential{Name: "command line", Scopes: []string{string(Write)}}, Operator: true}
}

// RequireAdmin returns a fault unless the caller is an admin's session, or the operator.
func (c Caller) RequireAdmin() error {
	if c.Operator {
		return nil
	}
	if err := c.RequireSignIn(); err != nil || (c.User.Admin && c.Credential.Session) {
		return err
	}
	return fault.New(fault.Forbidden, "This needs an admin's session.")
}

// ErrSignedOut is the answer to a request that needs a valid credential and has none.
var ErrSignedOut = fault.New(fault.Unauthenticated, "Sign in, or send a valid token as Authorization: Bearer.")

// RequireSignIn returns ErrSignedOut if the caller is nobody.
func (c Caller) RequireSignIn() error {
	if c.User == nil {
		return ErrSignedOut
	}
	return nil
}

// OwnerID says whose links, tags and analytics a signed-in caller acts on. Nothing else may decide that.
func (c Caller) OwnerID() int64 { return c.User.ID }

// RateLimitKey names the owner whose allowances a signed-in caller spends.
func (c Caller) RateLimitKey() string { return strconv.FormatInt(c.OwnerID(), 10) }

// Scope is something that an API token may do. A session may do everything.
type Scope string

// The scopes. Write includes the other two.
const (
	Read   Scope = "READ"
	Create Scope = "CREATE"
	Write  Scope = "WRITE"
)

// RequireScope returns a fault unless the caller has the scope.
func (c Caller) RequireScope(scope Scope) error {
	if err := c.RequireSignIn(); err != nil {
		return err
	}
	if held := c.Credential.Scopes; c.Credential.Session || slices.Contains(held, string(scope)) || slices.Contains(held, string(Write)) {
		return nil
	}
	return fault.New(fault.Forbidden, "This needs a token with the %s scope.", scope)
}

func (c Caller) needsSession() error {
	if err := c.RequireSignIn(); err != nil || c.Credential.Session {
		return err
	}
	return fault.New(fault.Forbidden, "An API token cannot manage the account. Sign in instead.")
}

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

// Authenticate returns who the token stands for: nobody, if it is missing,
// forged, expired, revoked or of a disabled account. It asks the database every time, so that a
// revocation holds on all nodes at once.
func (s *Service) Authenticate(ctx context.Context, token string) (Caller, error) {
	id, ok := s.verify(token)
	if !ok {
		return Caller{}, nil
	}
	caller := &Caller{}
	if err := s.lookups.Do(ctx, id, caller); err != nil {
		return Caller{}, err
	}
	if caller.User != nil {
		s.touch(ctx, caller.Credential)
	}
	return *caller, nil
}

// lookUp fills in the callers with a credential, unless it is no good.
func (s *Service) lookUp(ctx context.Context, id string, callers []*Caller) error {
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

// verify returns the id of the credential that a genuine, unexpired token names.
func (s *Service) verify(token string) (id string, ok bool) {
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(token, &claims,
		func(*jwt.Token) (any, error) { return s.db.Instance.JwtKey, nil },
		jwt.WithValidMethods([]string{signingMethod.Alg()}), jwt.WithTimeFunc(s.now), jwt.WithStrictDecoding())
	return claims.ID, err == nil
}
