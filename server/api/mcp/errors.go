package mcp

import (
	"fmt"
	"maps"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// writeError refuses a request before any of its messages has run. So the JSON-RPC error has no id.
func writeError(w http.ResponseWriter, f *fault.Error) {
	status, code := api.StatusOf(f), jsonrpc.CodeInvalidRequest
	if status >= http.StatusInternalServerError {
		code = jsonrpc.CodeInternalError
	}
	if f.Code == fault.Unauthenticated {
		f = fault.New(f.Code, "Send a valid API token in the header “Authorization: Bearer TOKEN”.")
	}
	maps.Copy(w.Header(), api.HeadersOf(f))
	failure := map[string]any{"code": code, "message": describe(f)}
	api.WriteJSON(w, status, "application/json", map[string]any{"jsonrpc": "2.0", "error": failure})
}

// describe words a fault for a model: its code, the argument to correct, and how long to wait.
func describe(f *fault.Error) string {
	message := string(f.Code)
	if f.Field != "" {
		message += " (" + f.Field + ")"
	}
	message += ": " + f.Message
	if f.RetryAfter > 0 {
		message += fmt.Sprintf(" Retry after %d seconds.", f.RetryAfter)
	}
	return message
}
