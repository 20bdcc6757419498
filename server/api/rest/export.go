package rest

import (
	"cmp"
	"io"
	"net/http"
	"net/url"
	"slices"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

func (h *handler) export(w http.ResponseWriter, r *http.Request, caller account.Caller) error {
	query, err := parseQuery(r, "format", "search", "domain", "tag", "status", "createdFrom", "createdBefore",
		"archived", "broken", "minClicks", "maxClicks", "creatorId", "account", "workspace")
	if err != nil {
		return err
	}
	caller, err = h.callerOfDownload(r, caller, query)
	if err != nil {
		return err
	}
	query.Del("account")
	query.Del("workspace")
	format := cmp.Or(query.Get("format"), "csv")
	query.Del("format")
	filter, err := readFilter(query)
	if err != nil {
		return err
	}
	return h.download(w, r, "links", format, func(out io.Writer) error {
		return h.Transfer.Export(r.Context(), caller, filter, format, out)
	})
}

// readFilter returns nil for an empty query.
func readFilter(query url.Values) (*link.Filter, error) {
	if len(query) == 0 {
		return nil, nil
	}
	filter := &link.Filter{Search: query.Get("search"), Domain: query.Get("domain"), Tags: query["tag"]}
	for _, name := range query["status"] {
		if !slices.Contains(link.Statuses, link.Status(name)) {
			return nil, fault.At("status", fault.Invalid, "A status is one of %v.", link.Statuses)
		}
		filter.Status = append(filter.Status, link.Status(name))
	}
	var archivedErr, brokenErr, fromErr, beforeErr, minErr, maxErr, creatorErr error
	filter.Archived, archivedErr = readOptionalBool("archived", query.Get("archived"))
	filter.Broken, brokenErr = readOptionalBool("broken", query.Get("broken"))
	filter.CreatedFrom, fromErr = readTime("createdFrom", query.Get("createdFrom"))
	filter.CreatedBefore, beforeErr = readTime("createdBefore", query.Get("createdBefore"))
	filter.MinClicks, minErr = readCount("minClicks", query.Get("minClicks"))
	filter.MaxClicks, maxErr = readCount("maxClicks", query.Get("maxClicks"))
	filter.CreatorID, creatorErr = readCount("creatorId", query.Get("creatorId"))
	return filter, cmp.Or(archivedErr, brokenErr, fromErr, beforeErr, minErr, maxErr, creatorErr)
}
