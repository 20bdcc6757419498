package pagination

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// No stored text contains the separator.
const separator = "\x00"

func (o Order[T]) encode(row *T) string {
	parts := []string{o.Name}
	for _, value := range o.Key(row) {
		if t, ok := value.(time.Time); ok {
			value = t.UnixMicro()
		}
		parts = append(parts, fmt.Sprint(value))
	}
	return base64.RawURLEncoding.EncodeToString([]byte(strings.Join(parts, separator)))
}

// decode returns the key in a cursor, or nil if there is no cursor.
func (o Order[T]) decode(cursor *string) ([]any, error) {
	if cursor == nil {
		return nil, nil
	}
	foreign := fault.New(fault.BadRequest, "The cursor does not come from this list in this order.")
	raw, err := base64.RawURLEncoding.DecodeString(*cursor)
	parts := strings.Split(string(raw), separator)
	key := o.Key(new(T)) // Zero values, which give the types.
	if err != nil || parts[0] != o.Name || len(parts) != len(key)+1 {
		return nil, foreign
	}
	for i, part := range parts[1:] {
		number, err := strconv.ParseInt(part, 10, 64)
		ok := err == nil
		switch key[i].(type) {
		case string:
			key[i], ok = part, text.Storable(part)
		case time.Time:
			t := time.UnixMicro(number).UTC()
			key[i], ok = t, ok && t.Year() >= 1 && t.Year() <= 9999
		default:
			key[i] = number
		}
		if !ok {
			return nil, foreign
		}
	}
	return key, nil
}
