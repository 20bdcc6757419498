package graph

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

const (
	// operationTimeout bounds a query or mutation, and separately its wait for a turn.
	operationTimeout = 30 * time.Second
	// maxDecodedBytes is more than the largest body takes if it is filled with two-letter strings.
	maxDecodedBytes = 56 << 20
	// quickRequestBytes is the size up to which a request is parsed without waiting for a core.
	quickRequestBytes = 512
	maxDocumentErrors = 100
)

var (
	errMalformed = fault.New(fault.BadRequest,
		`The request is not valid: expected JSON in UTF-8, with "query" a string and "variables" an object.`)
	errNoQuery       = fault.New(fault.BadRequest, `The request has no "query".`)
	errTooManyValues = fault.New(fault.BadRequest, "The request holds too many JSON values. Send less at a time.")
)

// operation is a request that has been decoded and validated.
type operation struct {
	*graphql.OperationContext
	// bytes estimates the memory that its document and variables hold.
	bytes int64
	// rejection, if set, says why the document or its variables are not valid.
	rejection *graphql.Response
}

func (o operation) kind() ast.Operation { return o.Operation.Operation }

// prepare decodes and validates a request, once it has charged the context's memory scope for that.
func (h *Handler) prepare(ctx context.Context, request []byte) (operation, error) {
	size := api.DecodedBytes(request)
	if size > maxDecodedBytes {
		return operation{}, errTooManyValues
	}
	if len(request) > quickRequestBytes {
		release, err := h.cores.AcquireWithin(ctx, 1, operationTimeout)
		if err != nil {
			return operation{}, err
		}
		defer release()
	}
	if err := fair.ChargeMemory(ctx, size); err != nil {
		return operation{}, err
	}
	params, err := decodeParams(request)
	if err != nil {
		return operation{}, err
	}
	const bytesPerCharacter, charactersPerToken = 32, 8
	documentBytes := int64(bytesPerCharacter * min(len(params.Query), charactersPerToken*maxTokens))
	if err := fair.ChargeMemory(ctx, documentBytes); err != nil {
		return operation{}, err
	}

	ctx = graphql.StartOperationTrace(ctx)
	parsed, errs := h.executor.CreateOperationContext(ctx, params)
	prepared := operation{OperationContext: parsed, bytes: size + documentBytes}
	if errs != nil {
		errs = errs[:min(len(errs), maxDocumentErrors)]
		prepared.rejection, err = buildAnswer(ctx, func(ctx context.Context) *graphql.Response {
			return h.executor.DispatchError(graphql.WithOperationContext(ctx, parsed), errs)
		})
	}
	return prepared, err
}

// decodeParams takes one JSON object, in text that a database can store.
func decodeParams(data []byte) (*graphql.RawParams, error) {
	var params graphql.RawParams
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if !text.Storable(string(data)) || decoder.Decode(&params) != nil || decoder.More() {
		return nil, errMalformed
	}
	if params.Query == "" {
		return nil, errNoQuery
	}
	return &params, nil
}

// execute runs a query or mutation. The response stays charged until the context's memory scope closes.
func (h *Handler) execute(ctx context.Context, op operation) *graphql.Response {
	release, err := h.fields.AcquireWithin(ctx, int64(estimate(op.OperationContext).fields), operationTimeout)
	if err != nil {
		return h.errorResponse(ctx, err)
	}
	defer release()
	response, err := buildAnswer(ctx, func(ctx context.Context) *graphql.Response {
		if answerOf(ctx).addObjects(ctx, 1, op.Operation.SelectionSet) != nil {
			return nil
		}
		respond, ctx := h.executor.DispatchOperation(ctx, op.OperationContext)
		return respond(ctx)
	})
	if err == nil {
		return response
	}
	response = h.errorResponse(ctx, err)
	response.Data = json.RawMessage("null")
	if op.kind() == ast.Mutation {
		response.Errors[0].Message += " Any changes that the request had made by then are kept."
	}
	return response
}
