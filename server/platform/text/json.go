package text

import (
	"encoding/json"
	"io"
)

// JSONEncoder returns an encoder that leaves &, < and > as they are, so that URLs stay readable. Its output must not
// be put into a page, or served without a type and nosniff.
func JSONEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}
