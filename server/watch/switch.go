// Package watch holds what its subpackages share: whether Linnet may fetch at all, and for which links.
package watch

import (
	"context"

	"github.com/linnetlinks/linnet/ent/instance"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/toggle"
)

// Switch says whether Linnet may request destinations. That is off until the operator or an admin turns it on.
type Switch struct {
	DB *database.DB
	// Fixed is the operator's setting. If it is nil, an admin decides.
	Fixed *bool
}

// On reports whether fetching is on.
func (s *Switch) On(ctx context.Context) (bool, error) {
	state, err := s.Setting(ctx)
	return err == nil && state.On(), err
}

// Setting returns the state of the switch.
func (s *Switch) Setting(ctx context.Context) (toggle.State, error) {
	if s.Fixed != nil {
		return toggle.StateOf(s.Fixed, nil), nil
	}
	row, err := s.DB.Read.Instance.Query().Select(instance.FieldFetching).Only(ctx)
	if err != nil {
		return "", err
	}
	return toggle.StateOf(nil, row.Fetching), nil
}

// Set stores an admin's decision, or returns a fault if the operator has decided. It checks no rights.
func (s *Switch) Set(ctx context.Context, tx *database.Tx, on, ifUndecided bool) error {
	if s.Fixed != nil {
		return toggle.FixedBy("LINNET_FETCH")
	}
	tx.Publish(database.Fetching, "")
	update := tx.Instance.Update().SetFetching(on)
	if ifUndecided {
		update.Where(instance.FetchingIsNil())
	}
	changed, err := update.Save(ctx)
	if err == nil && changed == 0 {
		return toggle.ErrDecided
	}
	return err
}
