package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// This file and sse.go stand in for gqlgen's transports, which echo and log a
// malformed body, passwords included, and use statuses that GraphQL over HTTP forbids.

const (
	maxBodyBytes = 4 << 20

	plainJSON    = "application/json"
	responseJSON = "application/graphql-response+json"
	eventStream  = "text/event-stream"
)

// requestError is a request that never reaches GraphQL.
type requestError struct {
	status  int
	message string
}

func (h *Handler) serveRequest(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	mediaType, streams := negotiate(r)
	refuse := func(why *requestError) {
		if why.status == http.StatusMethodNotAllowed {
			w.Header().Set("Allow", "GET, POST")
		}
		writeResponse(w, mediaType, why.status, h.errorResponse(ctx, fault.New(fault.BadRequest, "%s", why.message)))
	}
	params, why := readParams(w, r)
	if why != nil {
		refuse(why)
		return
	}
	operation, errs := h.executor.CreateOperationContext(ctx, params)
	ctx = graphql.WithOperationContext(ctx, operation)
	if errs != nil {
		// The older media type has 200 for anything that is a well-formed request.
		status := http.StatusOK
		if mediaType == responseJSON {
			status = http.StatusBadRequest
		}
		writeResponse(w, mediaType, status, h.executor.DispatchError(ctx, errs))
		return
	}

	switch kind := operation.Operation.Operation; {
	case r.Method == http.MethodGet && kind != ast.Query:
		refuse(&requestError{http.StatusMethodNotAllowed, "GET is for queries only. Use POST."})
	case kind == ast.Subscription && !streams:
		refuse(&requestError{http.StatusNotAcceptable, "A subscription needs a WebSocket, or Accept: text/event-stream."})
	case kind == ast.Subscription:
		h.serveEvents(ctx, w, operation)
	default:
		respond, ctx := h.executor.DispatchOperation(ctx, operation)
		if response := respond(ctx); response != nil {
			writeResponse(w, mediaType, statusOf(response), response)
		}
	}
}

// negotiate returns the media type for a single response, and whether the
// client takes event streams. Many list both, and then want JSON for a query.
func negotiate(r *http.Request) (mediaType string, streams bool) {
	for part := range strings.SplitSeq(r.Header.Get("Accept"), ",") {
		offered, _, _ := mime.ParseMediaType(part)
		streams = streams || offered == eventStream
		if mediaType == "" && (offered == plainJSON || offered == responseJSON) {
			mediaType = offered
		}
	}
	switch {
	case mediaType != "":
		return mediaType, streams
	case streams:
		return eventStream, true
	default:
		return plainJSON, false
	}
}

func readParams(w http.ResponseWriter, r *http.Request) (*graphql.RawParams, *requestError) {
	var (
		params graphql.RawParams
		ok     bool
	)
	switch r.Method {
	case http.MethodGet:
		values := r.URL.Query()
		params.Query, params.OperationName = values.Get("query"), values.Get("operationName")
		ok = (values.Get("variables") == "" || decodeJSON([]byte(values.Get("variables")), &params.Variables)) &&
			(values.Get("extensions") == "" || decodeJSON([]byte(values.Get("extensions")), &params.Extensions))
	case http.MethodPost:
		// No HTML form can send this type, which is a first defence against other sites.
		if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType != plainJSON {
			return nil, &requestError{http.StatusUnsupportedMediaType, "Send Content-Type: application/json."}
		}
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return nil, &requestError{http.StatusRequestEntityTooLarge, "The request is larger than 4 MiB."}
		}
		ok = err == nil && decodeJSON(bytes.TrimPrefix(body, []byte("\ufeff")), &params)
	default:
		return nil, &requestError{http.StatusMethodNotAllowed, "Use POST, or GET for a query."}
	}
	if !ok {
		return nil, &requestError{http.StatusBadRequest,
			`The request is not valid: expected JSON in UTF-8, with "query" a string and "variables" an object.`}
	}
	if params.Query == "" {
		return nil, &requestError{http.StatusBadRequest, `The request has no "query".`}
	}
	return &params, nil
}

func decodeJSON(data []byte, into any) bool {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return text.Storable(string(data)) && decoder.Decode(into) == nil && !decoder.More()
}

// statusOf lets proxies and clients see an outage without reading the body.
func statusOf(response *graphql.Response) int {
	noData := len(response.Data) == 0 || string(response.Data) == "null"
	if noData && len(response.Errors) > 0 && response.Errors[0].Extensions["code"] == fault.Unavailable {
		return http.StatusServiceUnavailable
	}
	return http.StatusOK
}

func writeResponse(w http.ResponseWriter, mediaType string, status int, response *graphql.Response) {
	if status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "5")
	}
	if mediaType == eventStream {
		if status == http.StatusOK {
			events := startEventStream(w)
			events.next(response)
			events.complete()
			return
		}
		mediaType = plainJSON
	}
	w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
	w.WriteHeader(status)
	w.Write(encodeResponse(response))
}

// encodeResponse leaves "data" out if execution never began, as the specification asks.
func encodeResponse(response *graphql.Response) []byte {
	if len(response.Errors) == 0 {
		return append(append([]byte(`{"data":`), response.Data...), '}')
	}
	body := map[string]any{"errors": response.Errors}
	if len(response.Data) > 0 {
		body["data"] = response.Data
	}
	encoded, _ := json.Marshal(body) // Strings, numbers and finished JSON always encode.
	return encoded
}
