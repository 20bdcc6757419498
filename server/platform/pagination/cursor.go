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
	invalid := fault.New(fault.BadRequest, "The cursor does not come from this list in this order.")
	raw, err := base64.RawURLEncoding.DecodeString(*cursor)
	parts := strings.Split(string(raw), separator)
	key := o.Key(new(T)) // Zero values, which give the types.
	if err != nil || parts[0] != o.Name || len(parts) != len(key)+1 {
		return nil, invalid
	}
	for i, part := range parts[1:] {
		value, ok := parseLike(key[i], part)
		if !ok {
			return nil, invalid
		}
		key[i] = value
	}
	return key, nil
}

// parseLike parses a part of a cursor as a value of example's type.
func parseLike(example any, part string) (value any, ok bool) {
	if _, isString := example.(string); isString {
		return part, text.Storable(part)
	}
	number, err := strconv.ParseInt(part, 10, 64)
	if _, isTime := example.(time.Time); isTime {
		t := time.UnixMicro(number).UTC()
		return t, err == nil && text.InRFC3339Range(&t)
	}
	return number, err == nil
}
