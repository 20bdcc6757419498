package schema

import (
	"entgo.io/ent"
	"entgo.io/ent/dialect/entsql"
	"entgo.io/ent/schema/edge"
	"entgo.io/ent/schema/field"
	"entgo.io/ent/schema/index"
)

// Link is a destination with its settings and totals.
type Link struct{ ent.Schema }

// Fields implements ent.Interface.
func (Link) Fields() []ent.Field {
	return []ent.Field{
		field.Int64("owner_id").Comment("Its workspace."),
		field.String("domain").Default("").Immutable().Comment("The host of its codes; empty for the default domain."),
		field.String("primary_code").Comment("Repeats one of the link's codes, so that a list needs no join."),
		field.Bool("enabled").Default(true),
		field.Bool("blocked").Default(false).Comment("By an admin."),
		field.Bool("listed").Default(false).
			Comment("Whether a blocklist had one of its hosts when last checked. Only filters go by this."),
		field.Time("expires_at").Optional().Nillable(),
		field.Time("starts_at").Optional().Nillable(),
		field.Int("max_clicks").Optional().Nillable(),
		field.Int64("used_clicks").Default(0).
			Comment("Counted in the database for each visitor, while there is a cap."),
		field.Bool("forward_query").Default(false),
		field.Time("trashed_at").Optional().Nillable(),
		field.Int("redirect_status").Default(302),
		field.Int64("revision").Default(1).Comment("That of its latest event."),
		field.String("made_by").Optional().Immutable().Comment("The id of the API token that made it, if one did."),
		field.Int64("clicks").Default(0),
		field.Int64("bot_clicks").Default(0),
		field.Time("last_clicked_at").Comment("The Unix epoch for never, because keyset paging cannot compare NULL."),
		field.Time("reset_at").Optional().Nillable().Comment("Clicks up to this time are not counted."),
		field.Time("created_at").Immutable(),
		field.Time("updated_at"),
		field.Int64("url_hash").Comment("Indexed in place of url, which can be too long for an index."),
		field.String("title").Default(""),
		field.String("block_reason").Optional(),
		field.String("password_hash").Optional().Sensitive(),
		field.Strings("tag_names").Optional().Comment("Repeats its tags, sorted, so that a list needs no join."),
		// Last, so that SQLite reads the other columns without walking a long URL's overflow pages.
		field.Text("url"),
		field.Text("fallback_url").Optional(),
		field.JSON("rules", []*Rule{}).Optional(),
		field.Int64("stored_bytes").Default(0).
			Comment("About what it takes with its codes, search text and history. 0 until it has been measured."),
		field.Bool("archived").Default(false).Comment("Only lists go by this. It changes nothing for visitors."),
		field.Text("notes").Default(""),
		field.Int64("creator_id").Optional().
			Comment("The account that made it. Unset while it is in the personal workspace where it was made."),
		field.String("creator_name").Optional().Comment("That account's username, which outlasts the account."),
		field.String("external_id").Optional().
			Comment("Another program's name for it. The owner's lock keeps it unique in the workspace."),
		field.Bool("expiry_announced").Default(false).Comment("Whether the feed has told of its present expires_at."),
		field.Bool("fallback_when_broken").Default(false),
		field.Bool("never_fetch").Default(false).
			Comment("Whether the owner has turned off fetching its destination."),
		field.Bool("broken").Default(false).
			Comment("Repeats that its check's state is BROKEN, for redirects and lists."),
		field.String("page_title").Default("").Comment("Fetched from url. Reuse and history ignore it."),
		field.String("page_icon").Default("").Comment("The id of its destination's icon, or empty."),
		field.JSON("variants", []*Variant{}).Optional(),
		field.JSON("social_card", &SocialCard{}).Optional(),
	}
}

// Edges implements ent.Interface.
func (Link) Edges() []ent.Edge {
	return []ent.Edge{
		edge.From("owner", User.Type).Ref("links").Field("owner_id").Unique().Required(),
		edge.From("tags", Tag.Type).Ref("links").Through("taggings", Tagging.Type),
		edge.To("events", LinkEvent.Type).Annotations(entsql.OnDelete(entsql.Cascade)),
		edge.To("check", LinkCheck.Type).Unique().Annotations(entsql.OnDelete(entsql.Cascade)),
		edge.To("reports", Report.Type).Annotations(entsql.OnDelete(entsql.SetNull)),
		edge.To("codes", Code.Type).Annotations(entsql.OnDelete(entsql.SetNull)),
	}
}

// Indexes implements ent.Interface.
func (Link) Indexes() []ent.Index {
	return []ent.Index{
		index.Fields("owner_id", "created_at", "id").StorageKey("links_by_age"),
		index.Fields("owner_id", "clicks", "created_at", "id").StorageKey("links_by_clicks"),
		index.Fields("owner_id", "last_clicked_at", "created_at", "id").StorageKey("links_by_last_click"),
		index.Fields("owner_id", "trashed_at", "enabled", "expires_at", "blocked", "listed",
			"starts_at", "max_clicks", "used_clicks").
			StorageKey("links_by_status"),
		index.Fields("owner_id", "url_hash", "created_at").StorageKey("links_by_url"),
		index.Fields("owner_id", "archived", "created_at", "id", "trashed_at").StorageKey("links_by_archived"),
		index.Fields("creator_id", "owner_id", "created_at", "id").
			StorageKey("links_by_creator").
			Annotations(entsql.IndexWhere("creator_id IS NOT NULL")),
		index.Fields("owner_id", "id").StorageKey("links_by_broken").Annotations(entsql.IndexWhere("broken")),
		index.Fields("owner_id", "external_id").
			StorageKey("links_by_external_id").
			Annotations(entsql.IndexWhere("external_id IS NOT NULL")),
		index.Fields("owner_id", "domain", "created_at", "id", "trashed_at").
			StorageKey("links_by_domain").
			Annotations(entsql.IndexWhere("domain <> ''")),
		index.Fields("expiry_announced", "expires_at").
			StorageKey("links_by_expiry").
			Annotations(entsql.IndexWhere("expires_at IS NOT NULL")),
	}
}
