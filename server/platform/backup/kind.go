package backup

import (
	"database/sql"
	"encoding/base64"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"github.com/tidwall/gjson"
)

// kind is a column's type, the same for both engines. The values are stored.
type kind string

const (
	kindInteger kind = "integer"
	kindFloat   kind = "float"
	kindBool    kind = "bool"
	kindTime    kind = "time" // Microseconds since the Unix epoch.
	kindText    kind = "text"
	kindJSON    kind = "json"  // As a string, so that JSON's null is not SQL's.
	kindBytes   kind = "bytes" // In base 64.
)

// kinds has the types as the SQLite migrations declare them.
var kinds = map[string]kind{
	"integer": kindInteger, "real": kindFloat, "bool": kindBool, "datetime": kindTime,
	"text": kindText, "json": kindJSON, "blob": kindBytes,
}

// scanTarget returns what a value is scanned into, and then encoded from.
// It is a pointer to a pointer, which NULL leaves nil.
func (k kind) scanTarget() any {
	switch k {
	case kindInteger:
		return new(*int64)
	case kindFloat:
		return new(*float64)
	case kindBool:
		return new(*bool)
	case kindTime:
		return new(*microseconds)
	case kindBytes:
		return new(*blob)
	default:
		return new(*string)
	}
}

type microseconds int64

func (m *microseconds) Scan(value any) error {
	var t sql.NullTime
	err := t.Scan(value)
	*m = microseconds(t.Time.UnixMicro())
	return err
}

// blob is never nil. SQLite's driver returns an empty blob as nil, which JSON would write as null.
type blob []byte

func (b *blob) Scan(value any) error {
	var raw sql.Null[[]byte]
	err := raw.Scan(value)
	*b = append(blob{}, raw.V...)
	return err
}

// driverValue turns a value of the file into what the engine's driver takes.
func (k kind) driverValue(value gjson.Result, postgres bool) (any, error) {
	switch {
	case value.Type == gjson.Null:
		return nil, nil
	case k == kindInteger:
		return strconv.ParseInt(value.Raw, 10, 64)
	case k == kindFloat:
		return strconv.ParseFloat(value.Raw, 64)
	case k == kindBool:
		return strconv.ParseBool(value.Raw)
	case k == kindTime:
		micro, err := strconv.ParseInt(value.Raw, 10, 64)
		return time.UnixMicro(micro).UTC(), err
	case value.Type != gjson.String:
		return nil, errors.New("a value is not of its column's kind")
	case k == kindBytes:
		return base64.StdEncoding.DecodeString(value.Str)
	case k == kindJSON && !postgres: // As ent stores it.
		return json.RawMessage(value.Str), nil
	default:
		return value.Str, nil
	}
}
