package web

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

	"github.com/linnetlinks/linnet/server/fault"
	"github.com/linnetlinks/linnet/server/link"
	"github.com/linnetlinks/linnet/server/text"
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
			draft.Tags = values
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
		draft.URL = value
	case "alias":
		draft.Alias = value
	case "title":
		draft.Title = value
	case "expiresAt":
		draft.ExpiresAt, err = readTime(name, value)
	case "redirectStatus":
		status, err := strconv.Atoi(value)
		if err != nil {
			return fault.At(name, fault.Invalid, "redirectStatus must be a number.")
		}
		draft.RedirectStatus = &status
	case "reuse":
		if draft.Reuse, err = strconv.ParseBool(value); err != nil {
			return fault.At(name, fault.Invalid, "reuse must be true or false.")
		}
	default:
		return fault.New(fault.BadRequest, "There is no field “%.40s”. In a form, percent-encode the URL (curl --data-urlencode).", name)
	}
	return err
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
		return r.MultipartForm.Value, nil
	default:
		return nil, errMediaType
	}
}

// jsonFields gives a JSON object the shape of a form.
func jsonFields(body []byte) (url.Values, error) {
	var object map[string]any
	if !text.Storable(string(body)) || json.Unmarshal(body, &object) != nil {
		return nil, fault.New(fault.BadRequest, "The body is not a JSON object in UTF-8.")
	}
	fields := url.Values{}
	for name, value := range object {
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
			case float64:
				fields.Add(name, strconv.FormatFloat(value, 'f', -1, 64))
			default:
				return nil, fault.At(name, fault.Invalid, "%.40s cannot be an object or a nested list.", name)
			}
		}
	}
	return fields, nil
}
