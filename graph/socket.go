package graph

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/coder/websocket"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/identity/account"
)

// closeForbidden tells a graphql-ws client that its credential is no good.
const closeForbidden = 4403

func (h *Handler) serveSocket(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	clientOf(ctx).cookieWriter = nil // The headers are long gone when an operation runs.
	s := &socket{Handler: h}
	transport.Websocket{
		Implementation:   s,
		InitFunc:         s.init,
		InitTimeout:      10 * time.Second,
		PingPongInterval: heartbeatInterval,
		PayloadReadLimit: new(int64(maxBodyBytes)),
	}.Do(w, r.WithContext(ctx), presentingExecutor{h.executor, h})
}

// socket keeps hold of one connection, to close it with a code that says why.
type socket struct {
	*Handler
	conn transport.WebsocketConn
}

// Accept takes any origin, as the cookie has already been denied to foreign ones.
func (s *socket) Accept(w http.ResponseWriter, r *http.Request, options transport.WebsocketAcceptOptions) (_ transport.WebsocketConn, err error) {
	accepter := transport.CoderWebsocketImplementation{AcceptOptions: websocket.AcceptOptions{InsecureSkipVerify: true}}
	s.conn, err = accepter.Accept(w, r, options)
	return s.conn, err
}

func (s *socket) init(ctx context.Context, payload transport.InitPayload) (context.Context, *transport.InitPayload, error) {
	client := clientOf(ctx)
	if authorization := payload.Authorization(); authorization != "" {
		client.token = api.BearerToken(authorization)
	}
	watched, err := s.Accounts.Watch(ctx, client.token)
	if err != nil {
		code, shown := closeForbidden, s.publicError(ctx, err).Message
		if !errors.Is(err, account.ErrSignedOut) {
			code = int(websocket.StatusTryAgainLater)
		}
		return transport.WithWebsocketCloseCode(ctx, code), nil, errors.New(shown)
	}
	go func() {
		select {
		case <-s.streams.Done():
			s.conn.WriteClose(int(websocket.StatusGoingAway), "the server is stopping")
		case <-watched.Done():
			if errors.Is(context.Cause(watched), account.ErrSignedOut) {
				s.conn.WriteClose(closeForbidden, "signed out")
			} else {
				s.conn.WriteClose(int(websocket.StatusServiceRestart), "connect again")
			}
		}
	}()
	return ctx, nil, nil
}

// presentingExecutor passes a document's errors through the presenter, which gqlgen's
// socket does only for some of them.
type presentingExecutor struct {
	graphql.GraphExecutor
	h *Handler
}

func (p presentingExecutor) CreateOperationContext(ctx context.Context, params *graphql.RawParams) (*graphql.OperationContext, gqlerror.List) {
	operation, errs := p.GraphExecutor.CreateOperationContext(ctx, params)
	for i, err := range errs {
		errs[i] = p.h.presentError(graphql.WithOperationContext(ctx, operation), err)
	}
	return operation, errs
}
