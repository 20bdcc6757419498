package v1

import "github.com/danielgtaylor/huma/v2"

// Each of these has the values of a GraphQL enum, and a test checks that. They implement huma.SchemaProvider.
type (
	status       string
	order        string
	tagColor     string
	interval     string
	dimension    string
	weekday      string
	qrFormat     string
	qrCorrection string
)

func (status) Schema(huma.Registry) *huma.Schema {
	return enum("BLOCKED", "TRASHED", "DISABLED", "EXPIRED", "SCHEDULED", "ACTIVE")
}

func (order) Schema(huma.Registry) *huma.Schema {
	return enum("NEWEST", "OLDEST", "MOST_CLICKED", "RECENTLY_CLICKED")
}

func (tagColor) Schema(huma.Registry) *huma.Schema {
	return enum("GRAY", "RED", "ORANGE", "YELLOW", "GREEN", "TEAL", "BLUE", "PURPLE", "PINK")
}

func (interval) Schema(huma.Registry) *huma.Schema { return enum("HOUR", "DAY", "WEEK", "MONTH") }

var dimensions = []string{
	"LINK", "CODE", "CHANNEL", "REFERRER", "SITE", "COUNTRY", "DEVICE", "BROWSER", "OS", "BOT", "VARIANT", "RULE",
}

func (dimension) Schema(huma.Registry) *huma.Schema { return enum(dimensions...) }

func (weekday) Schema(huma.Registry) *huma.Schema {
	return enum("MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY")
}

func (qrFormat) Schema(huma.Registry) *huma.Schema { return enum("SVG", "PNG") }

func (qrCorrection) Schema(huma.Registry) *huma.Schema {
	return enum("LOW", "MEDIUM", "QUARTILE", "HIGH")
}

func enum(values ...string) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Enum: convertAll(values, func(value string) any { return value })}
}
