package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

// exactEnums refuses an enum value in the wrong letter case. gqlparser lets one
// through in a variable, where it would equal none of our constants.
type exactEnums struct{ schema *ast.Schema }

func (exactEnums) ExtensionName() string                   { return "ExactEnums" }
func (exactEnums) Validate(graphql.ExecutableSchema) error { return nil }

func (e exactEnums) MutateOperationContext(_ context.Context, operation *graphql.OperationContext) *gqlerror.Error {
	for _, variable := range operation.Operation.VariableDefinitions {
		if err := e.check(variable.Definition, operation.Variables[variable.Variable]); err != nil {
			return err
		}
	}
	return nil
}

// check looks for a misspelt enum value anywhere in a value of the given type.
func (e exactEnums) check(definition *ast.Definition, value any) *gqlerror.Error {
	switch value := value.(type) {
	case string:
		if definition.Kind == ast.Enum && definition.EnumValues.ForName(value) == nil {
			return gqlerror.Errorf("%s is not a valid %s", value, definition.Name)
		}
	case []any:
		for _, item := range value {
			if err := e.check(definition, item); err != nil {
				return err
			}
		}
	case map[string]any:
		for _, field := range definition.Fields {
			if err := e.check(e.schema.Types[field.Type.Name()], value[field.Name]); err != nil {
				return err
			}
		}
	}
	return nil
}
