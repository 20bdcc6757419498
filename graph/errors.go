package graph

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// presentError turns any error into what the client may see, with its place in the document.
func (h *Handler) presentError(ctx context.Context, err error) *gqlerror.Error {
	original, _ := errors.AsType[*gqlerror.Error](err)
	if original == nil {
		original = gqlerror.WrapPath(graphql.GetPath(ctx), err)
	}
	if fault.As(err) == nil && isRequestError(ctx) {
		err = fault.New(fault.BadRequest, "%s", redactedMessage(ctx, original))
	}
	shown := h.publicError(ctx, err)
	shown.Path, shown.Locations = original.Path, original.Locations
	return shown
}

// publicError gives an error its code. An unexpected error is logged, and its text is hidden from the client.
func (h *Handler) publicError(ctx context.Context, err error) *gqlerror.Error {
	f := database.PublicError(ctx, h.Log, err)
	code := f.Code
	if f.Correctable() {
		code = fault.BadRequest // The more exact codes are only for the userErrors of a payload.
	}
	shown := &gqlerror.Error{Message: f.Message, Extensions: map[string]any{"code": code}}
	if f.RetryAfter > 0 {
		shown.Extensions["retryAfter"] = f.RetryAfter
	}
	return shown
}

// isRequestError reports whether an error arose in reading the document, its
// variables or a field's arguments, and so before any code of ours ran.
func isRequestError(ctx context.Context) bool {
	field := graphql.GetFieldContext(ctx)
	if field == nil || field.Field.Field == nil {
		return true
	}
	return field.Args == nil && len(field.Field.Definition.Arguments) > 0
}

// redactedMessage returns the parser's message, unless that could quote a password.
func redactedMessage(ctx context.Context, err *gqlerror.Error) string {
	if !mentionsPassword(ctx) {
		return err.Message
	}
	switch {
	case err.Extensions["code"] == errcode.ParseFailed:
		return "The document has a syntax error at the given location."
	case err.Rule == "ValuesOfCorrectType" && !strings.HasPrefix(err.Message, "Field "):
		return "The value at the given location has the wrong type."
	default:
		return err.Message
	}
}

func mentionsPassword(ctx context.Context) bool {
	if !graphql.HasOperationContext(ctx) {
		return false
	}
	return strings.Contains(strings.ToLower(graphql.GetOperationContext(ctx).RawQuery), "password")
}

func panicToError(_ context.Context, cause any) error {
	return fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
}
