package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// Report is a visitor's complaint about a link. It is deleted when an admin has dealt with it.
type Report struct{ ent.Schema }

// Fields implements ent.Interface.
func (Report) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("link_id").Optional().Comment("Unset once the link is deleted."),
		field.String("reason"),
		field.String("comment"),
		field.Time("created_at"),
		field.Text("url").Comment("The destination at the time, which the owner may have changed since."),
		field.Bytes("link_copy").Optional().
			Comment("JSON of the link and its owner, written when the link is deleted."),
	}
}

// Edges implements ent.Interface.
func (Report) Edges() []ent.Edge {
	return []ent.Edge{edge.From("link", Link.Type).Ref("reports").Field("link_id").Unique()}
}

// Indexes implements ent.Interface.
func (Report) Indexes() []ent.Index {
	return []ent.Index{index.Fields("link_id").StorageKey("reports_by_link")}
}
