package linkfile

import (
	"slices"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Field is what a column means. The values are part of the API, and are the
// headers of Linnet's CSV.
type Field string

// The fields. ShortURL, Code, ExtraCodes and Tags may each be given to several columns.
const (
	FieldShortURL       Field = "shortUrl"
	FieldURL            Field = "url"
	FieldCode           Field = "code"
	FieldExtraCodes     Field = "extraCodes"
	FieldDomain         Field = "domain"
	FieldTitle          Field = "title"
	FieldTags           Field = "tags"
	FieldClicks         Field = "clicks"
	FieldBotClicks      Field = "botClicks"
	FieldCreatedAt      Field = "createdAt"
	FieldUpdatedAt      Field = "updatedAt"
	FieldLastClickedAt  Field = "lastClickedAt"
	FieldStartsAt       Field = "startsAt"
	FieldExpiresAt      Field = "expiresAt"
	FieldTrashedAt      Field = "trashedAt"
	FieldResetAt        Field = "resetAt"
	FieldStatus         Field = "status"
	FieldDisabled       Field = "disabled"
	FieldRedirectStatus Field = "redirectStatus"
	FieldMaxClicks      Field = "maxClicks"
	FieldUsedClicks     Field = "usedClicks"
	FieldFallbackURL    Field = "fallbackUrl"
	FieldForwardQuery   Field = "forwardQuery"
	FieldHasPassword    Field = "hasPassword"
	FieldRules          Field = "rules"
	FieldCodeDetails    Field = "codeDetails"
	FieldNotes          Field = "notes"
	FieldArchived       Field = "archived"
	FieldExternalID     Field = "externalId"

	FieldFallbackWhenBroken Field = "fallbackWhenBroken"
	FieldNeverFetch         Field = "neverFetch"
	FieldVariants           Field = "variants"

	FieldCardTitle       Field = "socialCardTitle"
	FieldCardDescription Field = "socialCardDescription"
	FieldCardImageURL    Field = "socialCardImageUrl"
)

// Fields lists what a column can be mapped to.
var Fields = []Field{
	FieldURL, FieldCode, FieldShortURL, FieldExtraCodes, FieldDomain, FieldTitle, FieldTags, FieldClicks,
	FieldBotClicks, FieldCreatedAt, FieldUpdatedAt, FieldLastClickedAt, FieldStartsAt, FieldExpiresAt, FieldTrashedAt,
	FieldResetAt, FieldStatus, FieldDisabled, FieldRedirectStatus, FieldMaxClicks, FieldUsedClicks, FieldFallbackURL,
	FieldForwardQuery, FieldHasPassword, FieldRules, FieldCodeDetails, FieldNotes, FieldArchived, FieldExternalID,
	FieldFallbackWhenBroken, FieldNeverFetch, FieldCardTitle, FieldCardDescription, FieldCardImageURL, FieldVariants,
}

var repeatable = []Field{FieldShortURL, FieldCode, FieldExtraCodes, FieldTags}

func (f Field) givesCodes() bool { return f == FieldCode || f == FieldShortURL }

func checkMapping(mapping []Field) error {
	if len(mapping) > maxColumns {
		return fault.At("columns", fault.Invalid, "At most %d columns can be mapped.", maxColumns)
	}
	for i, field := range mapping {
		switch first := slices.Index(mapping, field); {
		case field == "":
		case !slices.Contains(Fields, field):
			return fault.At("columns", fault.Invalid,
				"Column %d is mapped to %s, which is none of %v.", i+1, quote(string(field)), Fields)
		case first < i && !slices.Contains(repeatable, field):
			return fault.At("columns", fault.Invalid, "Columns %d and %d are both mapped to %s.", first+1, i+1, field)
		}
	}
	return nil
}

// time returns where r keeps the field, or nil if it is not a time.
func (r *Record) time(field Field) **time.Time {
	switch field {
	case FieldCreatedAt:
		return &r.CreatedAt
	case FieldUpdatedAt:
		return &r.UpdatedAt
	case FieldLastClickedAt:
		return &r.LastClickedAt
	case FieldStartsAt:
		return &r.StartsAt
	case FieldExpiresAt:
		return &r.ExpiresAt
	case FieldTrashedAt:
		return &r.TrashedAt
	case FieldResetAt:
		return &r.ResetAt
	default:
		return nil
	}
}

// count returns where r keeps the field, or nil if it is not a count.
func (r *Record) count(field Field) *int64 {
	switch field {
	case FieldClicks:
		return &r.Clicks
	case FieldBotClicks:
		return &r.BotClicks
	case FieldMaxClicks:
		return &r.MaxClicks
	case FieldUsedClicks:
		return &r.UsedClicks
	default:
		return nil
	}
}

// flag returns where r keeps the field, or nil if it is not a flag.
func (r *Record) flag(field Field) *bool {
	switch field {
	case FieldDisabled:
		return &r.Disabled
	case FieldArchived:
		return &r.Archived
	case FieldForwardQuery:
		return &r.ForwardQuery
	case FieldFallbackWhenBroken:
		return &r.FallbackWhenBroken
	case FieldNeverFetch:
		return &r.NeverFetch
	case FieldHasPassword:
		return &r.HasPassword
	default:
		return nil
	}
}

// text returns where r keeps the field, or nil if it is not plain text.
func (r *Record) text(field Field) *string {
	switch field {
	case FieldURL:
		return &r.URL
	case FieldFallbackURL:
		return &r.FallbackURL
	case FieldTitle:
		return &r.Title
	case FieldNotes:
		return &r.Notes
	case FieldExternalID:
		return &r.ExternalID
	case FieldDomain:
		return &r.Domain
	case FieldCardTitle:
		return &r.CardTitle
	case FieldCardDescription:
		return &r.CardDescription
	case FieldCardImageURL:
		return &r.CardImageURL
	default:
		return nil
	}
}
