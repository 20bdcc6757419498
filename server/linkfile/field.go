package linkfile

// Field is what a column means. The values are part of the API, and are the
// headers of Linnet's CSV.
type Field string

// The fields. ShortURL, Code and ExtraCodes may each be given to several columns.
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
)

// Fields lists what a column can be mapped to.
var Fields = []Field{
	FieldURL, FieldCode, FieldShortURL, FieldExtraCodes, FieldDomain, FieldTitle, FieldTags, FieldClicks, FieldBotClicks,
	FieldCreatedAt, FieldUpdatedAt, FieldLastClickedAt, FieldStartsAt, FieldExpiresAt, FieldTrashedAt, FieldResetAt,
	FieldStatus, FieldDisabled, FieldRedirectStatus, FieldMaxClicks, FieldUsedClicks, FieldFallbackURL,
	FieldForwardQuery, FieldHasPassword, FieldRules, FieldCodeDetails,
}
