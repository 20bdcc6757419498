package schema

import (
	"encoding/json"

	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// LinkEvent is one entry in a link's history.
type LinkEvent struct{ ent.Schema }

// Change is a field's value before and after an event, as JSON.
type Change struct {
	Field  string          `json:"field"`
	Before json.RawMessage `json:"before,omitempty"`
	After  json.RawMessage `json:"after,omitempty"`
}

// Fields implements ent.Interface.
func (LinkEvent) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("link_id"),
		field.Int64("revision").Comment("Counts the link's events from 1, without gaps."),
		field.String("kind"),
		field.Time("at"),
		field.String("username"),
		field.String("token_name").Optional().Nillable(),
		field.String("replacement_id").Optional().Nillable().Comment("Shared by the events of one find and replace."),
		field.JSON("changes", []Change{}),
	}
}

// Edges implements ent.Interface.
func (LinkEvent) Edges() []ent.Edge {
	return []ent.Edge{edge.From("link", Link.Type).Ref("events").Field("link_id").Unique().Required()}
}

// Indexes implements ent.Interface.
func (LinkEvent) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("link_id", "revision").Unique().StorageKey("link_events_by_revision"),
		index.Fields("replacement_id", "link_id").
			StorageKey("link_events_by_replacement").
			Annotations(entsql.IndexWhere("replacement_id IS NOT NULL")),
	}
}
