package graph

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

func TestDocumentErrorsNeverQuoteAPassword(t *testing.T) {
	signIn := func(input string) string { return `mutation { signIn(input: ` + input + `) { token } }` }
	for _, c := range []struct{ query, want string }{
		{signIn(`{username: "a", password "hunter2"}`), "syntax error"},
		{signIn(`{username: "a", password: hunter2}`), "wrong type"},
		{signIn(`{username: "a", password: ["hunter2"]}`), "wrong type"},
		{`mutation { passwordChange(currentPassword: "a", newPassword: hunter2) { __typename } }`, "wrong type"},
		// Messages that quote no password stay exact.
		{signIn(`{password: "hunter2"}`), "username"},
		{`{ links(first: "many") { totalCount } }`, "many"},
	} {
		request, err := json.Marshal(map[string]string{"query": c.query})
		if err != nil {
			t.Fatal(err)
		}
		body := serve(post(plainJSON, string(request)), "").Body.String()
		if strings.Contains(body, "hunter2") || !strings.Contains(body, c.want) {
			t.Errorf("%s: got %s, want %q and no password", c.query, body, c.want)
		}
		if !strings.Contains(body, `"locations"`) {
			t.Errorf("%s: no location in %s", c.query, body)
		}
	}
}

func TestPublicErrorsHaveACodeAndHideInternals(t *testing.T) {
	limited := fault.New(fault.RateLimited, "Slow down.")
	limited.RetryAfter = 7
	for _, c := range []struct {
		err        error
		extensions string
		logged     bool
	}{
		{fault.New(fault.Forbidden, "No."), "map[code:FORBIDDEN]", false},
		{fmt.Errorf("secret: %w", fault.New(fault.Forbidden, "No.")), "map[code:FORBIDDEN]", false},
		{fault.At("alias", fault.Invalid, "Too long."), "map[code:BAD_REQUEST]", false},
		{limited, "map[code:RATE_LIMITED retryAfter:7]", false},
		{errors.New("secret"), "map[code:INTERNAL]", true},
		{panicToError(t.Context(), "secret"), "map[code:INTERNAL]", true},
	} {
		var log strings.Builder
		h := NewHandler(Options{Log: slog.New(slog.NewTextHandler(&log, nil))})
		shown := h.publicError(t.Context(), c.err)
		if fmt.Sprint(shown.Extensions) != c.extensions || strings.Contains(shown.Message, "secret") {
			t.Errorf("%v: got %q with %v, want %s", c.err, shown.Message, shown.Extensions, c.extensions)
		}
		if strings.Contains(log.String(), "secret") != c.logged {
			t.Errorf("%v: the log has %q", c.err, &log)
		}
	}
}
