package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// This file and sse.go replace gqlgen's transports, which echo and log a
// malformed body, passwords included, and use statuses that GraphQL over HTTP forbids.

const (
	maxBodyBytes = 4 << 20

	plainJSON    = "application/json"
	responseJSON = "application/graphql-response+json"
	eventStream  = "text/event-stream"
)

// requestError says why an HTTP request is rejected before its operation runs.
type requestError struct {
	status  int
	message string
}

func (h *Handler) serveRequest(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	mediaType, streams := negotiate(r)
	reject := func(invalid *requestError) {
		if invalid.status == http.StatusMethodNotAllowed {
			w.Header().Set("Allow", "GET, POST")
		}
		response := h.errorResponse(ctx, fault.New(fault.BadRequest, "%s", invalid.message))
		writeResponse(w, mediaType, invalid.status, response)
	}
	params, invalid := readParams(w, r)
	if invalid != nil {
		reject(invalid)
		return
	}
	operation, errs := h.executor.CreateOperationContext(ctx, params)
	ctx = graphql.WithOperationContext(ctx, operation)
	if errs != nil {
		// With application/json, every well-formed request gets 200, even if its document is invalid.
		status := http.StatusOK
		if mediaType == responseJSON {
			status = http.StatusBadRequest
		}
		writeResponse(w, mediaType, status, h.executor.DispatchError(ctx, errs))
		return
	}

	switch kind := operation.Operation.Operation; {
	case r.Method == http.MethodGet && kind != ast.Query:
		reject(&requestError{http.StatusMethodNotAllowed, "GET is for queries only. Use POST."})
	case kind == ast.Subscription && !streams:
		const message = "A subscription needs a WebSocket, or Accept: text/event-stream."
		reject(&requestError{http.StatusNotAcceptable, message})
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

// readParams reads the document and its variables from the URL of a GET, or from the body of a POST.
func readParams(w http.ResponseWriter, r *http.Request) (*graphql.RawParams, *requestError) {
	var (
		params graphql.RawParams
		ok     bool
	)
	switch r.Method {
	case http.MethodGet:
		values := r.URL.Query()
		params.Query = values.Get("query")
		params.OperationName = values.Get("operationName")
		ok = decodeOptionalJSON(values.Get("variables"), &params.Variables) &&
			decodeOptionalJSON(values.Get("extensions"), &params.Extensions)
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

func decodeOptionalJSON(value string, into any) bool {
	return value == "" || decodeJSON([]byte(value), into)
}

// decodeJSON reports whether data is one JSON value, in text that a database can store.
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
		return slices.Concat([]byte(`{"data":`), response.Data, []byte(`}`))
	}
	body := map[string]any{"errors": response.Errors}
	if len(response.Data) > 0 {
		body["data"] = response.Data
	}
	encoded, _ := json.Marshal(body) // Strings, numbers and finished JSON always encode.
	return encoded
}
