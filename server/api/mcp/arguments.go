package mcp

import (
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// schemaOf returns the schema of a tool's arguments, for adding what their tags cannot say.
func schemaOf[In any]() *jsonschema.Schema {
	schema, err := jsonschema.For[In](nil)
	if err != nil {
		panic(err) // The types are fixed, and every test of a tool builds its schema.
	}
	return schema
}

func allowOnly[T ~string](schema *jsonschema.Schema, values ...T) {
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
}

func allowUpTo(schema *jsonschema.Schema, most float64) {
	schema.Minimum, schema.Maximum = new(1.0), &most
}

// ifGiven leaves a setting alone if its argument is omitted.
func ifGiven[T any](argument *T) (setting graphql.Omittable[T]) {
	if argument == nil {
		return setting
	}
	return graphql.OmittableOf(*argument)
}

// timeIfGiven is ifGiven for a time, which an empty text clears.
func timeIfGiven(field string, argument *string) (setting graphql.Omittable[*time.Time], _ error) {
	if argument == nil {
		return setting, nil
	}
	at, err := parseTime(field, *argument)
	return graphql.OmittableOf(at), err
}

// parseTime returns nil for an empty text.
func parseTime(field, argument string) (*time.Time, error) {
	if argument == "" {
		return nil, nil
	}
	at, ok := text.ParseTime(argument)
	if !ok {
		return nil, fault.At(field, fault.Invalid, "Give a time with its offset, such as 2030-05-31T18:00:00+02:00.")
	}
	return &at, nil
}
