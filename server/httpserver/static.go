package httpserver

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/linnetlinks/linnet/frontend"
)

const appPolicy = "default-src 'self'; img-src 'self' data: blob:; base-uri 'self'; " +
	"frame-ancestors 'none'; object-src 'none'; form-action 'self'"

// app serves the single-page app: its files by name, and index.html for any route of its own.
type app map[string]func() *asset

// asset is a file ready to send.
type asset struct {
	contentType, tag string
	plain, gzipped   []byte
}

// newApp returns the app of a server that runs below base.
func newApp(base string) (app, error) {
	files := app{}
	err := fs.WalkDir(frontend.Dist, "dist", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(name, "dist/")] = sync.OnceValue(func() *asset { return loadAsset(name, base) })
		}
		return err
	})
	return files, err
}

// Types that not every system's MIME table has.
var assetTypes = map[string]string{".woff2": "font/woff2", ".js": "text/javascript; charset=utf-8"}

func loadAsset(name, base string) *asset {
	content, _ := frontend.Dist.ReadFile(name) // It was listed, and memory does not fail.
	if path.Ext(name) == ".html" {
		content = bytes.Replace(content, []byte(`<base href="`), []byte(`<base href="`+base), 1)
	}
	a := &asset{contentType: assetTypes[path.Ext(name)], tag: fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(content)), plain: content}
	if a.contentType == "" {
		a.contentType = mime.TypeByExtension(path.Ext(name))
	}
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	zip.Write(content)
	zip.Close()
	if packed.Len() < len(content)*9/10 {
		a.gzipped = packed.Bytes()
	}
	return a
}

func (files app) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	load, found := files[r.URL.Path]
	header := w.Header()
	switch hashed := strings.HasPrefix(r.URL.Path, "assets/"); {
	case hashed && !found:
		http.NotFound(w, r)
		return
	case hashed:
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	default:
		header.Set("Cache-Control", "no-cache")
	}
	if !found {
		load = files["index.html"]
	}
	a := load()
	content := a.plain
	if a.gzipped != nil && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		content = a.gzipped
	}
	header.Set("Vary", "Accept-Encoding")
	header.Set("Content-Type", a.contentType)
	header.Set("Content-Security-Policy", appPolicy)
	header.Set("ETag", a.tag)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}
