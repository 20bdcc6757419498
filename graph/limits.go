package graph

import (
	"context"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/lexer"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/pagination"
)

const (
	maxTokens = 5000
	maxDepth  = 20
	maxCost   = 200_000
	// Validation compares every two fields of the same name, before any other limit applies.
	maxRepeats       = 250
	maxLongTextBytes = 64 << 20
	maxRunning       = 100 // Operations on one socket.

	// A field costs 1, times the sizes of the lists that it is in. These cost more.
	rootCost    = 1000   // It makes queries of its own.
	heavyCost   = 20_000 // It hashes a password, reads many clicks, or describes the whole schema.
	itemCost    = 20     // Each link in a batch.
	assumedListSize = 5      // The assumed size of a list that has no page.
)

// costLimit refuses an operation that is too deep or asks for too much, before it runs.
type costLimit struct{}

func (costLimit) ExtensionName() string                   { return "CostLimit" }
func (costLimit) Validate(graphql.ExecutableSchema) error { return nil }

func (costLimit) MutateOperationParameters(_ context.Context, params *graphql.RawParams) *gqlerror.Error {
	if len(params.Query) <= 2*maxRepeats {
		return nil
	}
	tokens, seen, inArguments := lexer.New(&ast.Source{Input: params.Query}), map[string]int{}, false
	for range maxTokens {
		switch token, _ := tokens.ReadToken(); token.Kind { // The parser reports an error.
		case lexer.EOF, lexer.Invalid:
			return nil
		case lexer.ParenL, lexer.ParenR:
			inArguments = token.Kind == lexer.ParenL
		case lexer.Name:
			if !inArguments {
				seen[token.Value]++
				if seen[token.Value] > maxRepeats {
					return gqlerror.Errorf("The document repeats a name more than %d times. Use fragments, or split it.", maxRepeats)
				}
			}
		default:
		}
	}
	return nil
}

// limitText bounds an answer's size, which its cost cannot: one field can hold 32 KiB, and be asked for under many names.
func limitText(ctx context.Context, next graphql.Resolver) (any, error) {
	value, err := next(ctx)
	text, _ := value.(string)
	if optional, _ := value.(*string); optional != nil {
		text = *optional
	}
	if len(text) > 256 && ctx.Value(loadersKey{}).(*loaders).longText.Add(int64(len(text))) > maxLongTextBytes {
		return nil, fault.New(fault.BadRequest, "The answer would hold more than 64 MiB of text. Ask for less at a time.")
	}
	return value, err
}

func (costLimit) MutateOperationContext(_ context.Context, operation *graphql.OperationContext) *gqlerror.Error {
	m := costEstimator{variables: operation.Variables}
	m.walk(operation.Operation.SelectionSet, 1, 1)
	switch {
	case m.tooDeep:
		return gqlerror.Errorf("The operation is nested more than %d fields deep.", maxDepth)
	case m.cost > maxCost:
		return gqlerror.Errorf("The operation's complexity is over 200,000. Ask for smaller pages, or split it.")
	default:
		return nil
	}
}

type costEstimator struct {
	variables map[string]any
	cost      int
	tooDeep   bool
}

// walk stops at the limit, so fragments that multiply each other cannot keep it busy.
func (m *costEstimator) walk(selections ast.SelectionSet, depth, times int) {
	for _, selection := range selections {
		m.cost += times
		if m.cost > maxCost || m.tooDeep {
			return
		}
		switch selection := selection.(type) {
		case *ast.InlineFragment:
			m.walk(selection.SelectionSet, depth, times)
		case *ast.FragmentSpread:
			m.walk(selection.Definition.SelectionSet, depth, times)
		case *ast.Field:
			m.tooDeep = depth > maxDepth
			m.walk(selection.SelectionSet, depth+1, times*m.charge(selection, depth))
		}
	}
}

// charge adds what a field costs beyond 1, and returns how often its children will be resolved.
func (m *costEstimator) charge(field *ast.Field, depth int) (size int) {
	definition := field.Definition
	if field.Name == "__typename" || strings.HasPrefix(field.ObjectDefinition.Name, "__") {
		return 1 // The validator bounds introspection's nested lists.
	}
	if depth == 1 {
		m.cost += rootCost
	}
	switch kind := definition.Type.Name(); {
	case kind == "SessionPayload" || kind == "AccountPayload" || field.Name == "__schema":
		m.cost += heavyCost
	case kind == "Analytics" || kind == "InstanceTotals" || kind == "ReplacePreview" || kind == "ReplacePayload":
		m.cost += heavyCost
	case kind == "Bucket" || kind == "Share":
		m.cost += rootCost
		return pagination.MaxSize
	case strings.HasSuffix(kind, "Connection"):
		return m.pageSize(field)
	case definition.Type.Elem != nil && (field.Name == "codes" || field.Name == "changes" || field.Name == "rules"):
		return assumedListSize
	}
	for _, name := range []string{"ids", "inputs"} {
		if items, ok := m.argument(field, name).([]any); ok {
			// An oversized batch is left to its resolver, whose message is more useful.
			size = min(len(items), 1000)
			m.cost += itemCost * size
		}
	}
	return max(1, size)
}

func (m *costEstimator) pageSize(field *ast.Field) int {
	for _, name := range []string{"first", "last"} {
		if value := m.argument(field, name); value != nil {
			size, _ := graphql.UnmarshalInt(value) // A bad one is refused later.
			return min(max(1, size), pagination.MaxSize)
		}
	}
	return pagination.DefaultSize
}

func (m *costEstimator) argument(field *ast.Field, name string) any {
	if argument := field.Arguments.ForName(name); argument != nil {
		value, _ := argument.Value.Value(m.variables) // A bad one is refused later.
		return value
	}
	return nil
}

// limitRunning bounds the operations in progress on one connection.
func (h *Handler) limitRunning(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	running := &clientOf(ctx).running
	if running.Add(1) > maxRunning {
		running.Add(-1)
		return h.rejectOperation(ctx, fault.New(fault.RateLimited, "A socket can run at most %d operations at once.", maxRunning))
	}
	context.AfterFunc(ctx, func() { running.Add(-1) })
	return next(ctx)
}
