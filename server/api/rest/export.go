package rest

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

var exportTypes = map[string]string{"csv": "text/csv; charset=utf-8", "jsonl": "application/x-ndjson"}

func (h *handler) export(w http.ResponseWriter, r *http.Request, caller account.Caller) error {
	query, err := parseQuery(r, "format", "search", "domain", "tag", "status", "createdFrom", "createdBefore")
	if err != nil {
		return err
	}
	format := cmp.Or(query.Get("format"), "csv")
	query.Del("format")
	filter, err := readFilter(query)
	if err != nil {
		return err
	}
	out := &deadlineWriter{w: w, start: func(h http.Header) {
		h.Set("Content-Type", exportTypes[format])
		h.Set("Content-Disposition", `attachment; filename="links-`+time.Now().UTC().Format(time.DateOnly)+"."+format+`"`)
	}}
	err = h.Transfer.Export(r.Context(), caller, filter, format, out)
	if err == nil {
		_, err = out.Write(nil) // An export of nothing is a download too.
	}
	if err != nil && out.started {
		// Cutting the connection is the only way left to say that the file is not whole.
		h.Log.WarnContext(r.Context(), "an export was cut short", "request", fault.RequestID(r.Context()), "error", err)
		panic(http.ErrAbortHandler)
	}
	return err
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
	var fromErr, beforeErr error
	filter.CreatedFrom, fromErr = readTime("createdFrom", query.Get("createdFrom"))
	filter.CreatedBefore, beforeErr = readTime("createdBefore", query.Get("createdBefore"))
	return filter, cmp.Or(fromErr, beforeErr)
}
