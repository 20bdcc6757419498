package moderation

import (
	"context"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/database"
)

// SetVisitorCounting starts or stops the counting of unique visitors.
func (s *Service) SetVisitorCounting(ctx context.Context, caller account.Caller, on, ifUndecided bool) error {
	return s.audited(ctx, caller, turned(on, "counting unique visitors"), func(tx *database.Tx, _ *action) error {
		return s.Privacy.Visitors.Set(ctx, tx, on, ifUndecided)
	})
}

// SetBuiltinCountries starts or stops the use of the built-in database of countries.
func (s *Service) SetBuiltinCountries(ctx context.Context, caller account.Caller, on, ifUndecided bool) error {
	return s.audited(ctx, caller, turned(on, "built-in countries"), func(tx *database.Tx, _ *action) error {
		return s.Privacy.BuiltinCountries.Set(ctx, tx, on, ifUndecided)
	})
}

// SetFetching lets the server request destinations, or stops it.
func (s *Service) SetFetching(ctx context.Context, caller account.Caller, on, ifUndecided bool) error {
	return s.audited(ctx, caller, turned(on, "fetching destinations"), func(tx *database.Tx, _ *action) error {
		return s.Fetching.Set(ctx, tx, on, ifUndecided)
	})
}

// turned is the action of turning a setting on or off.
func turned(on bool, subject string) action {
	if on {
		return action{name: "Turned on", subject: subject}
	}
	return action{name: "Turned off", subject: subject}
}
