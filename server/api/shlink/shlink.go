// Package shlink speaks Shlink's REST API below /api/shlink, so that the programs written for it work with Linnet.
// What Linnet has no equivalent for is refused, unless it is harmless to ignore. It never reads a cookie.
package shlink

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/rs/cors"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// Options holds the services that the routes need.
type Options struct {
	Gate       *api.Gate
	Links      *link.Service
	Domains    *domain.Set
	Memory     *fair.MemoryBudget
	DatabaseUp func() bool
	Log        *slog.Logger
}

type handler struct{ Options }

// request is one that has been admitted.
type request struct {
	*http.Request
	caller account.Caller
	query  url.Values
}

type endpoint func(http.ResponseWriter, request) error

const (
	root        = "/api/shlink/rest/"
	versioned   = root + "{version}"
	shortenPath = "/short-urls/shorten"

	requestTimeout = 30 * time.Second
)

// versions differ only in how they name errors.
var versions = []string{"v1", "v2", "v3"}

// NewHandler returns the routes below /api/shlink. Pages of any origin may call them: such a page must hold a token,
// as the browser has no credential that it could add by itself.
func NewHandler(options Options) http.Handler {
	h := &handler{options}
	mux := http.NewServeMux()
	for _, route := range []struct {
		method, path string
		serve        endpoint
	}{
		{http.MethodGet, "/short-urls", h.listShortURLs},
		{http.MethodPost, "/short-urls", h.createShortURL},
		{http.MethodGet, shortenPath, h.shorten},
		{http.MethodGet, "/short-urls/{code...}", h.getShortURL},
		{http.MethodPatch, "/short-urls/{code...}", h.editShortURL},
		{http.MethodPut, "/short-urls/{code...}", h.editShortURL},
		{http.MethodDelete, "/short-urls/{code...}", h.deleteShortURL},
		{http.MethodPost, "/short-urls/{code...}", refuse(errRules)},
		{http.MethodGet, "/tags", h.listTags},
		{http.MethodPut, "/tags", h.renameTag},
		{http.MethodDelete, "/tags", h.deleteTags},
		{http.MethodGet, "/tags/stats", h.listTagStats},
		{http.MethodGet, "/tags/{tag}/visits", refuse(errSingleVisits)},
		{http.MethodGet, "/domains", h.listDomains},
		{http.MethodPatch, "/domains/redirects", refuse(errDomainRedirects)},
		{http.MethodGet, "/domains/{domain}/visits", refuse(errSingleVisits)},
		{http.MethodGet, "/visits", h.visitTotals},
		{http.MethodGet, "/visits/{kind}", refuse(errSingleVisits)},
		{http.MethodDelete, "/visits/orphan", refuse(errSingleVisits)},
		{http.MethodGet, "/mercure-info", refuse(errMercure)},
	} {
		mux.Handle(route.method+" "+versioned+route.path, h.handle(route.serve, route.path == shortenPath))
	}
	mux.HandleFunc("GET "+root+"health", h.health)
	mux.HandleFunc("GET "+versioned+"/health", h.health)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { h.writeError(w, r, errNoRoute) })
	return cors.New(cors.Options{
		AllowedOrigins: []string{"*"},
		AllowedMethods: []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete},
		AllowedHeaders: []string{"*"},
		ExposedHeaders: []string{"Retry-After", "X-Request-Id"},
		MaxAge:         7200,
	}).Handler(mux)
}

func (h *handler) handle(serve endpoint, keyInQuery bool) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := h.admit(w, r, serve, keyInQuery); err != nil {
			h.writeError(w, r, err)
		}
	})
}

// admit authenticates the request and calls serve.
func (h *handler) admit(w http.ResponseWriter, r *http.Request, serve endpoint, keyInQuery bool) error {
	if !slices.Contains(versions, r.PathValue("version")) {
		return errNoRoute
	}
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return fault.New(fault.BadRequest, "The query is badly encoded. Percent-encode its values, also %% and ;.")
	}
	key := r.Header.Get("X-Api-Key")
	if keyInQuery {
		key = cmp.Or(query.Get("apiKey"), key)
	}
	if key == "" {
		return errNoKey
	}
	ctx, caller, release, err := h.Gate.AdmitSignedIn(r, key, h.Memory)
	if err != nil {
		return err
	}
	defer release()
	if caller.Credential.Session {
		return errInvalidKey
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return serve(w, request{Request: r.WithContext(ctx), caller: caller, query: query})
}

func refuse(err error) endpoint {
	return func(http.ResponseWriter, request) error { return err }
}

type object = map[string]any

func writeOK(w http.ResponseWriter, body any) error {
	api.WriteJSON(w, http.StatusOK, "application/json", body)
	return nil
}
