package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
)

// BlockedHost is a host that an admin has blocked, with its subdomains.
type BlockedHost struct{ ent.Schema }

// Fields implements ent.Interface.
func (BlockedHost) Fields() []ent.Field {
	return []ent.Field{
		field.String("host").Unique(),
		field.String("reason"),
		field.Time("created_at"),
	}
}
