package graph

import (
	"context"
	"slices"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/lexer"

	"github.com/linnetlinks/linnet/server/platform/pagination"
)

const (
	maxTokens = 5000
	maxDepth  = 20
	maxCost   = 200_000
	// maxRepeats bounds validation, which compares every pair of fields with the same name and runs before the cost
	// is known.
	maxRepeats = 250

	// A field costs 1, times the sizes of the lists that it is in. These cost more.
	rootCost        = 1000   // It makes queries of its own.
	heavyCost       = 20_000 // It hashes a password, reads many clicks, or describes the whole schema.
	itemCost        = 20     // Each link in a batch.
	assumedListSize = 5      // The assumed size of a list that has no page.
	assumedTeams    = 20     // The assumed size of the list of workspaces.
)

var unpagedLists = []string{
	"codes", "changes", "rules", "variants", "tagDetails", "comparisons", "webhooks", "channels",
}

// workspaceQueries are the fields of a workspace that make queries of their own.
var workspaceQueries = []string{
	"linkCount", "creators", "members", "invitations", "actions", "defaults", "stoppedWebhooks", "qrStyle",
	"groupRoles",
}

// costLimit refuses an operation that is too deep or asks for too much, before it runs.
type costLimit struct{}

func (costLimit) ExtensionName() string                   { return "CostLimit" }
func (costLimit) Validate(graphql.ExecutableSchema) error { return nil }

// MutateOperationParameters enforces maxRepeats. It reads tokens, because it has to run before validation.
func (costLimit) MutateOperationParameters(_ context.Context, params *graphql.RawParams) *gqlerror.Error {
	if len(params.Query) <= 2*maxRepeats {
		return nil // Each name takes at least a letter and a separator.
	}
	tokens := lexer.New(&ast.Source{Input: params.Query})
	seen := map[string]int{}
	inArguments := false
	for range maxTokens {
		token, _ := tokens.ReadToken() // The parser reports a syntax error later.
		switch token.Kind {
		case lexer.EOF, lexer.Invalid:
			return nil
		case lexer.ParenL, lexer.ParenR:
			inArguments = token.Kind == lexer.ParenL
		case lexer.Name:
			if inArguments {
				continue
			}
			seen[token.Value]++
			if seen[token.Value] > maxRepeats {
				const message = "The document repeats a name more than %d times. Use fragments, or split it."
				return gqlerror.Errorf(message, maxRepeats)
			}
		default:
		}
	}
	return nil
}

func (costLimit) MutateOperationContext(_ context.Context, operation *graphql.OperationContext) *gqlerror.Error {
	e := estimate(operation)
	switch {
	case e.tooDeep:
		return gqlerror.Errorf("The operation is nested more than %d fields deep.", maxDepth)
	case e.cost > maxCost:
		return gqlerror.Errorf("The operation's complexity is over 200,000. Ask for smaller pages, or split it.")
	default:
		return nil
	}
}

// costEstimator adds up the cost of an operation from its document and variables.
type costEstimator struct {
	variables map[string]any
	cost      int
	// fields is the part of the cost that counts how many fields can be resolved.
	fields  int
	tooDeep bool
}

func estimate(operation *graphql.OperationContext) costEstimator {
	e := costEstimator{variables: operation.Variables}
	e.walk(operation.Operation.SelectionSet, 1, 1)
	return e
}

// walk adds the cost of selections that will be resolved the given number of times. It stops at the limit, so
// fragments that multiply each other cannot keep it busy.
func (e *costEstimator) walk(selections ast.SelectionSet, depth, times int) {
	for _, selection := range selections {
		e.cost += times
		e.fields += times
		if e.cost > maxCost || e.tooDeep {
			return
		}
		switch selection := selection.(type) {
		case *ast.InlineFragment:
			e.walk(selection.SelectionSet, depth, times)
		case *ast.FragmentSpread:
			e.walk(selection.Definition.SelectionSet, depth, times)
		case *ast.Field:
			e.tooDeep = depth > maxDepth
			if selection.ObjectDefinition.Name == "Workspace" && slices.Contains(workspaceQueries, selection.Name) {
				e.cost += rootCost * times
			}
			if selection.ObjectDefinition.Name == "MissedCode" && selection.Name == "nearest" {
				e.cost += rootCost * times
			}
			e.walk(selection.SelectionSet, depth+1, times*e.charge(selection, depth))
		}
	}
}

// charge adds what a field costs beyond 1, and returns how often its children will be resolved.
func (e *costEstimator) charge(field *ast.Field, depth int) (size int) {
	definition := field.Definition
	if field.Name == "__typename" || strings.HasPrefix(field.ObjectDefinition.Name, "__") {
		return 1 // Introspection's lists are charged as they are resolved.
	}
	if depth == 1 {
		e.cost += rootCost
	}
	switch kind := definition.Type.Name(); {
	case kind == "SessionPayload" || kind == "AccountPayload" || field.Name == "__schema":
		e.cost += heavyCost
	case kind == "Analytics" || kind == "InstanceTotals" || kind == "ReplacePreview" || kind == "ReplacePayload":
		e.cost += heavyCost
	case kind == "HostBlockPreview" || kind == "DomainReservePreview" || kind == "DomainReservePayload":
		e.cost += heavyCost
	case kind == "HealthSummary" || kind == "ImagePayload":
		e.cost += heavyCost
	case field.Name == "importedClicks" || field.Name == "digestSend":
		e.cost += heavyCost
	case field.Name == "sharedReports":
		return pagination.MaxSize
	case kind == "BrokenLink" || field.Name == "movedLinks" || kind == "MissedCodeList":
		e.cost += heavyCost
		return e.pageSize(field)
	case kind == "Bucket" || kind == "Share" || kind == "Layer":
		e.cost += rootCost
		return pagination.MaxSize
	case strings.HasSuffix(kind, "Connection") || kind == "EventPage":
		return e.pageSize(field)
	case kind == "Workspace" && definition.Type.Elem != nil:
		return assumedTeams
	case definition.Type.Elem != nil && slices.Contains(unpagedLists, field.Name):
		return assumedListSize
	}
	for _, name := range []string{"ids", "inputs"} {
		if items, ok := e.argument(field, name).([]any); ok {
			// An oversized batch is left to its resolver, whose message is more useful.
			size = min(len(items), 1000)
			e.cost += itemCost * size
		}
	}
	return max(1, size)
}

func (e *costEstimator) pageSize(field *ast.Field) int {
	for _, name := range []string{"first", "last"} {
		if value := e.argument(field, name); value != nil {
			size, _ := graphql.UnmarshalInt(value) // A bad one is refused later.
			return min(max(1, size), pagination.MaxSize)
		}
	}
	return pagination.DefaultSize
}

func (e *costEstimator) argument(field *ast.Field, name string) any {
	if argument := field.Arguments.ForName(name); argument != nil {
		value, _ := argument.Value.Value(e.variables) // A bad one is refused later.
		return value
	}
	return nil
}
