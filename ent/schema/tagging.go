package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// Tagging says that a link has a tag.
type Tagging struct{ ent.Schema }

// Annotations implements ent.Interface.
func (Tagging) Annotations() []schema.Annotation {
	return []schema.Annotation{field.ID("tag_id", "link_id")}
}

// Fields implements ent.Interface.
func (Tagging) Fields() []ent.Field {
	return []ent.Field{field.Int64("tag_id"), field.Int64("link_id")}
}

// Edges implements ent.Interface.
func (Tagging) Edges() []ent.Edge {
	return []ent.Edge{
		edge.To("tag", Tag.Type).Field("tag_id").Unique().Required().Annotations(entsql.OnDelete(entsql.Cascade)),
		edge.To("link", Link.Type).Field("link_id").Unique().Required().Annotations(entsql.OnDelete(entsql.Cascade)),
	}
}

// Indexes implements ent.Interface.
func (Tagging) Indexes() []ent.Index {
	return []ent.Index{index.Fields("link_id").StorageKey("taggings_by_link")}
}
