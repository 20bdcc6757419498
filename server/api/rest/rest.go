// Package rest serves the unversioned routes of /api: imports and exports, which GraphQL cannot stream, and creating a
// link from a script. Every route needs a credential, and every error is sent in the form of RFC 9457.
package rest

import (
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/api/rest/problem"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/transfer"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/watch/compare"
)

// Options holds the services and settings that the routes need.
type Options struct {
	Gate     *api.Gate
	Accounts *account.Service
	Links    *link.Service
	Transfer *transfer.Service
	Comparer *compare.Service
	// AppOrigin is the only origin whose pages may use the session cookie.
	AppOrigin string
	// UploadDir holds a file while it is imported.
	UploadDir string
	Memory    *fair.MemoryBudget
	Log       *slog.Logger
}

type handler struct {
	Options
	imports importSlots
}

// NewHandler returns the routes below /api.
func NewHandler(options Options) http.Handler {
	h := &handler{Options: options}
	mux := http.NewServeMux()
	for _, route := range []struct {
		method, path string
		serve        endpoint
	}{
		{http.MethodPost, "/api/links", h.createLink},
		{http.MethodPost, "/api/import", h.importFile},
		{http.MethodGet, "/api/export", h.export},
		{http.MethodGet, "/api/comparisons/{id}/differences", h.comparisonDifferences},
	} {
		mux.Handle(route.method+" "+route.path, h.handle(route.serve))
		mux.HandleFunc(route.path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Allow", route.method)
			wrongMethod := fault.New(fault.BadRequest, "Use %s.", route.method)
			problem.WithStatus(http.StatusMethodNotAllowed, wrongMethod).Write(w)
		})
	}
	mux.HandleFunc("/api/", func(w http.ResponseWriter, _ *http.Request) {
		problem.New(fault.New(fault.NotFound, "There is no such route.")).Write(w)
	})
	return mux
}

type endpoint func(http.ResponseWriter, *http.Request, account.Caller) error

// handle authenticates the request, calls serve, and sends any error as a problem response.
func (h *handler) handle(serve endpoint) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, _ := api.RequestToken(r, h.AppOrigin)
		ctx, caller, release, err := h.Gate.AdmitSignedIn(r, token, h.Memory)
		if err == nil {
			defer release()
			err = serve(w, r.WithContext(ctx), caller)
		}
		if err != nil {
			problemOf(database.PublicError(r.Context(), h.Log, err)).Write(w)
		}
	})
}

func (h *handler) createLink(w http.ResponseWriter, r *http.Request, caller account.Caller) error {
	body, err := h.Gate.ReadBody(w, r, 1)
	if err != nil {
		return err
	}
	input, err := readCreateInput(r, body)
	if err != nil {
		return err
	}
	result := link.One(h.Links.Create(r.Context(), caller, "", input))
	if result.Err != nil {
		return result.Err
	}
	shortURL := h.Links.ShortURL(result.Link)
	status := http.StatusOK
	if result.Created {
		status = http.StatusCreated
	}
	if strings.HasPrefix(r.Header.Get("Accept"), "text/plain") {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.WriteHeader(status)
		io.WriteString(w, shortURL+"\n")
		return nil
	}
	api.WriteJSON(w, status, "application/json", map[string]string{
		"id":       strconv.FormatInt(result.Link.ID, 10),
		"code":     result.Link.PrimaryCode,
		"shortUrl": shortURL,
		"url":      result.Link.URL,
	})
	return nil
}

func problemOf(shown *fault.Error) *problem.Problem {
	switch {
	case errors.Is(shown, errFileTooLarge):
		return problem.WithStatus(http.StatusRequestEntityTooLarge, shown)
	case errors.Is(shown, errMediaType):
		return problem.WithStatus(http.StatusUnsupportedMediaType, shown)
	default:
		return problem.New(shown)
	}
}
