package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// RequestKey remembers a change that its client gave a key, so that a retry gets the same result and changes nothing.
type RequestKey struct{ ent.Schema }

// Fields implements ent.Interface.
func (RequestKey) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("owner_id").Immutable(),
		field.String("key").Immutable(),
		field.Bytes("fingerprint").Immutable().Comment("Tells a retry from another request with the same key."),
		field.Bytes("result"),
		field.Time("created_at").Immutable(),
	}
}

// Indexes implements ent.Interface.
func (RequestKey) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("owner_id", "key").Unique().StorageKey("request_keys_by_key"),
		index.Fields("created_at").StorageKey("request_keys_by_age"),
	}
}
