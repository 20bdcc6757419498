package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
)

// AdminAction records what an admin did. It refers to nothing, so that it outlasts its subject.
type AdminAction struct{ ent.Schema }

// Fields implements ent.Interface.
func (AdminAction) Fields() []ent.Field {
	return []ent.Field{
		field.Time("at"),
		field.String("username").Optional().Nillable().Comment("Nil for the command line."),
		field.String("action"),
		field.String("subject"),
		field.String("detail"),
	}
}
