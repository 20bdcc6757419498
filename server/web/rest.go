package web

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"strconv"
	"strings"

	"github.com/linnetlinks/linnet/server/account"
	"github.com/linnetlinks/linnet/server/database"
	"github.com/linnetlinks/linnet/server/fault"
	"github.com/linnetlinks/linnet/server/link"
)

// rest serves /api, for scripts that would rather not write GraphQL.
type rest struct {
	accounts *account.Service
	links    *link.Service
	log      *slog.Logger
}

func (api *rest) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /api/links", api.handle(api.createLink))
	mux.HandleFunc("/api/links", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Allow", http.MethodPost)
		writeProblem(w, http.StatusMethodNotAllowed, fault.New(fault.BadRequest, "Use POST. Links are listed through /graphql."))
	})
	mux.HandleFunc("/api/", func(w http.ResponseWriter, _ *http.Request) {
		writeProblem(w, http.StatusNotFound, fault.New(fault.NotFound, "There is no such route."))
	})
	return mux
}

// handle authenticates by bearer token, and answers an error as a problem.
func (api *rest) handle(serve func(http.ResponseWriter, *http.Request, account.Caller) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller, err := api.accounts.Authenticate(r.Context(), account.BearerToken(r.Header.Get("Authorization")))
		if err == nil {
			err = caller.SignedIn()
		}
		if err == nil {
			err = serve(w, r, caller)
		}
		if err != nil {
			shown := database.Explain(r.Context(), api.log, err)
			writeProblem(w, statusOf(err, shown), shown)
		}
	})
}

func (api *rest) createLink(w http.ResponseWriter, r *http.Request, caller account.Caller) error {
	draft, err := readDraft(w, r)
	if err != nil {
		return err
	}
	result := link.One(api.links.Create(r.Context(), caller, draft))
	if result.Err != nil {
		return result.Err
	}
	made := result.Link
	status, shortURL := http.StatusOK, api.links.ShortURL(made.PrimaryCode)
	if result.Created {
		status = http.StatusCreated
	}
	if strings.HasPrefix(r.Header.Get("Accept"), "text/plain") {
		plain(w, status, shortURL)
		return nil
	}
	writeJSON(w, status, "application/json", map[string]string{
		"id": strconv.FormatInt(made.ID, 10), "code": made.PrimaryCode, "shortUrl": shortURL, "url": made.URL,
	})
	return nil
}

func writeJSON(w http.ResponseWriter, status int, contentType string, body any) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // Keeps & readable in URLs; nosniff keeps this from being taken for a page.
	encoder.Encode(body)
}
