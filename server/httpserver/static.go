package httpserver

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/linnetlinks/linnet/frontend"
)

const contentSecurityPolicy = "default-src 'self'; img-src 'self' data: blob:; base-uri 'self'; " +
	"frame-ancestors 'none'; object-src 'none'; form-action 'self'"

// appHandler serves the single-page app: each file under its name, and index.html for any other path, which is one
// of the app's routes. Paths are relative to /app/.
type appHandler struct{ index []byte }

// newAppHandler returns the app of a server that runs below basePath.
func newAppHandler(basePath string) (http.Handler, error) {
	index, err := frontend.Dist.ReadFile("dist/index.html")
	if err != nil {
		return nil, err
	}
	index = bytes.Replace(index, []byte(`<base href="`), []byte(`<base href="`+basePath), 1)
	// Fonts are compressed already, and zstd's encoders take much more memory than gzip's.
	compress, err := gzhttp.NewWrapper(gzhttp.ExceptContentTypes([]string{"font/woff2"}), gzhttp.EnableZstd(false))
	if err != nil {
		return nil, err
	}
	return compress(appHandler{index}), nil
}

func (h appHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	content, err := frontend.Dist.ReadFile("dist/" + name)
	// The name of a file in assets/ holds a hash of its content, so the file never changes.
	isAsset := strings.HasPrefix(name, "assets/")
	switch {
	case err != nil && isAsset:
		http.NotFound(w, r)
		return
	case err != nil || name == "index.html":
		name = "index.html"
		content = h.index
	}

	header := w.Header()
	if isAsset {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	} else {
		header.Set("Cache-Control", "no-cache")
	}
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("ETag", fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
