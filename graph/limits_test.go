package graph

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/platform/fair"
)

type variables = map[string]any

// handlerWithoutServices can check and reject requests, but cannot run an operation.
func handlerWithoutServices() *Handler {
	return NewHandler(Options{
		Gate:   api.NewGate(nil, nil),
		Memory: fair.NewMemoryBudget(64<<20, 64<<20, nil),
		Log:    slog.New(slog.DiscardHandler),
	})
}

// prepare parses and validates an operation and applies the limits, without running it.
func prepare(t *testing.T, query string, vars variables) (*graphql.OperationContext, gqlerror.List) {
	ctx := graphql.StartOperationTrace(t.Context())
	params := &graphql.RawParams{Query: query, Variables: vars}
	return handlerWithoutServices().executor.CreateOperationContext(ctx, params)
}

// checkRejection expects errs to contain want, or to be empty if want is.
func checkRejection(t *testing.T, name string, errs gqlerror.List, want string) {
	t.Helper()
	if (len(errs) == 0) != (want == "") || !strings.Contains(errs.Error(), want) {
		t.Errorf("%s: got %q, want %q", name, errs.Error(), want)
	}
}

const signInField = `signIn(input: {username: "a", password: "b"}) { token }`

func TestCostOfOperations(t *testing.T) {
	for _, c := range []struct {
		name, query string
		vars        variables
		want        int
	}{
		{"type name", `{ __typename }`, nil, 1},
		{"root field", `{ viewer { id } }`, nil, 1002},
		{"default page", `{ links { nodes { id } } }`, nil, 1101},
		{"first", `{ links(first: 10) { nodes { id } } }`, nil, 1021},
		{"last", `{ links(last: 10) { nodes { id } } }`, nil, 1021},
		{"size in a variable", `query($n: Int) { links(first: $n) { nodes { id } } }`, variables{"n": 10}, 1021},
		{"size in a default", `query($n: Int = 10) { links(first: $n) { nodes { id } } }`, nil, 1021},
		{"oversized page", `{ links(first: 100000) { nodes { id } } }`, nil, 1401},
		{"negative size lowers nothing", `{ links(first: -9) { nodes { id } } }`, nil, 1003},
		{"nested pages", `{ links(first: 10) { nodes { history(first: 10) { nodes { id } } } } }`, nil, 1221},
		{"list without pages", `{ link(id: "1") { codes { code } } }`, nil, 1007},
		{"fragment", `{ links(first: 10) { nodes { ...f } } } fragment f on Link { id }`, nil, 1031},
		{"inline fragment", `{ links(first: 10) { nodes { ... on Link { id } } } }`, nil, 1031},
		{"batch", `mutation { linksTrash(ids: [1, 2, 3]) { results { link { id } } } }`, nil, 1070},
		{"password hash", `mutation { ` + signInField + ` }`, nil, 21_002},
	} {
		operation, errs := prepare(t, c.query, c.vars)
		if errs != nil {
			t.Fatalf("%s: %v", c.name, errs)
		}
		estimator := costEstimator{variables: operation.Variables}
		estimator.walk(operation.Operation.SelectionSet, 1, 1)
		if estimator.cost != c.want {
			t.Errorf("%s costs %d, want %d", c.name, estimator.cost, c.want)
		}
	}
}

func TestLimitsHoldAtTheirBoundaries(t *testing.T) {
	aliased := func(n int, field string) string {
		var fields strings.Builder
		for i := range n {
			fmt.Fprintf(&fields, "f%d: %s ", i, field)
		}
		return "{ " + fields.String() + "}"
	}
	nested := func(depth int) string {
		return `{ __type(name: "Link") {` + strings.Repeat("ofType {", depth-2) + "name" + strings.Repeat("}", depth)
	}
	withStatuses := func(n int) string {
		return "{ links(filter: {status: [" + strings.Repeat("ACTIVE ", n) + "]}) { totalCount } }"
	}
	doubling := "{ ...f0 } fragment f30 on Query { __typename }"
	for i := range 30 {
		doubling += fmt.Sprintf(" fragment f%d on Query { ...f%d ...f%[2]d }", i, i+1)
	}
	for _, c := range []struct{ name, query, want string }{
		{"introspection", introspection.Query, ""},
		{"20 deep", nested(20), ""},
		{"21 deep", nested(21), "20 fields deep"},
		{"deep field before a shallow one", strings.TrimSuffix(nested(21), "}") + " __typename }", "20 fields deep"},
		{"199 root fields", aliased(199, "viewer { id }"), ""},
		{"10 queries for each workspace", "{ workspaces " + aliased(10, "groupRoles { role }") + " }", "complexity"},
		{"200 root fields", aliased(200, "viewer { id }"), "complexity"},
		{"9 password hashes", "mutation " + aliased(9, signInField), ""},
		{"10 password hashes", "mutation " + aliased(10, signInField), "complexity"},
		{"fragments that double", doubling, "complexity"},
		{"250 repeats", aliased(250, "__typename"), ""},
		{"251 repeats", aliased(251, "__typename"), "repeats a name"},
		{"repeats in arguments", withStatuses(300), ""},
		{"too many tokens", withStatuses(5000), "token limit"},
	} {
		_, errs := prepare(t, c.query, nil)
		checkRejection(t, c.name, errs, c.want)
	}
}

func TestEnumsInVariablesMustMatchExactly(t *testing.T) {
	const query = `query($order: LinkOrder! = NEWEST, $filter: LinkFilter) {
		links(orderBy: $order, filter: $filter) { totalCount } }`
	for _, c := range []struct {
		vars variables
		want string
	}{
		{nil, ""},
		{variables{"order": "OLDEST"}, ""},
		{variables{"order": "oldest"}, "oldest is not a valid LinkOrder"},
		{variables{"filter": nil}, ""},
		{variables{"filter": variables{"search": "active", "status": []any{"ACTIVE", "TRASHED"}}}, ""},
		{variables{"filter": variables{"status": []any{"ACTIVE", "Trashed"}}}, "Trashed is not a valid LinkStatus"},
		{variables{"filter": variables{"status": []any{"active", "TRASHED"}}}, "active is not a valid LinkStatus"},
	} {
		_, errs := prepare(t, query, c.vars)
		checkRejection(t, fmt.Sprint(c.vars), errs, c.want)
	}
}
