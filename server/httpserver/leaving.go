package httpserver

import (
	"context"
	"errors"
	"os"
	"time"
)

// leavingDelay is how long a visitor's request runs before it is stopped for a client that has left. Most are answered
// sooner, which saves watching their connections, and serves clients that close their sending side after the request.
const leavingDelay = 50 * time.Millisecond

// watchForLeaving returns a context that ends if the client leaves, so that its visit uses up no cap. Until stop is
// called, it may replace l.input and l.unread with the client's next request.
func (l *loop) watchForLeaving() (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	if len(l.unread) > 0 {
		return ctx, cancel
	}
	readEnded := make(chan struct{})
	timer := time.AfterFunc(leavingDelay, func() {
		defer close(readEnded)
		n, err := l.conn.Read(l.input[:])
		l.unread = l.input[:n]
		if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
			cancel()
		}
	})
	return ctx, func() {
		defer cancel()
		if !timer.Stop() {
			_ = l.conn.SetReadDeadline(time.Now())
			<-readEnded
			_ = l.conn.SetReadDeadline(time.Now().Add(idleTimeout))
		}
	}
}

// delayLeaving is watchForLeaving for a request of net/http, which would end its context at once.
func delayLeaving(request context.Context) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(request))
	timer := time.AfterFunc(leavingDelay, func() { context.AfterFunc(request, cancel) })
	return ctx, func() {
		timer.Stop()
		cancel()
	}
}
