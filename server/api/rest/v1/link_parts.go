package v1

import (
	"time"

	"github.com/danielgtaylor/huma/v2"
)

// rule describes schema.Rule in the document. Nothing is decoded into it.
type rule struct {
	URL        string     `json:"url" doc:"The destination for visitors who meet all the rule's conditions."`
	Devices    []string   `json:"devices,omitempty" doc:"Any of Desktop, Mobile, Tablet and TV."`
	Systems    []string   `json:"systems,omitempty" doc:"Operating systems, such as Android, iOS, macOS or Windows."`
	Languages  []string   `json:"languages,omitempty" doc:"Language tags. de also matches de-AT."`
	Countries  []string   `json:"countries,omitempty" doc:"Two-letter codes."`
	From       *time.Time `json:"from,omitempty" doc:"At or after this time."`
	Until      *time.Time `json:"until,omitempty" doc:"Before this time."`
	Weekdays   []weekday  `json:"weekdays,omitempty" doc:"On any of these days, in timeZone."`
	DailyFrom  *string    `json:"dailyFrom,omitempty" doc:"Each day from this time in timeZone, such as 09:00."`
	DailyUntil *string    `json:"dailyUntil,omitempty" doc:"Each day before this time."`
	TimeZone   *string    `json:"timeZone,omitempty" doc:"An IANA name such as Europe/Berlin. UTC by default."`
}

// ruleInput is a rule in a request, where a condition may also be null.
type ruleInput rule

// TransformSchema implements huma.SchemaTransformer.
func (*ruleInput) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	for name, property := range s.Properties {
		property.Nullable = name != "url"
	}
	return s
}

// variant describes schema.Variant.
type variant struct {
	URL    string `json:"url" doc:"The destination. No two variants of a link have the same."`
	Weight int    `json:"weight" doc:"From 0 to 10,000. Its share of visitors is its part of all the weights."`
}

// socialCardInput describes schema.SocialCard in a request. Nothing is decoded into it.
type socialCardInput struct {
	_           struct{} `nullable:"true"`
	Title       string   `json:"title,omitempty" nullable:"true" doc:"Up to 200 characters."`
	Description string   `json:"description,omitempty" nullable:"true" doc:"Up to 500 characters."`
	ImageURL    string   `json:"imageUrl,omitempty" nullable:"true" doc:"An http or https address, up to 2,048 bytes."`
}
