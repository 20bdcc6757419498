package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/schema/field"
)

// JournalCursor says how much of a click journal one stage has stored. It moves
// in the same transaction as the clicks, so that none is counted twice.
type JournalCursor struct{ ent.Schema }

// Fields implements ent.Interface.
func (JournalCursor) Fields() []ent.Field {
	return []ent.Field{
		field.String("id").Immutable().Comment("The journal's id, a slash, and the stage's name."),
		field.Int64("position").Comment("All before it is stored."),
		field.Int64("batch_end").Comment("Where the batch in progress ends. Without one, it equals position."),
		field.Int64("last_link").Comment("The batch in progress is stored for links up to this id."),
	}
}
