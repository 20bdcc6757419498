package api

import (
	"net/http"

	"github.com/linnetlinks/linnet/server/platform/text"
)

// DecodedBytes estimates the memory that JSON takes once it is decoded, which can be a hundred times its length.
func DecodedBytes(data []byte) int64 {
	const bytesPerObject, bytesPerValue = 352, 48
	size := 2 * int64(len(data)) // The bytes, and the strings that are copied from them.
	inString := false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == '{':
			size += bytesPerObject
		case c == '[' || c == ',' || c == ':':
			size += bytesPerValue
		}
	}
	return size
}

// WriteJSON sends a value as the whole answer.
func WriteJSON(w http.ResponseWriter, status int, contentType string, body any) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_ = text.JSONEncoder(w).Encode(body) // A client that has left cannot be told.
}
