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
	notFoundPage = notice("This link leads nowhere",
		"It may be mistyped, or its owner may have switched it off. Check the address, or ask whoever gave it to you.")
	expiredPage = notice("This link has expired",
		"It was made to work for a limited time or number of visits. Ask whoever gave it to you for a new one.")
	scheduledPage = notice("This link is not active yet",
		"Its owner has set it to start later. Ask whoever gave it to you when.")
	longQueryPage = notice("This address is too long",
		"What follows the question mark can have at most 8 KiB.")
	neutralView = view{
		Title:  "A link was shared with you",
		Text:   "It can be opened only a limited number of times.",
		Button: true,
	}
	passwordView = view{
		Title:    "This link needs a password",
		Text:     "Whoever gave you the link can tell you.",
		Password: true,
	}
	blockedPage = notice("This link has been blocked",
		"It was stopped by the people who run this service, because it may be unsafe or breaks their rules.")
	unavailablePage = notice("Try again in a moment",
		"This link cannot be looked up just now. Reload the page in a few seconds.")
	wrongMethodPage = notice("This link can only be opened",
		"Open it in a browser. Only a link that is set to 307 or 308 passes on other kinds of request.")
	reportedPage = notice("Thank you",
		"Your report has gone to the people who run this service. Nothing about you was kept with it.")
)

// page is a finished HTML page for a visitor.
type page []byte

// view is what a page shows.
type view struct {
	Title, Text string
	// Problem says what was wrong with a form.
	Problem string
	Preview *preview
	// Password adds its form, and Button a form that only opens the link.
	Password, Button bool
	Hidden           hiddenFields
}

// Style is for the template.
func (view) Style() template.CSS { return template.CSS(style) }

func notice(title, text string) page { return view{Title: title, Text: text}.render() }

func (v view) render() page {
	var out bytes.Buffer
	if err := layout.Execute(&out, v); err != nil {
		panic(err)
	}
	return out.Bytes()
}

// write sends the page, and returns status for the caller to pass on.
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
