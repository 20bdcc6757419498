package account

import (
	"context"
	"crypto/rand"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/user"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/ratelimit"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// AddWithoutPassword is SignUp for somebody whom the provider has signed in. The username is made from the first of
// the names that is usable. It starts no session.
func (s *Service) AddWithoutPassword(
	ctx context.Context, tx *database.Tx, request SignUp, names ...string,
) (*ent.User, error) {
	if !request.Vouched { // A company's people may all come from one address on the first day.
		if err := s.signUps.Take(ratelimit.Source(ctx), 1); err != nil {
			return nil, err
		}
	}
	if err := LockUsers(ctx, tx); err != nil {
		return nil, err
	}
	// Where sign-up needs an invitation, so does the first admin.
	request.Trial = request.Trial && s.SignUpMode(true) == SignUpOpen
	admin, err := s.checkSignUp(ctx, tx.Client, request)
	if err != nil {
		return nil, err
	}
	username, err := freeUsername(ctx, tx, usernameFrom(names))
	if err != nil {
		return nil, err
	}
	created, err := s.insertUser(ctx, tx, username, "", admin)
	if err != nil {
		return nil, err
	}
	return created, s.useInvitation(ctx, tx, request.Invitation, created)
}

// usernameFrom leaves an address's domain out, and room for a suffix.
func usernameFrom(names []string) string {
	const maxLength = maxUsernameLength - 10
	for _, name := range names {
		name, _, _ = strings.Cut(norm.NFC.String(name), "@")
		words := strings.FieldsFunc(name, func(r rune) bool { return !allowedInUsername(r) })
		letters := []rune(strings.Join(words, "."))
		if username, err := parseUsername(string(letters[:min(len(letters), maxLength)])); err == nil {
			return username
		}
	}
	return "user"
}

// freeUsername returns the name, or else the name with a small number, or else with random letters.
func freeUsername(ctx context.Context, tx *database.Tx, name string) (string, error) {
	candidate := name
	for n := 2; ; n++ {
		taken, err := tx.User.Query().Where(user.UsernameKey(text.Fold(candidate))).Exist(ctx)
		if err != nil || !taken {
			return candidate, err
		}
		candidate = name + "-" + strconv.Itoa(n)
		if n > 9 {
			candidate = name + "-" + strings.ToLower(rand.Text()[:6])
		}
	}
}
