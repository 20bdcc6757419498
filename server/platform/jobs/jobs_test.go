package jobs_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/linnetlinks/linnet/server/config"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/jobs"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// countJob adds one to a stored counter in each step, as often as its argument says.
type countJob = jobs.Job[int, int]

// node is a runner with the one kind of job.
type node struct {
	*jobs.Runner
	t      *testing.T
	db     *database.DB
	counts *jobs.Kind[int, int]
	log    *Log
	offset atomic.Int64
	// beforeStep is called with each step's context and progress, and can fail it.
	beforeStep func(context.Context, int) error
}

func newNode(t *testing.T, storage config.Storage) *node {
	db, err := database.Open(t.Context(), database.Location{URL: storage.DatabaseURL, Dir: storage.DataDir})
	Must(t, err)
	t.Cleanup(func() { Must(t, db.Close()) })
	n := &node{t: t, db: db, log: &Log{}, beforeStep: func(context.Context, int) error { return nil }}
	now := func() time.Time { return time.Now().Add(time.Duration(n.offset.Load())) }
	n.Runner = jobs.NewRunner(db, slog.New(slog.NewTextHandler(n.log, nil)), now)
	n.counts = jobs.Register(n.Runner, "count", func(ctx context.Context, job countJob) (jobs.Step[int], error) {
		return func(tx *database.Tx) (int, bool, error) {
			err := tx.Instance.Update().AddBlocklistSum(1).Exec(ctx)
			return job.Progress + 1, job.Progress+1 == job.Arguments, err
		}, n.beforeStep(ctx, job.Progress)
	})
	return n
}

func (n *node) run() {
	var running sync.WaitGroup
	running.Go(func() { n.Run(n.t.Context()) })
	n.t.Cleanup(running.Wait)
}

func (n *node) enqueue(job countJob) (id int64, _ error) {
	err := n.db.Write(n.t.Context(), func(tx *database.Tx) (err error) {
		id, err = n.counts.Enqueue(n.t.Context(), tx, job)
		return err
	})
	return id, err
}

func (n *node) counter() int64 {
	return n.db.Read.Instance.Query().OnlyX(n.t.Context()).BlocklistSum
}

func (n *node) rows() int { return n.db.Read.Job.Query().CountX(n.t.Context()) }

func TestNoStepCountsTwiceWhenTwoNodesRunAJob(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		first, second := newNode(t, storage), newNode(t, storage)
		id, err := first.enqueue(countJob{OwnerID: 7, Arguments: 5})
		Must(t, err)
		// The second node does all the rest between the planning of a step and its transaction.
		first.beforeStep = func(ctx context.Context, progress int) error {
			Equal(t, fair.CallerOf(ctx), fair.Account(7))
			if progress == 2 {
				second.run()
				Eventually(t, second.counter, 5)
			}
			return nil
		}
		progress, err := first.counts.RunToEnd(t.Context(), id)
		Must(t, err)
		Equal(t, progress, 5)
		Equal(t, first.counter(), 5)

		second.offset.Add(int64(time.Hour))
		Eventually(t, second.rows, 0)
	})
}

func TestJobGoesOnWhenItsClientLeaves(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		n := newNode(t, storage)
		ctx, leave := context.WithCancel(t.Context())
		n.beforeStep = func(context.Context, int) error {
			leave()
			return nil
		}
		id, err := n.enqueue(countJob{Arguments: 4})
		Must(t, err)
		_, err = n.counts.RunToEnd(ctx, id)
		Equal(t, fault.Is(err, fault.Unavailable), true)
		Equal(t, n.counter(), 1)
		n.run()
		Eventually(t, n.counter, 4)
		Eventually(t, n.Background, 0)
	})
}

func TestRequestWaitsPastItsDeadline(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		n := newNode(t, storage)
		id, err := n.enqueue(countJob{Arguments: 3})
		Must(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), 0)
		defer cancel()
		progress, err := n.counts.RunToEnd(ctx, id)
		Must(t, err)
		Equal(t, [2]int{progress, n.rows()}, [2]int{3, 0})
	})
}

func TestRunningNodeTakesOverAnAbandonedJob(t *testing.T) {
	for name, jump := range map[string]time.Duration{"later": time.Minute, "clock set back": -time.Hour} {
		t.Run(name, func(t *testing.T) {
			OnEachEngine(t, func(t *testing.T, storage config.Storage) {
				stopped, running := newNode(t, storage), newNode(t, storage)
				_, err := stopped.enqueue(countJob{Arguments: 1})
				Must(t, err)
				running.run()
				Eventually(t, running.counter, 1) // It has made its first sweep.

				_, err = stopped.enqueue(countJob{Arguments: 3})
				Must(t, err)
				running.offset.Add(int64(jump))
				Eventually(t, running.counter, 4)
			})
		})
	}
}

func TestFailingJobIsRetriedAndReportedOnce(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		n := newNode(t, storage)
		var attempts atomic.Int64
		n.beforeStep = func(context.Context, int) error {
			switch attempts.Add(1) {
			case 1:
				return errors.New("broken")
			case 2:
				panic("broken again")
			default:
				return nil
			}
		}
		_, err := n.enqueue(countJob{Arguments: 2})
		Must(t, err)
		n.run()
		Eventually(t, n.Failing, 1)
		Eventually(t, n.counter, 2)
		Eventually(t, n.Background, 0)
		Equal(t, n.Failing(), 0)
		Equal(t, strings.Count(n.log.String(), "step failed"), 1)
	})
}

func TestOwnersJobsAreBoundedAndCanBeCancelled(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		n := newNode(t, storage)
		var lastID int64
		for range jobs.MaxPerAccount {
			id, err := n.enqueue(countJob{OwnerID: 1, Arguments: 1})
			Must(t, err)
			lastID = id
		}
		_, err := n.enqueue(countJob{OwnerID: 1, Arguments: 1})
		Equal(t, fault.Is(err, fault.RateLimited), true)
		otherID, err := n.enqueue(countJob{OwnerID: 2, Arguments: 1})
		Must(t, err)

		Must(t, n.db.Write(t.Context(), func(tx *database.Tx) error { return n.counts.Cancel(t.Context(), tx, 1) }))
		_, err = n.counts.RunToEnd(t.Context(), lastID)
		Equal(t, errors.Is(err, jobs.ErrCancelled), true)
		_, err = n.counts.RunToEnd(t.Context(), otherID)
		Must(t, err)
		Equal(t, n.counter(), 1)
	})
}

func TestCancelAllLeavesTheExceptedKind(t *testing.T) {
	OnEachEngine(t, func(t *testing.T, storage config.Storage) {
		n := newNode(t, storage)
		_, err := n.enqueue(countJob{OwnerID: 7, Arguments: 5})
		Must(t, err)
		rowsLeft := func(except string) int {
			Must(t, n.db.Write(t.Context(), func(tx *database.Tx) error {
				return jobs.CancelAll(t.Context(), tx, 7, except)
			}))
			return n.rows()
		}
		if rowsLeft(n.counts.Name()) != 1 {
			t.Error("a job of the excepted kind was cancelled")
		}
		if rowsLeft("another kind") != 0 {
			t.Error("a job of a kind that is not excepted was left")
		}
	})
}
