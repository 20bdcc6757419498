package graph

import (
	"context"
	"net/http"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/linnetlinks/linnet/graph/generated"
	"github.com/linnetlinks/linnet/server/platform/fair"
)

// maxWaiting is above the number of requests and subscriptions that one caller can have.
const maxWaiting = 50_000

// Handler serves /graphql.
type Handler struct {
	*Options
	executor *executor.Executor
	// fields bounds the fields that running operations may resolve, each of which can take a goroutine.
	fields *fair.Semaphore
	// cores bounds the work that only computes: decoding, validation, introspection and subscriptions' messages.
	cores *fair.Semaphore
	// streamMemory bounds the bytes that sockets, event streams and subscriptions hold while they are open.
	streamMemory *fair.Semaphore
	// streams is cancelled by EndStreams.
	streams context.Context
	// EndStreams closes every socket and event stream, which would otherwise never finish.
	EndStreams context.CancelFunc
}

// NewHandler returns the API.
func NewHandler(options Options) *Handler {
	cores := fair.Cores()
	h := &Handler{
		Options: &options,
		fields: fair.NewSemaphore(fair.Limits{
			Resource: "field slots", Total: 4 * maxCost, PerCaller: maxCost, MaxWaiting: maxWaiting,
		}),
		cores: fair.NewSemaphore(fair.Limits{
			Resource: "cores", Total: max(4, cores), PerCaller: max(1, cores/2), MaxWaiting: maxWaiting,
		}),
		streamMemory: fair.NewSemaphore(fair.Limits{
			Resource: "memory for streams", Total: streamBytesOfNode, PerCaller: streamBytesOfAccount,
			Parent: options.AllMemory,
		}),
	}
	h.streams, h.EndStreams = context.WithCancel(context.Background())
	schema := generated.NewExecutableSchema(generated.Config{Resolvers: root{h.Options}})
	h.executor = executor.New(schema)
	h.executor.SetParserTokenLimit(maxTokens)
	h.executor.Use(exactEnums{schema.Schema()})
	h.executor.Use(costLimit{})
	h.executor.SetQueryCache(newQueryCache())
	h.executor.SetErrorPresenter(h.presentChargedError)
	h.executor.SetRecoverFunc(panicToError)
	h.executor.Use(extension.Introspection{})
	h.executor.AroundRootFields(h.runRootField)
	h.executor.AroundFields(chargeField)
	return h
}

// Meters returns the budgets that only GraphQL draws on.
func (h *Handler) Meters() []fair.Meter { return []fair.Meter{h.fields, h.cores, h.streamMemory} }

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx := context.WithValue(r.Context(), clientKey{}, newClient(w, r, h.Site))
	if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		h.serveSocket(w, r.WithContext(ctx))
	} else {
		h.serveRequest(w, r.WithContext(ctx))
	}
}

func (h *Handler) errorResponse(ctx context.Context, err error) *graphql.Response {
	return &graphql.Response{Errors: gqlerror.List{h.publicError(ctx, err)}}
}
