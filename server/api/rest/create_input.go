package rest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/ent/schema"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

// maxDraftBytes holds the longest destination with every byte escaped.
const maxDraftBytes = 256 << 10

var (
	errTooLarge  = fault.New(fault.BadRequest, "The request is larger than 256 KiB.")
	errMediaType = fault.New(fault.BadRequest, "Send application/json or a form.")
)

// readDraft reads the fields of LinkCreateInput from JSON or from a form. An
// unknown field is an error, since a misspelt one would be lost in silence.
func readDraft(w http.ResponseWriter, r *http.Request) (link.Draft, error) {
	fields, err := readFields(w, r)
	if err != nil {
		return link.Draft{}, err
	}
	draft := link.Draft{Reuse: true}
	for name, values := range fields {
		if name == "tags" {
			draft.Tags = link.Set(&values)
			continue
		}
		if len(values) != 1 {
			return draft, fault.At(name, fault.Invalid, "Give one value for %.40s.", name)
		}
		if err := setField(&draft, name, values[0]); err != nil {
			return draft, err
		}
	}
	return draft, nil
}

func setField(draft *link.Draft, name, value string) (err error) {
	switch name {
	case "url":
		draft.URL = link.Set(&value)
	case "fallbackUrl":
		draft.FallbackURL = link.Set(&value)
	case "title":
		draft.Title = link.Set(&value)
	case "password":
		draft.Password = link.Set(&value)
	case "alias":
		draft.Alias = value
	case "domain":
		draft.Domain = value
	case "startsAt":
		draft.StartsAt, err = timeField(name, value)
	case "expiresAt":
		draft.ExpiresAt, err = timeField(name, value)
	case "redirectStatus":
		draft.RedirectStatus, err = jsonField[int](name, value, "a whole number")
	case "maxClicks":
		draft.MaxClicks, err = jsonField[int](name, value, "a whole number")
	case "rules":
		draft.Rules, err = jsonField[[]*schema.Rule](name, value, "a JSON list of rules")
	case "forwardQuery", "reuse":
		on, invalid := strconv.ParseBool(value)
		if invalid != nil {
			return fault.At(name, fault.Invalid, "%s must be true or false.", name)
		}
		if name == "reuse" {
			draft.Reuse = on
		} else {
			draft.ForwardQuery = link.Set(&on)
		}
	default:
		return fault.New(fault.BadRequest, "There is no field “%.40s”. In a form, percent-encode the URL (curl --data-urlencode).", name)
	}
	return err
}

func timeField(name, value string) (link.Field[time.Time], error) {
	at, err := readTime(name, value)
	return link.Set(at), err
}

// jsonField takes an empty value as not given.
func jsonField[T any](name, value, expected string) (field link.Field[T], _ error) {
	var parsed T
	decoder := json.NewDecoder(strings.NewReader(value))
	decoder.DisallowUnknownFields()
	if value == "" {
		return field, nil
	}
	if decoder.Decode(&parsed) != nil || decoder.More() {
		return field, fault.At(name, fault.Invalid, "%s must be %s.", name, expected)
	}
	return link.Set(&parsed), nil
}

// readTime returns nil for an empty value.
func readTime(name, value string) (*time.Time, error) {
	if value == "" {
		return nil, nil
	}
	at, ok := text.ParseTime(value)
	if !ok {
		return nil, fault.At(name, fault.Invalid, "%s must be a time such as 2030-01-31T09:00:00Z.", name)
	}
	return &at, nil
}

func readFields(w http.ResponseWriter, r *http.Request) (url.Values, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxDraftBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, errTooLarge
	}
	if err != nil {
		return nil, fault.New(fault.BadRequest, "The request's body did not arrive whole.")
	}
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	// curl -d calls JSON a form unless told otherwise.
	case mediaType == "application/json", mediaType == "application/x-www-form-urlencoded" && bytes.HasPrefix(body, []byte("{")):
		return jsonFields(body)
	case mediaType == "application/x-www-form-urlencoded":
		fields, err := url.ParseQuery(strings.TrimSpace(string(body)))
		if err != nil {
			return nil, fault.New(fault.BadRequest, "The form is not valid. Percent-encode its values (curl --data-urlencode).")
		}
		return fields, nil
	case mediaType == "multipart/form-data":
		r.Body = io.NopCloser(bytes.NewReader(body))
		if r.ParseMultipartForm(maxDraftBytes) != nil {
			return nil, fault.New(fault.BadRequest, "The multipart form is not valid.")
		}
		for name := range r.MultipartForm.File {
			return nil, fault.New(fault.BadRequest, "“%.40s” was sent as a file. Send it as text (curl -F 'name=<file').", name)
		}
		return r.MultipartForm.Value, nil
	default:
		return nil, errMediaType
	}
}

// jsonFields gives a JSON object the shape of a form.
func jsonFields(body []byte) (url.Values, error) {
	var object map[string]any
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	if !text.Storable(string(body)) || decoder.Decode(&object) != nil || decoder.More() {
		return nil, fault.New(fault.BadRequest, "The body is not a JSON object in UTF-8.")
	}
	fields := url.Values{}
	for name, value := range object {
		if name == "rules" {
			rules, _ := json.Marshal(value) // It has just been decoded.
			value = string(rules)
		}
		values, isList := value.([]any)
		if !isList {
			values = []any{value}
		}
		for _, value := range values {
			switch value := value.(type) {
			case nil:
			case string:
				fields.Add(name, value)
			case bool:
				fields.Add(name, strconv.FormatBool(value))
			case json.Number:
				fields.Add(name, value.String())
			default:
				return nil, fault.At(name, fault.Invalid, "%.40s cannot be an object or a nested list.", name)
			}
		}
	}
	return fields, nil
}
