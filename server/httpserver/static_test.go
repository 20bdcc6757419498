package httpserver_test

import (
	"compress/gzip"
	"io"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/linnetlinks/linnet/frontend"
	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// builtFile returns the URL path and the content of the first file of the app that matches.
func builtFile(t *testing.T, pattern string) (path, content string) {
	names, err := fs.Glob(frontend.Dist, "dist/"+pattern)
	Must(t, err)
	Equal(t, len(names) > 0, true)
	data, err := frontend.Dist.ReadFile(names[0])
	Must(t, err)
	return "/app" + strings.TrimPrefix(names[0], "dist"), string(data)
}

func TestFilesHaveTheirTypeCachingAndPolicy(t *testing.T) {
	s := start(t)
	const forever = "public, max-age=31536000, immutable"
	quotedTag := regexp.MustCompile(`^(W/)?"[^"]+"$`)
	_, index := builtFile(t, "index.html")
	otherTag := s.Visit("/app/theme.js").Header.Get("ETag")
	for _, c := range []struct{ pattern, contentType, cacheControl string }{
		{"index.html", "text/html", "no-cache"},
		{"favicon.svg", "image/svg+xml", "no-cache"},
		{"assets/*.js", "javascript", forever},
		{"assets/*.css", "text/css", forever},
		{"assets/*.woff2", "font/woff2", forever},
	} {
		t.Run(c.pattern, func(t *testing.T) {
			path, content := builtFile(t, c.pattern)
			answer := s.Visit(path, "If-None-Match", otherTag)
			Equal(t, answer.Status, 200)
			Equal(t, answer.Body == content, true)
			Contains(t, answer.Header.Get("Content-Type"), c.contentType)
			Equal(t, answer.Header.Get("Cache-Control"), c.cacheControl)
			Equal(t, answer.Header.Get("X-Content-Type-Options"), "nosniff")
			Contains(t, answer.Header.Get("Content-Security-Policy"), "frame-ancestors 'none'")

			Equal(t, quotedTag.MatchString(answer.Header.Get("ETag")), true)
			revalidated := s.Visit(path, "If-None-Match", answer.Header.Get("ETag"))
			Equal(t, revalidated.Status, 304)
			Equal(t, revalidated.Header.Get("Cache-Control"), c.cacheControl)
		})
	}
	for _, path := range []string{"/app/", "/app/links/1", "/app/tags/a.js", "/app/assets"} {
		answer := s.Visit(path)
		Equal(t, answer.Body, index)
		Contains(t, answer.Header.Get("Content-Type"), "text/html")
	}
	// A missing asset must be neither the page nor cached: the next version may have it.
	for _, path := range []string{"/app/assets/missing.js", "/app/assets/"} {
		answer := s.Visit(path)
		Equal(t, answer.Status, 404)
		Equal(t, answer.Header.Get("Cache-Control"), "no-store")
	}
}

func TestTextIsCompressedForClientsThatAcceptIt(t *testing.T) {
	s := start(t)
	for _, c := range []struct{ pattern, accept, encoding string }{
		{"assets/index-*.css", "gzip, deflate, br, zstd", "gzip"},
		{"assets/index-*.css", "identity", ""},
		{"assets/index-*.css", "br", ""},
		{"assets/*.woff2", "gzip", ""},
	} {
		path, content := builtFile(t, c.pattern)
		answer := s.Visit(path, "Accept-Encoding", c.accept)
		Equal(t, answer.Header.Get("Content-Encoding"), c.encoding)
		Equal(t, answer.Header.Get("Vary"), "Accept-Encoding")
		if c.encoding == "gzip" {
			reader, err := gzip.NewReader(strings.NewReader(answer.Body))
			Must(t, err)
			body, err := io.ReadAll(reader)
			Must(t, err)
			answer.Body = string(body)
		}
		Equal(t, answer.Body == content, true)
	}
}
