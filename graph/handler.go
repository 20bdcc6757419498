package graph

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/linnetlinks/linnet/graph/generated"
)

// operationTimeout bounds a query or mutation.
const operationTimeout = 30 * time.Second

// Handler serves /graphql.
type Handler struct {
	*Options
	executor *executor.Executor
	// streams is cancelled by EndStreams.
	streams context.Context
	// EndStreams closes every socket and event stream, which would otherwise never finish.
	EndStreams context.CancelFunc
}

// NewHandler returns the API.
func NewHandler(options Options) *Handler {
	h := &Handler{Options: &options}
	h.streams, h.EndStreams = context.WithCancel(context.Background())
	schema := generated.NewExecutableSchema(generated.Config{Resolvers: root{h.Options}})
	h.executor = executor.New(schema)
	h.executor.SetParserTokenLimit(maxTokens)
	h.executor.Use(exactEnums{schema.Schema()})
	h.executor.Use(costLimit{})
	h.executor.SetQueryCache(newQueryCache())
	h.executor.SetErrorPresenter(h.presentError)
	h.executor.SetRecoverFunc(panicToError)
	h.executor.Use(extension.Introspection{})
	h.executor.AroundFields(limitText)
	h.executor.AroundOperations(h.limitRunning)
	h.executor.AroundOperations(h.authenticate)
	return h
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx := context.WithValue(graphql.StartOperationTrace(r.Context()), clientKey{}, newClient(w, r, h.Site))
	if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		h.serveSocket(w, r.WithContext(ctx))
	} else {
		h.serveRequest(w, r.WithContext(ctx))
	}
}

// authenticate runs for each operation, so one on an old socket is checked like a new request.
func (h *Handler) authenticate(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	caller, err := h.Accounts.Authenticate(ctx, clientOf(ctx).token)
	if err != nil {
		return h.rejectOperation(ctx, err)
	}
	ctx, releaseMemory := h.Memory.Open(caller.Attribute(ctx))
	context.AfterFunc(ctx, releaseMemory)
	respond := next(withLoaders(context.WithValue(ctx, callerKey{}, caller)))
	if graphql.GetOperationContext(ctx).Operation.Operation == ast.Subscription {
		return respond
	}
	return func(ctx context.Context) *graphql.Response {
		ctx, cancel := context.WithTimeout(ctx, operationTimeout)
		defer cancel()
		return respond(ctx)
	}
}

func (h *Handler) rejectOperation(ctx context.Context, err error) graphql.ResponseHandler {
	return graphql.OneShot(h.errorResponse(ctx, err))
}

func (h *Handler) errorResponse(ctx context.Context, err error) *graphql.Response {
	return &graphql.Response{Errors: gqlerror.List{h.publicError(ctx, err)}}
}
