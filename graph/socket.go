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

// closeForbidden tells a graphql-ws client that its credential is not valid.
const closeForbidden = 4403

func (h *Handler) serveSocket(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	clientOf(ctx).cookieWriter = nil // The response headers are sent before any operation runs.
	s := &socket{Handler: h}
	transport.Websocket{
		Implementation:   s,
		InitFunc:         s.init,
		InitTimeout:      10 * time.Second,
		PingPongInterval: heartbeatInterval,
		PayloadReadLimit: new(int64(maxBodyBytes)),
	}.Do(w, r.WithContext(ctx), presentingExecutor{h.executor, h})
}

// socket holds one WebSocket connection, so that it can be closed with a code that says why.
type socket struct {
	*Handler
	conn transport.WebsocketConn
}

// Accept allows any origin. That is safe because newClient ignores the cookie of a request from another site.
func (s *socket) Accept(
	w http.ResponseWriter, r *http.Request, options transport.WebsocketAcceptOptions,
) (transport.WebsocketConn, error) {
	accepter := transport.CoderWebsocketImplementation{AcceptOptions: websocket.AcceptOptions{InsecureSkipVerify: true}}
	conn, err := accepter.Accept(w, r, options)
	s.conn = conn
	return conn, err
}

// init checks the credential in connection_init. From then on, the socket is closed when that credential ends or the
// server stops.
func (s *socket) init(
	ctx context.Context, payload transport.InitPayload,
) (context.Context, *transport.InitPayload, error) {
	client := clientOf(ctx)
	if authorization := payload.Authorization(); authorization != "" {
		client.token = api.BearerToken(authorization)
	}
	watched, err := s.Accounts.AuthenticateStream(ctx, client.token)
	if err != nil {
		code := closeForbidden
		if !errors.Is(err, account.ErrSignedOut) {
			code = int(websocket.StatusTryAgainLater)
		}
		return transport.WithWebsocketCloseCode(ctx, code), nil, errors.New(s.publicError(ctx, err).Message)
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

func (p presentingExecutor) CreateOperationContext(
	ctx context.Context, params *graphql.RawParams,
) (*graphql.OperationContext, gqlerror.List) {
	operation, errs := p.GraphExecutor.CreateOperationContext(ctx, params)
	for i, err := range errs {
		errs[i] = p.h.presentError(graphql.WithOperationContext(ctx, operation), err)
	}
	return operation, errs
}
