package httpserver

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/vearutop/statigz"

	"github.com/linnetlinks/linnet/frontend"
)

const contentSecurityPolicy = "default-src 'self'; img-src 'self' data: blob:; base-uri 'self'; " +
	"frame-ancestors 'none'; object-src 'none'; form-action 'self'"

// appHandler serves the single-page app: each file under its name, and index.html for any other path, which is one
// of the app's routes. Paths are relative to /app/.
type appHandler struct {
	index    []byte
	indexTag string
}

// appFiles compresses each file once. Doing so for each request would let anybody keep the cores busy.
var appFiles = sync.OnceValue(func() *statigz.Server {
	return statigz.FileServer(frontend.Dist, statigz.FSPrefix("dist"), statigz.EncodeOnInit)
})

// newAppHandler returns the app of a server that runs below basePath.
func newAppHandler(basePath string) (http.Handler, error) {
	index, err := frontend.Dist.ReadFile("dist/index.html")
	index = bytes.Replace(index, []byte(`<base href="`), []byte(`<base href="`+basePath), 1)
	return appHandler{index: index, indexTag: fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(index))}, err
}

func (h appHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	info, err := fs.Stat(frontend.Dist, "dist/"+r.URL.Path)
	isFile := err == nil && !info.IsDir() && r.URL.Path != "index.html"
	// The name of a file in assets/ holds a hash of its content, so the file never changes.
	isAsset := strings.HasPrefix(r.URL.Path, "assets/")
	if isAsset && !isFile {
		http.NotFound(w, r)
		return
	}

	header := w.Header()
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	if isAsset {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	} else {
		header.Set("Cache-Control", "no-cache")
	}
	if isFile {
		serveFile(w, r)
		return
	}
	header.Set("ETag", h.indexTag)
	http.ServeContent(w, r, "index.html", time.Time{}, bytes.NewReader(h.index))
}

// serveFile translates between the quoted ETags of HTTP and the bare ones that statigz sends and compares.
func serveFile(w http.ResponseWriter, r *http.Request) {
	r = r.Clone(r.Context())
	known := strings.TrimPrefix(r.Header.Get("If-None-Match"), "W/")
	r.Header.Set("If-None-Match", strings.Trim(known, `"`))
	appFiles().ServeHTTP(etagQuoter{w}, r)
	quoteETag(w.Header()) // For HEAD, statigz sets the headers and writes nothing.
}

type etagQuoter struct{ http.ResponseWriter }

func (w etagQuoter) WriteHeader(status int) {
	quoteETag(w.Header())
	w.ResponseWriter.WriteHeader(status)
}

func quoteETag(header http.Header) {
	if tag := header.Get("ETag"); tag != "" && !strings.HasPrefix(tag, `"`) {
		header.Set("ETag", `"`+tag+`"`)
	}
}
