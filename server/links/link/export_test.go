package link

import (
	"context"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/fair"
)

// LockOwner lets a test keep an owner busy.
var LockOwner = lockOwner

// AsSharedCaller returns a context whose work takes the shared transaction's turn.
func AsSharedCaller(ctx context.Context) context.Context { return fair.WithCaller(ctx, sharedCaller) }

// CreateInOneTransaction puts a link for each caller into one shared transaction, and reports which it answered.
func (s *Service) CreateInOneTransaction(
	ctx context.Context, callers []account.Caller, inputs ...*CreateInput,
) (answered []bool, _ error) {
	groups := make([]*ownerGroup, len(callers))
	for i, caller := range callers {
		requests, err := s.checkInputs(ctx, caller, nil, inputs[i:i+1])
		if err != nil {
			return nil, err
		}
		groups[i] = &ownerGroup{caller: caller, requests: requests}
	}
	err := s.createShared(ctx, struct{}{}, groups)
	for _, group := range groups {
		answered = append(answered, group.answered)
	}
	return answered, err
}
