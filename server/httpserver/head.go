package httpserver

import (
	"net/url"
	"strings"

	"golang.org/x/net/http/httpguts"
)

const maxPlainFields = 64

// plainHead is the head of a request that the loop may answer: an HTTP/1.1 GET or HEAD with CRLF line ends, one Host,
// and no field that concerns a body or another protocol. It is a subset of what net/http accepts, and means the same.
// Its strings are parts of the text that was parsed.
type plainHead struct {
	// text is the whole head, with its empty line.
	text       string
	host, path string
	isHead     bool
	// closes is true if the client wants no further request on the connection.
	closes bool
	fields []field
}

type field struct{ name, value string }

// parse reads the head at the start of input. It reports false if that head is not plain, or not complete.
func (h *plainHead) parse(input string) bool {
	*h = plainHead{fields: h.fields[:0]}
	line, rest, ok := cutLine(input)
	if !ok || !h.parseRequestLine(line) {
		return false
	}
	hosts := 0
	for {
		line, rest, ok = cutLine(rest)
		if !ok || len(h.fields) == maxPlainFields {
			return false
		}
		if line == "" {
			h.text = input[:len(input)-len(rest)]
			return hosts == 1 && httpguts.ValidHostHeader(h.host)
		}
		name, value, hasColon := strings.Cut(line, ":")
		if !hasColon || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return false
		}
		f := field{name, strings.Trim(value, " \t")}
		switch {
		case f.is("Host"):
			h.host = f.value
			hosts++
		case f.is("Connection") && equalFold(f.value, "close"):
			h.closes = true
		case f.is("Connection") && !equalFold(f.value, "keep-alive"):
			return false
		case f.is("Content-Length"), f.is("Transfer-Encoding"), f.is("Expect"), f.is("Upgrade"):
			return false
		}
		h.fields = append(h.fields, f)
	}
}

func (h *plainHead) parseRequestLine(line string) bool {
	method, rest, _ := strings.Cut(line, " ")
	target, version, _ := strings.Cut(rest, " ")
	h.isHead = method == "HEAD"
	if method != "GET" && !h.isHead || version != "HTTP/1.1" || !strings.HasPrefix(target, "/") {
		return false
	}
	escapedPath, _, _ := strings.Cut(target, "?")
	var err error
	h.path, err = url.PathUnescape(escapedPath)
	return err == nil && !strings.ContainsFunc(target, isControl)
}

func isControl(r rune) bool { return r < ' ' || r == 0x7f }

// cutLine reports false unless the first line ends in CRLF.
func cutLine(text string) (line, rest string, ok bool) {
	end := strings.IndexByte(text, '\n')
	if end < 1 || text[end-1] != '\r' {
		return "", "", false
	}
	return text[:end-1], text[end+1:], true
}

func (f field) is(name string) bool { return equalFold(f.name, name) }

// equalFold compares with an ASCII word. Comparing lengths is quick, and keeps out other letters that fold to ASCII.
func equalFold(s, word string) bool { return len(s) == len(word) && strings.EqualFold(s, word) }

// Last implements visitor.Header.
func (h *plainHead) Last(name string) (value string) {
	for _, f := range h.fields {
		if f.is(name) {
			value = f.value
		}
	}
	return value
}

// Joined implements visitor.Header. It allocates only for a repeated field.
func (h *plainHead) Joined(name string) string {
	values := make([]string, 0, 1)
	for _, f := range h.fields {
		if f.is(name) {
			values = append(values, f.value)
		}
	}
	return strings.Join(values, ",")
}
