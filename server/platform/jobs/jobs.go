// Package jobs does long work in short transactions, called steps, and finishes it after an interruption.
//
// A job is a row that a transaction adds. Each step commits its changes together with the job's progress, and only if
// no other step has done so meanwhile, so no step takes effect twice, whichever nodes try. The request that adds a job
// runs it and waits for the result. If that request is interrupted, some node's Runner finishes the job.
package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/linnetlinks/linnet/ent"
	entjob "github.com/linnetlinks/linnet/ent/job"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/periodic"
)

const (
	// MaxPerAccount is how many unfinished jobs of one kind an account can have, in all its workspaces.
	MaxPerAccount = 20
	// finished is the step of a job whose row is only kept for its result.
	finished = -1
)

// ErrCancelled is what the request that waits for a cancelled job is told.
var ErrCancelled = fault.New(fault.Unavailable, "A later change stopped the work before it was finished.")

// Job is what a step knows of its job. Arguments and progress are stored as JSON, which later releases must read.
type Job[Arguments, Progress any] struct {
	// OwnerID is the workspace that the job changes, or 0 for the node's own work.
	OwnerID int64
	// AccountID is the account whose share of the node the steps use. If it is 0, that is OwnerID.
	AccountID int64
	Arguments Arguments
	Progress  Progress
}

// Step makes the changes of one transaction, and returns the new progress. It may be called again, or be rolled back,
// so it must change nothing outside tx.
type Step[Progress any] func(tx *database.Tx) (_ Progress, done bool, _ error)

// Plan returns a job's next step. It runs outside any transaction, so it is the place for costly preparation.
type Plan[Arguments, Progress any] func(context.Context, Job[Arguments, Progress]) (Step[Progress], error)

// Kind is one sort of job.
type Kind[Arguments, Progress any] struct {
	runner *Runner
	name   string
}

// Register adds a kind of job, before the runner is used. The name is stored, so it must not change.
func Register[A, P any](r *Runner, name string, plan Plan[A, P]) *Kind[A, P] {
	r.plans[name] = func(ctx context.Context, row *ent.Job) (Step[[]byte], error) {
		job, err := decode[A, P](row)
		if err != nil {
			return nil, err
		}
		step, err := plan(ctx, job)
		if err != nil {
			return nil, err
		}
		return func(tx *database.Tx) ([]byte, bool, error) {
			progress, done, err := step(tx)
			if err != nil {
				return nil, false, err
			}
			encoded, err := json.Marshal(progress)
			return encoded, done, err
		}, nil
	}
	return &Kind[A, P]{runner: r, name: name}
}

func decode[A, P any](row *ent.Job) (Job[A, P], error) {
	job := Job[A, P]{OwnerID: row.OwnerID, AccountID: row.AccountID}
	err := errors.Join(json.Unmarshal(row.Arguments, &job.Arguments), json.Unmarshal(row.Progress, &job.Progress))
	return job, err
}

// Enqueue adds a job and returns its id. After the commit, pass that to RunToEnd, RunFirstSteps or
// Runner.RunInBackground. Otherwise it starts within a minute, or when a node starts.
func (k *Kind[A, P]) Enqueue(ctx context.Context, tx *database.Tx, job Job[A, P]) (int64, error) {
	accountID := cmp.Or(job.AccountID, job.OwnerID)
	ofAccount := entjob.Or(entjob.AccountID(accountID), entjob.And(entjob.AccountIDIsNil(), entjob.OwnerID(accountID)))
	count, err := k.unfinished(tx.Client).Where(ofAccount).Count(ctx)
	if err != nil {
		return 0, err
	}
	if count >= MaxPerAccount {
		refusal := fault.New(fault.RateLimited,
			"%d changes of this kind are still in progress. Try again when they have finished.", count)
		refusal.RetryAfter = 1
		return 0, refusal
	}
	arguments, err := json.Marshal(job.Arguments)
	if err != nil {
		return 0, err
	}
	progress, err := json.Marshal(job.Progress)
	if err != nil {
		return 0, err
	}
	now := k.runner.now()
	create := tx.Job.Create().SetKind(k.name).SetOwnerID(job.OwnerID).SetCreatedAt(now).SetUpdatedAt(now).
		SetArguments(arguments).SetProgress(progress)
	if accountID != job.OwnerID {
		create.SetAccountID(accountID)
	}
	row, err := create.Save(ctx)
	if err != nil {
		return 0, err
	}
	return row.ID, nil
}

func (k *Kind[A, P]) unfinished(client *ent.Client) *ent.JobQuery {
	return client.Job.Query().Where(entjob.Kind(k.name), entjob.StepNEQ(finished))
}

// Unfinished returns an owner's unfinished jobs of this kind, by id.
func (k *Kind[A, P]) Unfinished(ctx context.Context, client *ent.Client, ownerID int64) (map[int64]Job[A, P], error) {
	return k.read(ctx, k.unfinished(client).Where(entjob.OwnerID(ownerID)))
}

// AllUnfinished is Unfinished for all owners.
func (k *Kind[A, P]) AllUnfinished(ctx context.Context, client *ent.Client) (map[int64]Job[A, P], error) {
	return k.read(ctx, k.unfinished(client))
}

func (k *Kind[A, P]) read(ctx context.Context, query *ent.JobQuery) (map[int64]Job[A, P], error) {
	rows, err := query.All(ctx)
	if err != nil {
		return nil, err
	}
	byID := map[int64]Job[A, P]{}
	for _, row := range rows {
		byID[row.ID], err = decode[A, P](row)
		if err != nil {
			return nil, err
		}
	}
	return byID, nil
}

// RunFirstSteps runs a job's first steps, and leaves any others to the background.
func (k *Kind[A, P]) RunFirstSteps(ctx context.Context, id int64, steps int) {
	for range steps {
		row, err := k.runner.step(context.WithoutCancel(ctx), id, true)
		if err != nil {
			break // The background tries the step again, and logs it if it fails again.
		}
		if row.Step == finished {
			return
		}
	}
	k.runner.RunInBackground(id)
}

// WaitForEnd waits for the end of a job that another request started.
func (k *Kind[A, P]) WaitForEnd(ctx context.Context, id int64) error {
	k.runner.RunInBackground(id) // Its node may have stopped.
	for {
		running, err := k.runner.db.Read.Job.Query().Where(entjob.ID(id), entjob.StepNEQ(finished)).Exist(ctx)
		if err != nil || !running {
			return err
		}
		if !periodic.Sleep(ctx, tick/4) {
			return fault.New(fault.Unavailable, "An earlier change is still in progress. Try again when it is done.")
		}
	}
}

// RunToEnd runs a job to its end, even past ctx's deadline, and returns its last progress. If ctx is cancelled or a
// step fails, the job goes on in the background, and the error says so.
func (k *Kind[A, P]) RunToEnd(ctx context.Context, id int64) (progress P, _ error) {
	encoded, err := k.runner.runToEnd(ctx, id)
	if err != nil {
		return progress, err
	}
	err = json.Unmarshal(encoded, &progress)
	return progress, err
}

// Cancel ends an owner's unfinished jobs of this kind. What their steps have committed stays.
func (k *Kind[A, P]) Cancel(ctx context.Context, tx *database.Tx, ownerID int64) error {
	_, err := tx.Job.Delete().Where(entjob.Kind(k.name), entjob.OwnerID(ownerID), entjob.StepNEQ(finished)).Exec(ctx)
	return err
}

// Reassign gives a job to another owner. A step that has been planned already still runs as the old one's.
func (k *Kind[A, P]) Reassign(ctx context.Context, tx *database.Tx, id, ownerID int64) error {
	_, err := tx.SQL.ExecContext(ctx, `UPDATE jobs SET owner_id = $1 WHERE id = $2 AND kind = $3`, ownerID, id, k.name)
	return err
}

// Name is what the kind was registered as.
func (k *Kind[A, P]) Name() string { return k.name }

// CancelAll is Cancel for every kind but the named ones.
func CancelAll(ctx context.Context, tx *database.Tx, ownerID int64, except ...string) error {
	_, err := tx.Job.Delete().Where(entjob.OwnerID(ownerID), entjob.KindNotIn(except...)).Exec(ctx)
	return err
}
