package redirect

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"net/http"
)

var (
	//go:embed page.html
	layoutSource string
	//go:embed page.css
	style string

	layout = template.Must(template.New("page").Parse(layoutSource))
	// The pages have no script, and their one style sheet is allowed by its hash.
	styleHash = sha256.Sum256([]byte(style))
	policy    = "default-src 'none'; img-src 'self'; base-uri 'none'; frame-ancestors 'none'; style-src 'sha256-" +
		base64.StdEncoding.EncodeToString(styleHash[:]) + "'"
)

var (
	notFoundPage = render("This link leads nowhere",
		"It may be mistyped, or its owner may have switched it off. Check the address, or ask whoever gave it to you.")
	expiredPage = render("This link has expired",
		"It was made to work for a limited time. Ask whoever gave it to you for a new one.")
	unavailablePage = render("Try again in a moment",
		"This link cannot be looked up just now. Reload the page in a few seconds.")
	wrongMethodPage = render("This link can only be opened",
		"A short link answers GET and HEAD requests.")
)

// page is a finished HTML page for a visitor.
type page []byte

func render(title, text string) page {
	var out bytes.Buffer
	if err := layout.Execute(&out, map[string]any{"Title": title, "Text": text, "Style": template.CSS(style)}); err != nil {
		panic(err)
	}
	return out.Bytes()
}

// write returns the status that it was given.
func (p page) write(w http.ResponseWriter, status int) int {
	header := w.Header()
	header["Cache-Control"] = noStore
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	w.Write(p)
	return status
}
