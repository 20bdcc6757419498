package link

import (
	"cmp"
	"context"
	"errors"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/ent/predicate"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/shortcode"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/requestkey"
)

// maxPasswords is how many links of a batch can have one. Each takes a while to hash.
const maxPasswords = 20

// createRequest is an input that has been checked, outside the transaction.
type createRequest struct {
	input  *CreateInput
	caller account.Caller
	// key is the call's request key or nil, and index is the input's place in the call.
	key   *requestkey.Key
	index int
	// link is the link that the input asks for, unless err says what is wrong with it.
	link *ent.Link
	err  error
	size size
	// result is filled in by the transaction. failure is set if that did not commit.
	result  Result
	failure error
}

// Create makes a link for each input, unless an equal one may be reused. A call that repeats an earlier one's
// requestKey, unless that is empty, gets the earlier one's links.
func (s *Service) Create(
	ctx context.Context, caller account.Caller, requestKey string, inputs ...*CreateInput,
) ([]Result, error) {
	if err := caller.RequireScope(account.Create); err != nil {
		return nil, err
	}
	if err := cmp.Or(checkBatchSize(len(inputs)), checkPasswordCount(inputs)); err != nil {
		return nil, err
	}
	if err := s.limits.Creation.Take(caller.RateLimitKey(), len(inputs)); err != nil {
		return nil, err
	}
	key, err := s.creationKey(ctx, caller, requestKey, inputs)
	if err != nil {
		return nil, err
	}
	requests, err := s.checkInputs(ctx, caller, key, inputs)
	if err != nil {
		return nil, err
	}
	if len(requests) == 1 && key == nil {
		if err := s.creations.Do(ctx, queueOf(caller), requests[0]); err != nil {
			return nil, err
		}
	} else {
		s.createInParts(ctx, requests)
	}
	results := make([]Result, len(requests))
	for i, request := range requests {
		results[i] = request.result
		if request.failure == nil {
			continue
		}
		// Once some links have been made, a correctable fault is a result of the others, and not of the whole call.
		results[i], err = failureOf(request.failure)
		if err != nil || i == 0 {
			return nil, request.failure
		}
	}
	return results, nil
}

// checkInputs turns inputs into requests, and charges the memory of their links.
func (s *Service) checkInputs(
	ctx context.Context, caller account.Caller, key *requestkey.Key, inputs []*CreateInput,
) ([]*createRequest, error) {
	requests := make([]*createRequest, len(inputs))
	for i, input := range inputs {
		l, err := s.linkFromInput(ctx, caller, input)
		if fault.Is(err, fault.Forbidden) {
			return nil, err
		}
		requests[i] = &createRequest{input: input, caller: caller, key: key, index: i, link: l, err: err}
		if err == nil {
			requests[i].size = estimateSize(l)
		}
		if err := cmp.Or(ctx.Err(), fair.ChargeMemory(ctx, requests[i].size.memory())); err != nil {
			return nil, err
		}
	}
	return requests, nil
}

func checkPasswordCount(inputs []*CreateInput) error {
	count := 0
	for _, input := range inputs {
		if input.Password.Value() != "" {
			count++
		}
	}
	if count > maxPasswords {
		return fault.New(fault.BadRequest, "At most %d links in one call can have a password.", maxPasswords)
	}
	return nil
}

// linkFromInput does all the checks that need no transaction.
func (s *Service) linkFromInput(ctx context.Context, caller account.Caller, input *CreateInput) (*ent.Link, error) {
	domainName, err := s.domainForCaller(caller, input.Domain)
	if err != nil {
		return nil, err
	}
	l := newLink()
	l.Domain, l.URL = domainName, input.URL
	input.copyTo(l)
	if _, err := addTagOf(caller, l); err != nil {
		return nil, err
	}
	if err := s.parseInTurn(ctx, func() error { return s.validate(l, nil) }); err != nil {
		return nil, err
	}
	if err := s.checkCardImage(ctx, l, ""); err != nil {
		return nil, err
	}
	if l.ExpiresAt != nil && !l.ExpiresAt.After(s.now()) {
		return nil, fault.At("expiresAt", fault.Invalid, "The expiry is in the past.")
	}
	if input.Alias != "" {
		alias, err := shortcode.ParseAlias(input.Alias)
		if err != nil {
			return nil, err
		}
		l.PrimaryCode = alias.Text
	}
	l.PasswordHash, err = s.hashPassword(ctx, &input.Settings)
	return l, err
}

// createInParts answers the requests of one account in one workspace in order, until a transaction fails. They may come
// from different credentials with the same reach.
func (s *Service) createInParts(ctx context.Context, requests []*createRequest) {
	var failure error
	for _, part := range splitByCost(requests, func(r *createRequest) int64 { return r.size.cost() }) {
		if failure == nil {
			failure = inMemoryScope(ctx, func(ctx context.Context) error { return s.createPart(ctx, part) })
		}
		for _, request := range part {
			request.failure = failure
		}
	}
}

func (s *Service) createPart(ctx context.Context, requests []*createRequest) error {
	if err := s.createBatch(ctx, requests, nil); !errors.Is(err, errTooManyCandidates) {
		return err
	}
	shortlist, err := s.scanCandidates(ctx, requests)
	if err != nil {
		return err
	}
	return s.createBatch(ctx, requests, shortlist)
}

// createBatch answers requests in one transaction. shortlist is nil, or narrows the candidates for reuse.
func (s *Service) createBatch(ctx context.Context, requests []*createRequest, shortlist predicate.Link) error {
	return s.writeOnce(ctx, requests, func(u *unitOfWork, requests []*createRequest) error {
		c, err := u.newCreationBatch(ctx, requests, shortlist)
		if err != nil {
			return err
		}
		return c.createAll(ctx, requests)
	})
}
