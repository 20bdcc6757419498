package link

import (
	"context"
	"slices"
)

// settleJobs deals with the old owner's unfinished jobs, which would miss the moved links. A block is applied now, and
// a reset of statistics goes to the new owner. Replacements of destinations or tags are meant only for the old owner's
// links, so they rightly miss these.
func (m *mover) settleJobs(ctx context.Context, ids []int64) error {
	if err := m.applyBlocks(ctx); err != nil {
		return err
	}
	resets, err := m.statsResets.Unfinished(ctx, m.tx.Client, m.from.row.ID)
	if err != nil {
		return err
	}
	for id, job := range resets {
		if !slices.Contains(ids, job.Arguments.LinkID) {
			continue
		}
		if err := m.statsResets.Reassign(ctx, m.tx, id, m.to.row.ID); err != nil {
			return err
		}
	}
	return nil
}

// applyBlocks does to the links what unfinished blocks of their old owner or their creators would. Such a job may be
// done with the new workspace already.
func (m *mover) applyBlocks(ctx context.Context) error {
	blocks, err := m.blocks.AllUnfinished(ctx, m.tx.Client)
	if err != nil {
		return err
	}
	for _, job := range blocks {
		var ids []int64
		for _, p := range m.from.pending {
			if job.OwnerID == p.before.OwnerID || job.OwnerID == p.before.CreatorID {
				ids = append(ids, p.before.ID)
			}
		}
		if ids == nil {
			continue
		}
		if err := m.setBlocked(ctx, m.tx, m.from.row.ID, job.Arguments, ids...); err != nil {
			return err
		}
	}
	return nil
}
