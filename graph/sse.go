package graph

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/linnetlinks/linnet/server/identity/account"
)

// heartbeatInterval keeps proxies from closing a quiet stream, and finds clients that are gone.
const heartbeatInterval = 20 * time.Second

const (
	// heartbeatEvent is an empty comment, which clients ignore.
	heartbeatEvent = ":\n\n"
	nextEvent      = "event: next\ndata: "
	endOfEvent     = "\n\n"
	completeEvent  = "event: complete\ndata:\n\n"
)

// serveEvents runs a subscription in the "distinct connections" mode of GraphQL over SSE. It takes the connection over
// and returns, because net/http's buffers and stack would more than double what a stream holds.
func (h *Handler) serveEvents(ctx context.Context, w http.ResponseWriter, headBytes int64, op operation) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	held := request{releases: []func(){cancel}}
	ctx, feed, refusal := h.openEvents(ctx, headBytes, op, &held)
	if refusal != nil {
		held.finish()
		writeResponse(w, eventStream, statusOf(refusal), refusal)
		return
	}
	conn, err := takeOverForEvents(w)
	if err != nil {
		held.finish()
		h.Log.DebugContext(ctx, "an event stream could not start", "error", err)
		return
	}
	clientOf(ctx).cookieWriter = nil
	go func() {
		defer cancel()
		var unexpected [1]byte
		_, _ = conn.Read(unexpected[:]) // A client sends nothing more, so this returns when it leaves.
	}()
	go func() {
		defer held.finish()
		defer conn.Close()
		unregister := context.AfterFunc(h.streams, cancel)
		defer unregister()
		defer func() {
			if cause := recover(); cause != nil {
				h.Log.ErrorContext(ctx, "an event stream failed", "error", panicToError(ctx, cause))
			}
		}()
		h.sendEvents(ctx, conn, feed)
	}()
}

// openEvents starts a subscription, or returns the response that refuses it. The returned context ends with the
// credential.
func (h *Handler) openEvents(
	ctx context.Context, headBytes int64, op operation, held *request,
) (context.Context, *feed, *graphql.Response) {
	ctx, _, err := h.Accounts.AuthenticateStream(ctx, clientOf(ctx).token)
	if err != nil {
		return ctx, nil, h.errorResponse(ctx, err)
	}
	endStream, err := h.beginStream(ctx, headBytes)
	if err != nil {
		return ctx, nil, h.errorResponse(ctx, err)
	}
	held.releases = append(held.releases, endStream)
	ctx, feed, refusal := h.openFeed(ctx, op)
	if refusal == nil {
		held.releases = append(held.releases, feed.close)
	}
	return ctx, feed, refusal
}

// takeOverForEvents sends the head of a response whose body lasts until the returned connection is closed.
func takeOverForEvents(w http.ResponseWriter) (net.Conn, error) {
	w.Header().Set("Content-Type", eventStream+"; charset=utf-8")
	w.Header().Set("X-Accel-Buffering", "no")       // Or nginx holds events back.
	w.Header().Set("Transfer-Encoding", "identity") // net/http then sends "Connection: close", and no chunks.
	control := http.NewResponseController(w)
	if _, err := io.WriteString(w, heartbeatEvent); err != nil {
		return nil, err
	}
	if err := control.Flush(); err != nil {
		return nil, err
	}
	conn, _, err := control.Hijack()
	return conn, err
}

// sendEvents sends a feed's responses, and then the error that ended it.
func (h *Handler) sendEvents(ctx context.Context, conn net.Conn, from *feed) {
	err := forwardEvents(ctx, conn, from)
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	// A stream that ends without "complete" makes its client reconnect.
	if err != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, account.ErrRecheck) {
		writeEvent(conn, encodeResponse(nextEvent, h.errorResponse(ctx, err), endOfEvent+completeEvent))
	}
}

// forwardEvents returns the error of ctx or the feed, or nil if the connection is broken.
func forwardEvents(ctx context.Context, conn net.Conn, from *feed) error {
	ticker := time.NewTicker(heartbeatInterval)
	defer ticker.Stop()
	for sent := true; sent; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticker.C:
			sent = writeEvent(conn, net.Buffers{[]byte(heartbeatEvent)})
		case <-from.ready:
			response, err := from.next(ctx)
			if err != nil {
				return err
			}
			if response != nil {
				sent = writeEvent(conn, encodeResponse(nextEvent, response, endOfEvent))
			}
		}
	}
	return nil
}

func writeEvent(conn net.Conn, event net.Buffers) (sent bool) {
	deadlineErr := conn.SetWriteDeadline(time.Now().Add(2 * heartbeatInterval))
	joined := joinIfSmall(event)
	_, writeErr := joined.WriteTo(conn)
	return errors.Join(deadlineErr, writeErr) == nil
}
