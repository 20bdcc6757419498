package link

import (
	"context"
	"crypto/rand"
	"strings"

	entlink "github.com/linnetlinks/linnet/ent/link"
	"github.com/linnetlinks/linnet/server/identity/account"
)

const (
	// randomEndLength gives 40 bits, so that an alias is hardly ever taken by chance.
	randomEndLength = 8
	// maxPrefixedCandidates bounds the links that are read to find one to reuse.
	maxPrefixedCandidates = 100
)

// CreateWithPrefix makes a link whose alias is prefix followed by the input's alias, or else by random characters.
// It reuses only a link whose code has the prefix.
func (s *Service) CreateWithPrefix(
	ctx context.Context, caller account.Caller, prefix string, input CreateInput,
) Result {
	if prefix == "" || input.Alias != "" {
		input.Alias = prefix + input.Alias
		return One(s.Create(ctx, caller, "", &input))
	}
	if err := caller.RequireScope(account.Create); err != nil {
		return Result{Err: err}
	}
	input.Alias = prefix + strings.ToLower(rand.Text()[:randomEndLength])
	if input.Reuse {
		if err := s.takeReusableAlias(ctx, caller, prefix, &input); err != nil {
			return Result{Err: err}
		}
	}
	return One(s.Create(ctx, caller, "", &input))
}

// takeReusableAlias gives the input the code of a link with the prefix that Create would reuse, if there is one.
func (s *Service) takeReusableAlias(
	ctx context.Context, caller account.Caller, prefix string, input *CreateInput,
) error {
	wanted, err := s.linkFromInput(ctx, caller, input)
	if err != nil {
		return err
	}
	request := &createRequest{input: input, caller: caller, link: wanted}
	query := s.db.Read.Link.Query().Where(
		ownedBy(caller), entlink.URLHash(hashText(wanted.URL)), entlink.URL(wanted.URL), entlink.Domain(wanted.Domain),
		entlink.PrimaryCodeHasPrefix(prefix), s.activeOrScheduledAt(s.now()),
	)
	if maker := visibleMaker(request.caller); maker != "" {
		query.Where(entlink.MadeBy(maker))
	}
	links, err := query.Order(entlink.ByCreatedAt()).Limit(maxPrefixedCandidates).All(ctx)
	matches := request.matcher()
	for _, l := range links {
		// SQLite's LIKE ignores letter case.
		if strings.HasPrefix(l.PrimaryCode, prefix) && matches(candidateOf(l)) {
			input.Alias = l.PrimaryCode
			break
		}
	}
	return err
}
