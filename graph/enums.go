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

func (e exactEnums) check(of *ast.Definition, value any) (err *gqlerror.Error) {
	switch value := value.(type) {
	case string:
		if of.Kind == ast.Enum && of.EnumValues.ForName(value) == nil {
			return gqlerror.Errorf("%s is not a valid %s", value, of.Name)
		}
	case []any:
		for i := 0; i < len(value) && err == nil; i++ {
			err = e.check(of, value[i])
		}
	case map[string]any:
		for i := 0; i < len(of.Fields) && err == nil; i++ {
			err = e.check(e.schema.Types[of.Fields[i].Type.Name()], value[of.Fields[i].Name])
		}
	}
	return err
}
