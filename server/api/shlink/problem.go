package shlink

import (
	"cmp"
	"errors"
	"maps"
	"net/http"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// errorType is a kind of error as Shlink names it: name ends a URL in version 3, and oldName serves the earlier ones.
// One that Shlink does not have has only a status.
type errorType struct {
	status        int
	name, oldName string
}

var (
	invalidData      = errorType{http.StatusBadRequest, "invalid-data", "INVALID_ARGUMENT"}
	nonUniqueSlug    = errorType{http.StatusBadRequest, "non-unique-slug", "INVALID_SLUG"}
	missingKey       = errorType{http.StatusUnauthorized, "missing-authentication", "INVALID_AUTHORIZATION"}
	invalidKey       = errorType{http.StatusUnauthorized, "invalid-api-key", "INVALID_API_KEY"}
	forbiddenOnTags  = errorType{http.StatusForbidden, "forbidden-tag-operation", "FORBIDDEN_OPERATION"}
	notFound         = errorType{http.StatusNotFound, "not-found", "NOT_FOUND"}
	shortURLNotFound = errorType{http.StatusNotFound, "short-url-not-found", "INVALID_SHORTCODE"}
	tagNotFound      = errorType{http.StatusNotFound, "tag-not-found", "TAG_NOT_FOUND"}
	tagConflict      = errorType{http.StatusConflict, "tag-conflict", "TAG_CONFLICT"}
	noMercure        = errorType{http.StatusNotImplemented, "mercure-not-configured", "MERCURE_NOT_CONFIGURED"}
	notImplemented   = errorType{status: http.StatusNotImplemented}
)

// fieldNames are Shlink's names for the fields at which the services report a fault.
var fieldNames = map[string]string{
	"url": "longUrl", "alias": "customSlug", "startsAt": "validSince", "expiresAt": "validUntil",
	"maxClicks": "maxVisits", "search": "searchTerm", "order": "orderBy", "offset": "page", "limit": "itemsPerPage",
	"name": "oldName",
}

// problem is an error with the further members that Shlink sends for its type.
type problem struct {
	errorType
	detail string
	extra  object
}

func (p *problem) Error() string { return p.detail }

func (t errorType) with(detail string, extra object) error { return &problem{t, detail, extra} }

var (
	errNoRoute    = notFound.with("There is no such route, or it does not take this method.", nil)
	errInvalidKey = invalidKey.with("The API key is not a valid API token of this server.", nil)
	errNoKey      = missingKey.with("Send an API token in the header X-Api-Key.",
		object{"expectedHeaders": []string{"X-Api-Key"}})
	errMercure      = noMercure.with("Linnet has no Mercure hub.", nil)
	errSingleVisits = notImplemented.with(
		"Linnet counts visits, and stores no single ones. Open Linnet's own app to see or reset the statistics.", nil)
	errRules           = notImplemented.with("Linnet's rules differ from Shlink's. Edit them in Linnet's own app.", nil)
	errDomainRedirects = notImplemented.with("An API token cannot change a domain. Use Linnet's own app.", nil)
)

// recast gives a fault with the code one of Shlink's special types, and returns any other error as it is.
func recast(err error, code fault.Code, to errorType, extra object) error {
	if fault.Is(err, code) {
		return to.with(fault.As(err).Message, extra)
	}
	return err
}

func (h *handler) writeError(w http.ResponseWriter, r *http.Request, err error) {
	p := h.problemOf(w, r, err)
	if wantsText(r) {
		writeText(w, p.status, p.detail)
		return
	}
	body := object{"type": "about:blank", "title": http.StatusText(p.status), "status": p.status, "detail": p.detail}
	switch version := r.PathValue("version"); {
	case p.name == "":
	case version == "v1" || version == "v2":
		body["type"] = p.oldName
	default:
		body["type"] = "https://shlink.io/api/error/" + p.name
	}
	maps.Copy(body, p.extra)
	api.WriteJSON(w, p.status, "application/problem+json", body)
}

// problemOf also sets Retry-After where waiting helps.
func (h *handler) problemOf(w http.ResponseWriter, r *http.Request, err error) *problem {
	if fault.Is(err, fault.Unauthenticated) {
		err = errInvalidKey
	}
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	shown := database.PublicError(r.Context(), h.Log, err)
	if status := api.StatusOf(shown); status != http.StatusBadRequest && !shown.Correctable() {
		maps.Copy(w.Header(), api.HeadersOf(shown))
		return &problem{errorType: errorType{status: status}, detail: shown.Message}
	}
	elements := []string{}
	if shown.Field != "" {
		elements = append(elements, cmp.Or(fieldNames[shown.Field], shown.Field))
	}
	return &problem{invalidData, shown.Message, object{"invalidElements": elements}}
}
