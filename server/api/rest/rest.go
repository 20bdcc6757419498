package rest

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// rest serves /api: files, which GraphQL cannot stream, and links for scripts that would rather not write it.
type rest struct {
	Parts
	imports turns
}

func (api *rest) routes() http.Handler {
	mux := http.NewServeMux()
	for _, route := range []struct {
		method, path string
		serve        handler
	}{
		{http.MethodPost, "/api/links", api.createLink},
		{http.MethodPost, "/api/import", api.importFile},
		{http.MethodGet, "/api/export", api.export},
	} {
		mux.Handle(route.method+" "+route.path, api.handle(route.serve))
		mux.HandleFunc(route.path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Allow", route.method)
			writeProblem(w, http.StatusMethodNotAllowed, fault.New(fault.BadRequest, "Use %s.", route.method))
		})
	}
	mux.HandleFunc("/api/", func(w http.ResponseWriter, _ *http.Request) {
		writeProblem(w, http.StatusNotFound, fault.New(fault.NotFound, "There is no such route."))
	})
	return mux
}

type handler func(http.ResponseWriter, *http.Request, account.Caller) error

// handle authenticates, and answers an error as a problem.
func (api *rest) handle(serve handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, _ := account.TokenOf(r, api.Config.AppOrigin())
		caller, err := api.Accounts.Authenticate(r.Context(), token)
		if err == nil {
			err = caller.SignedIn()
		}
		if err == nil {
			err = serve(w, r, caller)
		}
		if err != nil {
			shown := database.Explain(r.Context(), api.Log, err)
			writeProblem(w, statusOf(err, shown), shown)
		}
	})
}

func (api *rest) createLink(w http.ResponseWriter, r *http.Request, caller account.Caller) error {
	draft, err := readDraft(w, r)
	if err != nil {
		return err
	}
	result := link.One(api.Links.Create(r.Context(), caller, draft))
	if result.Err != nil {
		return result.Err
	}
	made := result.Link
	status, shortURL := http.StatusOK, api.Links.ShortURL(made)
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
