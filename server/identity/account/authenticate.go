package account

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"slices"
	"strconv"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/linnetlinks/linnet/ent"
	entcredential "github.com/linnetlinks/linnet/ent/credential"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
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
	switch {
	case Caller{Credential: credential}.Reach().Limited():
		claims.Audience = jwt.ClaimStrings{limitedAudience}
	case credential.TeamID != 0:
		claims.Audience = jwt.ClaimStrings{teamAudience}
	}
	return jwt.NewWithClaims(signingMethod, claims).SignedString(s.signingKey(claims))
}

const (
	teamAudience    = "team"
	limitedAudience = "limited"
)

// signingKey gives teams' tokens and limited tokens keys of their own, so that a node of a release from before them
// refuses them. It would otherwise take one for a token of its maker's personal workspace, or of all links.
func (s *Service) signingKey(claims jwt.RegisteredClaims) []byte {
	if len(claims.Audience) == 0 {
		return s.db.Instance.JwtKey
	}
	derived := hmac.New(sha256.New, s.db.Instance.JwtKey)
	derived.Write([]byte(claims.Audience[0]))
	return derived.Sum(nil)
}

// Authenticate returns the token's caller, who is anonymous if the token is missing, forged, expired or revoked, or
// its account is disabled. It asks the database every time, so that a revocation holds on all nodes at once. An API
// token's caller is in the token's workspace, and a session's in the personal one.
func (s *Service) Authenticate(ctx context.Context, token string) (Caller, error) {
	if token == "" {
		return Caller{}, nil
	}
	if err := s.db.CheckOpen(); err != nil {
		return Caller{}, err
	}
	id, ok := s.verifyToken(token)
	if !ok {
		return Caller{}, nil
	}
	l := &lookup{credentialID: id}
	if err := s.lookups.Do(ctx, struct{}{}, l); err != nil {
		return Caller{}, err
	}
	if used := l.caller.DuringSetup().Credential; used != nil {
		s.recordUse(ctx, used)
	}
	return l.caller, nil
}

// lookup asks for the caller of a genuine token.
type lookup struct {
	credentialID string
	caller       Caller
}

// lookupCaller has turns of its own at the database. In one request's turn, all would wait for that caller's queries.
const lookupCaller fair.Caller = "token checks"

// lookupInterval spaces out the queries for tokens under load, where one for every few requests would take a tenth of
// the CPU time of making links.
const lookupInterval = 2 * time.Millisecond

// loadCallers gives each lookup its credential, user and team, in the same few queries for all. It leaves the caller
// empty if the credential is revoked, the user is disabled, or a team's token has outlasted its maker's membership.
func (s *Service) loadCallers(ctx context.Context, _ struct{}, lookups []*lookup) error {
	ctx = fair.WithCaller(ctx, lookupCaller)
	ids := make([]string, len(lookups))
	for i, l := range lookups {
		ids[i] = l.credentialID
	}
	slices.Sort(ids)
	credentials, err := s.db.Read.Credential.Query().
		Where(database.In(entcredential.FieldID, slices.Compact(ids))).WithUser().Modify(selectRequirement).All(ctx)
	if err != nil {
		return err
	}
	teams, err := s.teamsOfTokens(ctx, credentials)
	if err != nil {
		return err
	}
	callers := make(map[string]Caller, len(credentials))
	for _, credential := range credentials {
		requirement, err := selectedRequirement(credential)
		if err != nil {
			return err
		}
		user, team := credential.Edges.User, teams[memberKey(credential.TeamID, credential.UserID)]
		if user != nil && !user.Disabled && (credential.TeamID == 0 || team != nil) {
			caller := Caller{User: user, Credential: credential, Team: team, requirement: requirement}
			callers[credential.ID] = restrict(caller)
		}
	}
	for _, l := range lookups {
		l.caller = callers[l.credentialID]
	}
	return nil
}

// verifyToken returns the id of the credential that a genuine, unexpired token names.
func (s *Service) verifyToken(token string) (id string, ok bool) {
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(token, &claims,
		func(*jwt.Token) (any, error) { return s.signingKey(claims), nil },
		jwt.WithValidMethods([]string{signingMethod.Alg()}), jwt.WithTimeFunc(s.now), jwt.WithStrictDecoding())
	return claims.ID, err == nil
}
