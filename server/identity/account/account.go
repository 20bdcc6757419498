// Package account keeps users and their credentials, and says who is calling.
package account

import (
	"context"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/sync/singleflight"
	"golang.org/x/text/unicode/norm"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/identity/password"
	"github.com/linnetlinks/linnet/server/platform/batch"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// SignUpMode says who may create an account.
type SignUpMode string

// The modes. An empty one is open in a trial and by invitation otherwise.
const (
	SignUpOpen   SignUpMode = "open"
	SignUpInvite SignUpMode = "invite"
	SignUpClosed SignUpMode = "closed"
)

// Service manages accounts.
type Service struct {
	db            *database.DB
	now           func() time.Time
	mode          SignUpMode
	hasher        *password.Hasher
	signUps       *ratelimit.Limiter
	signIns       *ratelimit.Limiter
	ticketChecks  *ratelimit.Limiter
	teamChanges   *ratelimit.Limiter
	teams         Teams
	announce      func(context.Context, string)
	onDelete      func(context.Context, *database.Tx, int64) (func(context.Context), error)
	onHandOver    HandOver
	passwordsOff  bool
	keepLinks     bool
	streams       streamRegistry
	lookups       *batch.Group[struct{}, *lookup]
	lastUseWrites singleflight.Group

	providerIssuer string
	passkeyWorks   func(*ent.Passkey) bool
}

// Options are a server's settings for accounts.
type Options struct {
	SignUpMode SignUpMode
	Hasher     *password.Hasher
	// SignUps limits how often one address may sign up.
	SignUps *ratelimit.Limiter
	// SignIns limits how often one address may try a code or a sign-in link, or change a second factor.
	SignIns *ratelimit.Limiter
	// TicketChecks limits how often one address may ask whether an invitation or a reset link works.
	TicketChecks *ratelimit.Limiter
	// TeamChanges limits how often one account may add to its teams' audit logs, as by making tokens.
	TeamChanges *ratelimit.Limiter
	Teams       Teams
	// Announce tells the operator the invitation that makes the first admin.
	Announce func(ctx context.Context, invitation string)
	Now      func() time.Time
	// OnDelete runs in the transaction that marks a user as deleted. It starts the job that removes the user's rows.
	OnDelete func(ctx context.Context, tx *database.Tx, userID int64) (afterCommit func(context.Context), _ error)
	// OnHandOver takes its place if the user hands their links over.
	OnHandOver HandOver
	// KeepLinks forbids deleting an account together with links.
	KeepLinks bool
	// PasswordsOff leaves the provider as the only way to sign in.
	PasswordsOff bool
	// ProviderIssuer is the OpenID provider's, if there is one. Only its identities can sign in.
	ProviderIssuer string
	// PasskeyWorks is false for a passkey that was made before the app moved to another host.
	PasskeyWorks func(*ent.Passkey) bool
}

// NewService returns the accounts of db.
func NewService(db *database.DB, options Options) *Service {
	s := &Service{
		db: db, now: options.Now, mode: options.SignUpMode, hasher: options.Hasher, signUps: options.SignUps,
		ticketChecks: options.TicketChecks, announce: options.Announce, onDelete: options.OnDelete,
		onHandOver: options.OnHandOver, keepLinks: options.KeepLinks, passwordsOff: options.PasswordsOff,
		teamChanges: options.TeamChanges, teams: options.Teams, providerIssuer: options.ProviderIssuer,
		signIns: options.SignIns, passkeyWorks: options.PasskeyWorks,
	}
	s.lookups = batch.New(s.loadCallers)
	s.lookups.MinInterval = lookupInterval
	db.Subscribe(database.Revocations, s.onRevocation)
	return s
}

// FindByUsername returns the user with that name, or nil.
func (s *Service) FindByUsername(ctx context.Context, username string) (*ent.User, error) {
	if !text.Storable(username) {
		return nil, nil
	}
	key := text.Fold(strings.TrimSpace(username))
	found, err := s.db.Read.User.Query().Where(user.UsernameKey(key), Live()).Only(ctx)
	return found, ent.MaskNotFound(err)
}

const (
	maxUsernameLength = 64
	minPasswordLength = 8
	// usersLock is held to add an account, and to change who is an admin.
	usersLock = "users"
)

func parseUsername(username string) (string, error) {
	username = norm.NFC.String(strings.TrimSpace(username))
	if n := utf8.RuneCountInString(username); n < 1 || n > maxUsernameLength {
		return "", fault.At("username", fault.Invalid,
			"A username has 1 to %d characters; this one has %d.", maxUsernameLength, n)
	}
	for _, r := range username {
		if !allowedInUsername(r) {
			return "", fault.At("username", fault.Invalid,
				"A username cannot contain %+q. Use letters, digits or . _ - @ +", r)
		}
	}
	return username, nil
}

func allowedInUsername(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Mark, unicode.Nd) || strings.ContainsRune("._-@+", r)
}
