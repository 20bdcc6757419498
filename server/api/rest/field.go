package rest

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// fieldValue is one field of a request's body.
type fieldValue interface {
	// texts returns its value, or those of a list, as they were written.
	texts(name string) ([]string, error)
	// document returns the JSON of a field that holds objects, or nil if it is empty.
	document(name string) ([]byte, error)
}

// formValue has one text for each time that a form names the field.
type formValue []string

func (v formValue) texts(string) ([]string, error) { return v, nil }

func (v formValue) document(name string) ([]byte, error) {
	if len(v) > 1 {
		return nil, errRepeated(name)
	}
	return []byte(v[0]), nil
}

// jsonValue is as forgiving as a form, because no-code tools send "301" for 301, and a list of one for a text. Null
// counts as not given.
type jsonValue json.RawMessage

func (v jsonValue) texts(name string) ([]string, error) {
	var list []json.RawMessage
	if json.Unmarshal(v, &list) != nil {
		list = []json.RawMessage{json.RawMessage(v)}
	}
	var texts []string
	for _, element := range list {
		var s string
		switch element[0] {
		case 'n':
			continue
		case '{', '[':
			return nil, fault.At(name, fault.Invalid, "%.40s cannot be an object or a nested list.", name)
		case '"':
			_ = json.Unmarshal(element, &s) // The whole body is valid JSON.
		default:
			s = string(element)
		}
		texts = append(texts, s)
	}
	return texts, nil
}

func (v jsonValue) document(string) ([]byte, error) { return v, nil }

func errRepeated(name string) error {
	return fault.At(name, fault.Invalid, "Give one value for %.40s.", name)
}

// decodeField stores a value in target, which points at a field of an input, or is nil if there is none of that name.
func decodeField(name string, value fieldValue, target any) error {
	switch target := target.(type) {
	case *graphql.Omittable[[]*schema.Rule]:
		return decodeDocument(name, value, target, "a JSON list of rules")
	case *graphql.Omittable[*schema.SocialCard]:
		return decodeDocument(name, value, target, "a JSON object with any of title, description and imageUrl")
	case *graphql.Omittable[[]*schema.Variant]:
		return decodeDocument(name, value, target, "a JSON list of variants")
	}
	texts, err := value.texts(name)
	if err != nil || texts == nil {
		return err
	}
	if list, ok := target.(*graphql.Omittable[[]string]); ok {
		*list = graphql.OmittableOf(texts)
		return nil
	}
	if len(texts) > 1 {
		return errRepeated(name)
	}
	return decodeText(name, texts[0], target)
}

func decodeText(name, value string, target any) (err error) {
	switch target := target.(type) {
	case *string:
		*target = value
	case *graphql.Omittable[string]:
		*target = graphql.OmittableOf(value)
	case *bool:
		*target, err = readBool(name, value)
	case *graphql.Omittable[bool]:
		on, err := readBool(name, value)
		*target = graphql.OmittableOf(on)
		return err
	case *graphql.Omittable[*time.Time]:
		at, err := readTime(name, value)
		*target = graphql.OmittableOf(at)
		return err
	case *graphql.Omittable[*int]:
		var number graphql.Omittable[int] // Not a pointer, or the text "null" would pass for no value.
		err = decodeJSON(name, []byte(value), &number, "a whole number")
		if n, ok := number.ValueOK(); ok {
			*target = graphql.OmittableOf(&n)
		}
	default:
		return fault.New(fault.BadRequest,
			"There is no field “%.40s”. In a form, percent-encode the URL (curl --data-urlencode).", name)
	}
	return err
}

func decodeDocument[T any](name string, value fieldValue, target *graphql.Omittable[T], expected string) error {
	document, err := value.document(name)
	if err != nil {
		return err
	}
	return decodeJSON(name, document, target, expected)
}

// decodeJSON takes an empty document as not given.
func decodeJSON[T any](name string, document []byte, target *graphql.Omittable[T], expected string) error {
	if len(document) == 0 {
		return nil
	}
	var value T
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&value) != nil || decoder.More() {
		return fault.At(name, fault.Invalid, "%s must be %s.", name, expected)
	}
	*target = graphql.OmittableOf(value)
	return nil
}
