// Package queue runs background work on River. A task is added in a transaction, and any node runs it, at least once.
//
// A task is only the id of a row, because backups leave River's tables out. What must not be lost belongs in that row.
package queue

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivertype"

	"github.com/linnetlinks/linnet/server/platform/database"
)

const (
	// Timeout is how long a task may run. One that has run for longer is taken for a killed node's. River looks for
	// those every 30 seconds, and schedules them within 5, so they resume within a minute.
	Timeout = 20 * time.Second
	// stopGrace is how long running tasks get to finish when the node stops.
	stopGrace    = 5 * time.Second
	pollInterval = 500 * time.Millisecond
)

// Kind is a kind of task. Each has its own workers, so that one kind cannot hold up another.
type Kind struct {
	// Name is stored. It may have lower-case letters and hyphens.
	Name string
	// Workers is how many of these tasks one node runs at a time.
	Workers int
	// Work does a task, or returns how long to wait before it is called again. It is also called after an error.
	Work func(ctx context.Context, id int64) (again time.Duration, _ error)
	// Unfinished, if set, returns the ids that need a task, by which the tasks are made again after a restore.
	// An id then has one task at a time.
	Unfinished func(context.Context) ([]int64, error)
}

// inserter is a river.Client. Under that type, Go would compile the client again in each package that imports this one.
type inserter interface {
	InsertTx(context.Context, *sql.Tx, river.JobArgs, *river.InsertOpts) (*rivertype.JobInsertResult, error)
}

// Queue holds the tasks of all nodes.
type Queue struct {
	db     *database.DB
	log    *slog.Logger
	driver riverdriver.Driver[*sql.Tx]
	// inserter adds tasks and runs none.
	inserter inserter
	kinds    map[string]Kind
	added    chan struct{}
	// failures counts, for each kind, this node's attempts that did not finish their task.
	failures map[string]*atomic.Int64
}

// Open creates or migrates River's tables. It starts nothing.
func Open(ctx context.Context, db *database.DB, log *slog.Logger) (*Queue, error) {
	q := &Queue{db: db, log: log, kinds: map[string]Kind{}, added: make(chan struct{}, 1)}
	q.failures = map[string]*atomic.Int64{}
	q.driver = riversqlite.New(db.WriterConns())
	if db.Postgres() {
		q.driver = riverdatabasesql.New(db.WriterConns())
	}
	err := db.WhenOpen(ctx, q.migrate)
	if err == nil {
		q.inserter, err = river.NewClient(q.driver, &river.Config{Logger: q.riverLog()})
	}
	if err != nil {
		return nil, fmt.Errorf("prepare the queue: %w", err)
	}
	db.Subscribe(database.Tasks, func(database.Change) {
		select {
		case q.added <- struct{}{}:
		default:
		}
	})
	return q, nil
}

// Register adds a kind. Call it before Run.
func (q *Queue) Register(kind Kind) {
	q.kinds[kind.Name] = kind
	q.failures[kind.Name] = new(atomic.Int64)
}

var unfinishedStates = []rivertype.JobState{
	rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRetryable,
	rivertype.JobStateRunning, rivertype.JobStateScheduled,
}

// Add adds a task, which runs once tx has committed.
func (q *Queue) Add(ctx context.Context, tx *database.Tx, kind string, id int64) error {
	options := &river.InsertOpts{Queue: kind}
	if q.kinds[kind].Unfinished != nil {
		options.UniqueOpts = river.UniqueOpts{ByArgs: true, ByQueue: true, ByState: unfinishedStates}
	}
	tx.Publish(database.Tasks, kind)
	_, err := q.inserter.InsertTx(ctx, tx.SQL, task{ID: id}, options)
	return err
}

// task is River's job. Its Kind is the River queue that it is in, so a node fetches only the kinds that it knows.
type task struct {
	ID int64 `json:"id"`
}

func (task) Kind() string { return "task" }

type worker struct {
	river.WorkerDefaults[task]
	queue *Queue
}

func (w *worker) Work(ctx context.Context, job *river.Job[task]) error {
	again, err := w.queue.kinds[job.Queue].Work(ctx, job.Args.ID)
	if err != nil || again > 0 {
		w.queue.failures[job.Queue].Add(1)
	}
	if err != nil && w.queue.db.Up() && ctx.Err() == nil {
		w.queue.log.Warn("a task failed, and will run again", "kind", job.Queue, "id", job.Args.ID, "error", err)
	}
	if err == nil && again > 0 {
		return river.JobSnooze(again)
	}
	return err
}

// NextRetry is short, because River's own pauses grow to days, and also apply to a killed node's task.
func (*worker) NextRetry(job *river.Job[task]) time.Time {
	return time.Now().Add(time.Duration(job.Attempt) * time.Second)
}

// newWorkingClient is no method, for the reason given at inserter.
func newWorkingClient(q *Queue) (*river.Client[*sql.Tx], error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, &worker{queue: q})
	queues := map[string]river.QueueConfig{}
	for name, kind := range q.kinds {
		queues[name] = river.QueueConfig{MaxWorkers: kind.Workers}
	}
	return river.NewClient(q.driver, &river.Config{
		Logger:  q.riverLog(),
		Queues:  queues,
		Workers: workers,
		// LISTEN does not work through PgBouncer.
		PollOnly:             true,
		FetchPollInterval:    pollInterval,
		JobTimeout:           Timeout,
		RescueStuckJobsAfter: Timeout,
		SoftStopTimeout:      stopGrace,
		ReindexerSchedule:    river.NeverSchedule(),

		CancelledJobRetentionPeriod: time.Second,
		CompletedJobRetentionPeriod: time.Second,
		DiscardedJobRetentionPeriod: time.Second,
	})
}
