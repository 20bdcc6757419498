package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
)

// Ticket is a secret that works once: with a user it resets their password,
// and without one it is an invitation.
type Ticket struct{ ent.Schema }

// Fields implements ent.Interface.
func (Ticket) Fields() []ent.Field {
	return []ent.Field{
		field.String("hash").Unique().Sensitive(),
		field.Int64("user_id").Optional(),
		field.String("note"),
		field.Time("created_at"),
		field.Time("expires_at"),
		field.Int64("creator_id").Optional().Comment("The admin who made it, if that is known."),
		field.String("creator_name").Optional().Nillable().
			Comment("That admin's username, or empty for the command line. Nil if it is not known."),
	}
}

// Edges implements ent.Interface.
func (Ticket) Edges() []ent.Edge {
	return []ent.Edge{edge.From("user", User.Type).Ref("tickets").Field("user_id").Unique()}
}
