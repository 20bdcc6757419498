package database

import (
	"context"
	"sync"

	"github.com/linnetlinks/linnet/server/platform/fair"
)

// FollowUp is the slow part of handling a change, such as loading what has changed. It starts once every subscriber
// has heard of the change. After a Write of this process it counts against the writer, who waits for it. Otherwise it
// runs in the background. It must set itself a deadline.
type FollowUp func(context.Context)

// followUpInBackground gives all such work one caller's share, since it follows from what any caller does.
func followUpInBackground(followUps ...FollowUp) {
	for _, followUp := range followUps {
		if followUp != nil {
			go followUp(fair.WithCaller(context.Background(), "change log"))
		}
	}
}

// overlap runs the follow-ups of one Write while its writer goes on to the next.
type overlap struct {
	// ctx is that of the whole series, because a single Write's may hold a memory scope that closes too soon.
	ctx     context.Context
	running sync.WaitGroup
}

type overlapKey struct{}

// OverlapFollowUps returns a context for a series of Writes by one goroutine. Each waits for the follow-ups of the one
// before, instead of its own. Call wait after the last.
func OverlapFollowUps(ctx context.Context) (_ context.Context, wait func()) {
	o := &overlap{ctx: context.WithoutCancel(ctx)}
	return context.WithValue(ctx, overlapKey{}, o), o.running.Wait
}

// followUpForWriter runs the follow-ups of a Write that was given ctx.
func followUpForWriter(ctx context.Context, followUps []FollowUp) {
	run := func(ctx context.Context) {
		for _, followUp := range followUps {
			followUp(ctx)
		}
	}
	o, overlaps := ctx.Value(overlapKey{}).(*overlap)
	if !overlaps {
		run(context.WithoutCancel(ctx))
		return
	}
	o.running.Wait()
	o.running.Go(func() {
		ctx, releaseMemory := fair.OpenMemoryScope(o.ctx)
		defer releaseMemory()
		run(ctx)
	})
}
