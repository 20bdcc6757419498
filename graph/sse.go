package graph

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/linnetlinks/linnet/server/identity/account"
)

// heartbeatInterval keeps proxies from closing a quiet stream, and finds clients that are gone.
const heartbeatInterval = 20 * time.Second

// serveEvents runs a subscription in the "distinct connections" mode of GraphQL over SSE.
func (h *Handler) serveEvents(ctx context.Context, w http.ResponseWriter, headBytes int64, op operation) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	unregister := context.AfterFunc(h.streams, cancel)
	defer unregister()
	refuse := func(response *graphql.Response) { writeResponse(w, eventStream, statusOf(response), response) }
	ctx, _, err := h.Accounts.AuthenticateStream(ctx, clientOf(ctx).token)
	if err != nil {
		refuse(h.errorResponse(ctx, err))
		return
	}
	endStream, err := h.beginStream(ctx, headBytes)
	if err != nil {
		refuse(h.errorResponse(ctx, err))
		return
	}
	defer endStream()
	ctx, feed, refusal := h.openFeed(ctx, op)
	if refusal != nil {
		refuse(refusal)
		return
	}
	defer feed.close()

	events := startEventStream(w)
	err = events.forward(ctx, feed)
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if events.broken || errors.Is(err, context.Canceled) || errors.Is(err, account.ErrRecheck) {
		return // A stream that ends without "complete" makes its client reconnect.
	}
	events.next(h.errorResponse(ctx, err))
	events.complete()
}

// forward sends a feed's responses until ctx ends, the feed fails, or the stream is broken.
func (e *eventWriter) forward(ctx context.Context, from *feed) error {
	ticker := time.NewTicker(heartbeatInterval)
	defer ticker.Stop()
	for !e.broken {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
			e.heartbeat()
		case <-from.ready:
			response, err := from.next(ctx)
			if err != nil {
				return err
			}
			if response != nil {
				e.next(response)
			}
		}
	}
	return nil
}

// eventWriter writes server-sent events, and flushes each one.
type eventWriter struct {
	w      http.ResponseWriter
	broken bool
}

func startEventStream(w http.ResponseWriter) *eventWriter {
	w.Header().Set("Content-Type", eventStream+"; charset=utf-8")
	w.Header().Set("X-Accel-Buffering", "no") // Or nginx holds events back.
	e := &eventWriter{w: w}
	e.heartbeat()
	return e
}

// heartbeat sends an empty comment, which clients ignore.
func (e *eventWriter) heartbeat() { e.write(net.Buffers{[]byte(":\n\n")}) }

func (e *eventWriter) next(response *graphql.Response) {
	e.write(encodeResponse("event: next\ndata: ", response, "\n\n"))
}

func (e *eventWriter) complete() { e.write(net.Buffers{[]byte("event: complete\ndata:\n\n")}) }

func (e *eventWriter) write(event net.Buffers) {
	control := http.NewResponseController(e.w)
	deadlineErr := control.SetWriteDeadline(time.Now().Add(2 * heartbeatInterval))
	_, writeErr := event.WriteTo(e.w)
	e.broken = errors.Join(deadlineErr, writeErr, control.Flush()) != nil
}
