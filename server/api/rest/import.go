package rest

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/linkfile"
	"github.com/linnetlinks/linnet/server/links/transfer"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

const (
	maxFileBytes      = 64 << 20
	maxAdminFileBytes = 4 << 30
)

var errFileTooLarge = fault.New(fault.BadRequest, "The file is larger than 64 MiB, or for an admin 4 GiB. Split it, or use “linnet import”.")

// parseQuery returns the query, or a fault for a name that is not allowed, since
// a misspelt dryRun must not start an import.
func parseQuery(r *http.Request, allowed ...string) (url.Values, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, fault.New(fault.BadRequest, "The query is not valid. Percent-encode its values.")
	}
	for name := range query {
		if !slices.Contains(allowed, name) {
			return nil, fault.New(fault.BadRequest, "There is no parameter “%.40s”. Use: %s.", name, strings.Join(allowed, ", "))
		}
	}
	return query, nil
}

// importFile answers with a line of JSON for the file, one for each row, and one for the end.
func (h *handler) importFile(w http.ResponseWriter, r *http.Request, caller account.Caller) error {
	query, err := parseQuery(r, "dryRun", "columns", "dateOrder", "timeZone")
	if err := cmp.Or(caller.RequireScope(account.Write), err); err != nil {
		return err
	}
	dryRun, err := strconv.ParseBool(cmp.Or(query.Get("dryRun"), strconv.FormatBool(query.Has("dryRun"))))
	if err != nil {
		return fault.At("dryRun", fault.Invalid, "dryRun must be true or false.")
	}
	endTurn, err := h.imports.acquire(caller.OwnerID(), transfer.Privileged(caller))
	if err != nil {
		return err
	}
	defer endTurn()
	upload, discard, err := h.receiveUpload(w, r, caller)
	if err != nil {
		return err
	}
	defer discard()
	file, err := transfer.Options{Columns: query.Get("columns"), DateOrder: query.Get("dateOrder"), TimeZone: query.Get("timeZone")}.Open(upload)
	if err != nil {
		return err
	}
	defer file.Close()
	admitted, err := h.Transfer.PrepareImport(caller, file, dryRun)
	if err == nil {
		h.streamImport(r.Context(), w, file, admitted)
	}
	return err
}

// receiveUpload takes the body, or the first file in a form.
func (h *handler) receiveUpload(w http.ResponseWriter, r *http.Request, caller account.Caller) (*os.File, func(), error) {
	most, lasting := int64(maxFileBytes), 10*time.Minute
	if transfer.Privileged(caller) {
		most, lasting = maxAdminFileBytes, 24*time.Hour
	}
	if r.ContentLength > most {
		return nil, nil, errFileTooLarge
	}
	r.Body = http.MaxBytesReader(w, r.Body, most)
	body := io.Reader(r.Body)
	if form, err := r.MultipartReader(); err == nil {
		part, err := form.NextPart()
		if err != nil || part.FileName() == "" {
			return nil, nil, fault.New(fault.BadRequest, "A form must start with the file. Put options in the query.")
		}
		body = part
	}
	upload, discard, err := transfer.Spool(h.UploadDir, deadlineReader{body, w, time.Now().Add(lasting)})
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		err = errFileTooLarge
	} else if _, ours := errors.AsType[*fs.PathError](err); err != nil && !ours {
		err = fault.New(fault.BadRequest, "The file did not arrive whole. Nothing was imported.")
	}
	// Left in place, the last deadline would cancel a long import.
	_ = http.NewResponseController(w).SetReadDeadline(time.Time{})
	return upload, discard, err
}

type object = map[string]any

func (h *handler) streamImport(ctx context.Context, w http.ResponseWriter, file *linkfile.File, admitted *transfer.Import) {
	// A failed write stays with the buffer, and comes back from Flush.
	out := bufio.NewWriterSize(&deadlineWriter{w: w, start: func(h http.Header) { h.Set("Content-Type", "application/x-ndjson") }}, 64<<10)
	defer out.Flush()
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	columns := []object{}
	for _, column := range file.Columns {
		columns = append(columns, object{"header": column.Header, "field": column.Field, "sample": column.Sample})
	}
	lines.Encode(object{
		"type": "file", "format": file.Format, "total": file.Total, "mapped": file.Mapped(), "ambiguousDates": file.AmbiguousDates,
		"warnings": append([]string{}, file.Warnings...), "columns": columns, "fields": linkfile.Fields,
	})
	counts, err := admitted.Run(ctx, func(rows []transfer.Row) error {
		for _, row := range rows {
			lines.Encode(struct {
				Type string `json:"type"`
				transfer.Row
			}{"row", row})
		}
		return out.Flush()
	})
	if err != nil {
		shown := database.PublicError(ctx, h.Log, err)
		lines.Encode(object{"type": "error", "code": shown.Code, "detail": shown.Message})
		return
	}
	end := object{"type": "done"}
	for outcome, n := range counts {
		end[string(outcome)] = n
	}
	lines.Encode(end)
}
