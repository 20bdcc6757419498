package queue

import (
	"context"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/server/platform/database"
)

const (
	// checkInterval is how often a node asks whether there are tasks. It hears of new ones through the change log.
	checkInterval = 5 * time.Second
	// recoverInterval is how often tasks are made for rows that have none, as after River has given one up.
	recoverInterval = time.Hour
	recoverBatch    = 100
)

// Run works on tasks until ctx ends. River runs only while there are any, because it writes even when it is idle.
func (q *Queue) Run(ctx context.Context) {
	var stopRiver func()
	var recovered time.Time
	step := func() error {
		if time.Since(recovered) > recoverInterval {
			if err := q.recoverTasks(ctx); err != nil {
				return err
			}
			recovered = time.Now()
		}
		busy, err := q.hasTasks(ctx)
		switch {
		case err != nil:
		case busy && stopRiver == nil:
			stopRiver, err = q.startRiver(ctx)
		case !busy && stopRiver != nil:
			stopRiver()
			stopRiver = nil
		}
		return err
	}
	for ctx.Err() == nil {
		if isWritable(q.db) {
			if err := step(); err != nil && ctx.Err() == nil {
				q.log.Warn("cannot work on the queue yet", "error", err)
			}
		}
		select {
		case <-ctx.Done():
		case <-q.added:
		case <-time.After(checkInterval):
		}
	}
	if stopRiver != nil {
		stopRiver()
	}
}

func isWritable(db *database.DB) bool { return db.Up() && !db.ReadOnly() && !db.FileLost() }

func (q *Queue) startRiver(ctx context.Context) (stop func(), _ error) {
	client, err := newWorkingClient(q)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	if err := client.Start(ctx); err != nil {
		cancel()
		return nil, err
	}
	return func() {
		cancel()
		select {
		case <-client.Stopped():
		case <-time.After(2 * stopGrace): // River keeps trying to store results in a database that is down.
		}
	}, nil
}

// hasTasks reports whether a task of a kind that this node knows is waiting or running, on any node.
func (q *Queue) hasTasks(ctx context.Context) (bool, error) {
	const query = `SELECT DISTINCT queue FROM river_job
		WHERE state IN ('available', 'retryable', 'running', 'scheduled')`
	names, err := database.QueryColumn[string](ctx, q.db, query)
	return slices.ContainsFunc(names, func(name string) bool { return q.kinds[name].Work != nil }), err
}

func (q *Queue) recoverTasks(ctx context.Context) error {
	for name, kind := range q.kinds {
		if kind.Unfinished == nil {
			continue
		}
		ids, err := kind.Unfinished(ctx)
		if err != nil {
			return err
		}
		for batch := range slices.Chunk(ids, recoverBatch) {
			err := q.db.Write(ctx, func(tx *database.Tx) error { return q.addAll(ctx, tx, name, batch) })
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (q *Queue) addAll(ctx context.Context, tx *database.Tx, kind string, ids []int64) error {
	for _, id := range ids {
		if err := q.Add(ctx, tx, kind, id); err != nil {
			return err
		}
	}
	return nil
}
