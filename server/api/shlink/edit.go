package shlink

import (
	"net/http"
	"strings"

	"github.com/99designs/gqlgen/graphql"

	"github.com/linnetlinks/linnet/ent"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/null"
)

func (h *handler) getShortURL(w http.ResponseWriter, r request) error {
	l, err := h.linkInPath(r)
	if err != nil {
		return err
	}
	return writeOK(w, h.shortURLOf(l))
}

func (h *handler) editShortURL(w http.ResponseWriter, r request) error {
	body, err := h.readBody(w, r)
	if err != nil {
		return err
	}
	input := &link.UpdateInput{Settings: readSettings(body)}
	if body.values["longUrl"] != nil {
		input.URL = graphql.OmittableOf(body.text("longUrl"))
	}
	if body.err != nil {
		return body.err
	}
	l, err := h.linkAt(r, r.PathValue("code"))
	if err != nil {
		return err
	}
	result := h.Links.Update(r.Context(), r.caller, l.ID, input, nil)
	if result.Err != nil {
		return recast(result.Err, fault.NotFound, shortURLNotFound, object{"shortCode": l.PrimaryCode})
	}
	return writeOK(w, h.shortURLOf(result.Link))
}

func (h *handler) deleteShortURL(w http.ResponseWriter, r request) error {
	l, err := h.linkInPath(r)
	if err != nil {
		return err
	}
	if result := link.One(h.Links.Trash(r.Context(), r.caller, []int64{l.ID})); result.Err != nil {
		return recast(result.Err, fault.NotFound, shortURLNotFound, object{"shortCode": l.PrimaryCode})
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// subresources are the routes below a short URL.
var subresources = map[string]error{"/visits": errSingleVisits, "/redirect-rules": errRules}

// linkInPath returns the link that the path names. A code can have slashes, so "a/visits" is a code only if there is
// no link "a". That way a request to delete visits never trashes a link.
func (h *handler) linkInPath(r request) (*ent.Link, error) {
	code := r.PathValue("code")
	for suffix, refusal := range subresources {
		parent, ok := strings.CutSuffix(code, suffix)
		if !ok {
			continue
		}
		l, err := h.Links.ByCode(r.Context(), r.caller, h.hostOf(r.query.Get("domain")), parent)
		if err != nil {
			return nil, err
		}
		if l != nil && l.TrashedAt == nil {
			return nil, refusal
		}
	}
	return h.linkAt(r, code)
}

// linkAt returns the link with the code. A link in the trash counts as not found.
func (h *handler) linkAt(r request, code string) (*ent.Link, error) {
	host := r.query.Get("domain")
	l, err := h.Links.ByCode(r.Context(), r.caller, h.hostOf(host), code)
	if err == nil && (l == nil || l.TrashedAt != nil) {
		missing := object{"shortCode": code, "domain": null.IfZero(host)}
		return nil, shortURLNotFound.with("There is no such link.", missing)
	}
	return l, err
}
