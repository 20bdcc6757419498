package rest

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"time"

	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/links/link"
	"github.com/linnetlinks/linnet/server/links/linkfile"
	"github.com/linnetlinks/linnet/server/links/transfer"
	"github.com/linnetlinks/linnet/server/platform/database"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

const (
	maxFileBytes      = 64 << 20
	maxAdminFileBytes = 4 << 30
)

var errFileTooLarge = fault.New(fault.BadRequest,
	"The file is larger than 64 MiB, or for an admin 4 GiB. Split it, or use “linnet import”.")

// importFile answers with a line of JSON for the file, one for each row, and one for the end.
func (h *handler) importFile(w http.ResponseWriter, r *http.Request, caller account.Caller) error {
	if err := link.MayImport(caller); err != nil {
		return err
	}
	query, err := parseQuery(r, "dryRun", "columns", "dateOrder", "timeZone", "encoding", "baseUrl")
	if err != nil {
		return err
	}
	dryRun, err := readFlag(query, "dryRun")
	if err != nil {
		return err
	}
	release, err := h.imports.acquire(caller.User.ID, transfer.Privileged(caller))
	if err != nil {
		return err
	}
	defer release()
	upload, discard, err := h.receiveUpload(w, r, caller)
	if err != nil {
		return err
	}
	defer discard()
	options := transfer.Options{
		Columns:   query.Get("columns"),
		DateOrder: query.Get("dateOrder"),
		TimeZone:  query.Get("timeZone"),
		Encoding:  query.Get("encoding"),
		BaseURL:   query.Get("baseUrl"),
		TempDir:   h.UploadDir,
	}
	file, err := options.Open(r.Context(), upload, transfer.FileLimits(caller))
	if err != nil {
		return err
	}
	defer file.Close()
	if file.Question != nil && !dryRun {
		return file.Question.Fault("columns")
	}
	prepared, err := h.Transfer.PrepareImport(caller, file, dryRun)
	if err == nil {
		h.streamImport(r.Context(), w, file, prepared)
	}
	return err
}

// receiveUpload saves the body, or the first file in a form, to a temporary file. The function that it returns
// removes that file.
func (h *handler) receiveUpload(
	w http.ResponseWriter, r *http.Request, caller account.Caller,
) (*os.File, func(), error) {
	maxBytes, maxDuration := int64(maxFileBytes), 10*time.Minute
	if transfer.Privileged(caller) {
		maxBytes, maxDuration = maxAdminFileBytes, 24*time.Hour
	}
	if r.ContentLength > maxBytes {
		return nil, nil, errFileTooLarge
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxBytes)
	body := io.Reader(r.Body)
	if form, err := r.MultipartReader(); err == nil {
		part, err := form.NextPart()
		if err != nil || part.FileName() == "" {
			return nil, nil, fault.New(fault.BadRequest, "A form must start with the file. Put options in the query.")
		}
		body = part
	}
	upload, discard, err := transfer.Spool(h.UploadDir, deadlineReader{body, w, time.Now().Add(maxDuration)})
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		err = errFileTooLarge
	} else if _, diskError := errors.AsType[*fs.PathError](err); err != nil && !diskError {
		err = fault.New(fault.BadRequest, "The file did not arrive whole. Nothing was imported.")
	}
	// Left in place, the last deadline would cancel a long import.
	_ = http.NewResponseController(w).SetReadDeadline(time.Time{})
	return upload, discard, err
}

type object = map[string]any

func (h *handler) streamImport(
	ctx context.Context, w http.ResponseWriter, file *linkfile.File, prepared *transfer.Import,
) {
	response := &deadlineWriter{w: w, header: http.Header{"Content-Type": {"application/x-ndjson"}}}
	// The buffer remembers a failed write and returns it from Flush, so the errors of Encode need no check.
	out := bufio.NewWriterSize(response, 64<<10)
	defer out.Flush()
	lines := text.JSONEncoder(out)
	columns := []object{}
	for _, column := range file.Columns {
		columns = append(columns, object{"header": column.Header, "field": column.Field, "sample": column.Sample})
	}
	lines.Encode(object{
		"type":                 "file",
		"format":               file.Format,
		"total":                file.Total,
		"mapped":               file.Mapped(),
		"ambiguousDates":       file.AmbiguousDates,
		"relativeDestinations": file.RelativeDestinations,
		"question":             file.Question,
		"separator":            file.Separator,
		"encoding":             file.Encoding,
		"unknownDomains":       prepared.UnknownDomains(),
		"warnings":             append([]string{}, file.Warnings...),
		"advice":               file.Advice(linkfile.OptionNames{BaseURL: "baseUrl", Encoding: "encoding"}),
		"columns":              columns,
		"fields":               linkfile.Fields,
	})
	counts, err := prepared.Run(ctx, func(rows []transfer.Row) error {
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
