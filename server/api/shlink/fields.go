package shlink

import (
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// fields reads the values of a body or a query as loosely as Shlink's clients write them: a number or a flag may be a
// string, and null or "" stands for no value. err is the first value that could not be read.
type fields struct {
	values object
	err    error
}

// fieldsOf takes lists as PHP does, by the names tags[] or tags[0], and also by a repeated name.
func fieldsOf(form url.Values) *fields {
	lists := map[string][]any{}
	for key, values := range form {
		name, _, _ := strings.Cut(key, "[")
		for _, value := range values {
			lists[name] = append(lists[name], value)
		}
	}
	f := &fields{values: object{}}
	for name, list := range lists {
		f.values[name] = list
		if len(list) == 1 {
			f.values[name] = list[0]
		}
	}
	return f
}

func (f *fields) refuse(name, reason string) {
	if f.err == nil {
		f.err = fault.At(name, fault.Invalid, "%s %s.", name, reason)
	}
}

// has is also true for null, which clears a setting.
func (f *fields) has(name string) bool {
	_, ok := f.values[name]
	return ok
}

func (f *fields) text(name string) string { return f.textOf(name, f.values[name]) }

func (f *fields) textOf(name string, value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case bool:
		return strconv.FormatBool(value)
	default:
		f.refuse(name, "must be a single value")
		return ""
	}
}

// list returns nil for an empty one.
func (f *fields) list(name string) (texts []string) {
	values, ok := f.values[name].([]any)
	if !ok {
		values = []any{f.values[name]}
	}
	for _, value := range values {
		if text := f.textOf(name, value); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

func (f *fields) flag(name string, otherwise bool) bool {
	text := f.text(name)
	if text == "" {
		return otherwise
	}
	on, err := strconv.ParseBool(text)
	if err != nil {
		f.refuse(name, "must be true or false")
	}
	return on
}

func (f *fields) number(name string) *int {
	text := f.text(name)
	if text == "" {
		return nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n > math.MaxInt32 {
		f.refuse(name, "must be a whole number of at most 2,147,483,647")
		return nil
	}
	return &n
}

var timeLayouts = []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", time.DateOnly}

// time takes one without a zone to be in UTC.
func (f *fields) time(name string) *time.Time {
	typed := f.text(name)
	if typed == "" {
		return nil
	}
	typed = strings.ReplaceAll(typed, " ", "+") // A zone's plus is often left unescaped in a query.
	for _, layout := range timeLayouts {
		if at, err := time.Parse(layout, typed); err == nil && text.InRFC3339Range(&at) {
			return new(at.UTC())
		}
	}
	f.refuse(name, "must be a time such as 2030-01-31T18:00:00+01:00")
	return nil
}
