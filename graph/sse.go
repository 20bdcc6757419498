package graph

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/linnetlinks/linnet/server/identity/account"
)

// heartbeatInterval keeps proxies from closing a quiet stream, and finds clients that are gone.
const heartbeatInterval = 20 * time.Second

// serveEvents runs a subscription in the "distinct connections" mode of GraphQL over SSE.
func (h *Handler) serveEvents(ctx context.Context, w http.ResponseWriter, operation *graphql.OperationContext) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	unregister := context.AfterFunc(h.streams, cancel)
	defer unregister()
	ctx, err := h.Accounts.AuthenticateStream(ctx, clientOf(ctx).token)
	if err != nil {
		response := h.errorResponse(ctx, err)
		writeResponse(w, eventStream, statusOf(response), response)
		return
	}

	respond, operationCtx := h.executor.DispatchOperation(ctx, operation)
	responses := make(chan *graphql.Response)
	go func() {
		defer close(responses)
		for response := respond(operationCtx); response != nil; response = respond(operationCtx) {
			responses <- response
		}
	}()
	events := startEventStream(w)
	ticker := time.NewTicker(heartbeatInterval)
	defer ticker.Stop()
	for open := true; open; {
		var response *graphql.Response
		select {
		case <-ticker.C:
			events.heartbeat()
		case response, open = <-responses:
		}
		if response != nil {
			events.next(response)
		}
		if events.broken {
			cancel()
		}
	}
	if cause := context.Cause(ctx); errors.Is(cause, account.ErrSignedOut) {
		events.next(h.errorResponse(ctx, cause))
	}
	// A stream that ends without "complete" makes its client reconnect.
	if h.streams.Err() == nil && !errors.Is(context.Cause(ctx), account.ErrRecheck) {
		events.complete()
	}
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
func (e *eventWriter) heartbeat() { e.write(":\n\n") }

func (e *eventWriter) next(response *graphql.Response) {
	e.write("event: next\ndata: " + string(encodeResponse(response)) + "\n\n")
}

func (e *eventWriter) complete() { e.write("event: complete\ndata:\n\n") }

func (e *eventWriter) write(event string) {
	control := http.NewResponseController(e.w)
	deadlineErr := control.SetWriteDeadline(time.Now().Add(2 * heartbeatInterval))
	_, writeErr := io.WriteString(e.w, event)
	e.broken = errors.Join(deadlineErr, writeErr, control.Flush()) != nil
}
