package shlink

import (
	"net/http"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/platform/null"
)

// shlinkVersion is the release of Shlink whose API this follows. Clients choose their features by it.
const shlinkVersion = "4.6.0"

func (h *handler) health(w http.ResponseWriter, _ *http.Request) {
	status, word := http.StatusOK, "pass"
	if !h.DatabaseUp() {
		status, word = http.StatusServiceUnavailable, "fail"
	}
	const project = "https://github.com/linnetlinks/linnet"
	api.WriteJSON(w, status, "application/health+json", object{
		"status": word, "version": shlinkVersion, "links": object{"about": project, "project": project},
	})
}

// listDomains leaves out the further domains that the workspace cannot use, since clients offer them all for new links.
func (h *handler) listDomains(w http.ResponseWriter, r request) error {
	data := []object{}
	for _, d := range h.Domains.VisibleTo(r.caller) {
		if d.Name == "" || d.TakesLinksOf(r.caller.OwnerID()) {
			redirects := redirectsOf(d.RootURL, d.NotFoundURL)
			data = append(data, object{"domain": d.Host, "isDefault": d.Name == "", "redirects": redirects})
		}
	}
	return writeOK(w, object{"domains": object{"data": data, "defaultRedirects": redirectsOf("", "")}})
}

func redirectsOf(rootURL, notFoundURL string) object {
	return object{
		"baseUrlRedirect":         null.IfZero(rootURL),
		"regular404Redirect":      null.IfZero(notFoundURL),
		"invalidShortUrlRedirect": null.IfZero(notFoundURL),
	}
}

// hostOf resolves Shlink's word for the default domain.
func (h *handler) hostOf(domain string) string {
	if domain == "DEFAULT" {
		return h.Domains.ForHost("").Host
	}
	return domain
}
