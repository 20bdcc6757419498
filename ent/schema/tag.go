package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// Tag is a label that at least one of its owner's links has.
type Tag struct{ ent.Schema }

// Fields implements ent.Interface.
func (Tag) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("owner_id").Immutable(),
		field.String("name"),
		field.String("key").Immutable().Comment("The name with its letter case folded."),
		field.Int64("link_count").Default(0).Comment("Links outside the trash."),
		field.Int64("archived_count").Default(0).Comment("Those of them that are archived."),
		field.String("color").Default("").Comment("Empty while it follows from the key."),
	}
}

// Edges implements ent.Interface.
func (Tag) Edges() []ent.Edge {
	return []ent.Edge{
		edge.From("owner", User.Type).Ref("tags").Field("owner_id").Unique().Required().Immutable(),
		edge.To("links", Link.Type).Through("taggings", Tagging.Type),
	}
}

// Indexes implements ent.Interface.
func (Tag) Indexes() []ent.Index {
	return []ent.Index{index.Fields("owner_id", "key").Unique().StorageKey("tags_by_key")}
}
