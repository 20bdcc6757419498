package rest

import (
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/identity/account"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

var exportTypes = map[string]string{"csv": "text/csv; charset=utf-8", "jsonl": "application/x-ndjson"}

// download sends what write writes as a file, whose name gets today's date.
func (h *handler) download(
	w http.ResponseWriter, r *http.Request, name, format string, write func(io.Writer) error,
) error {
	filename := name + "-" + time.Now().UTC().Format(time.DateOnly) + "." + format
	out := &deadlineWriter{w: w, header: http.Header{
		"Content-Type":        {exportTypes[format]},
		"Content-Disposition": {`attachment; filename="` + filename + `"`},
	}}
	err := write(out)
	if err == nil {
		_, err = out.Write(nil) // Sends the headers even if the export is empty.
	}
	if err != nil && out.started {
		// The status has been sent, so only an aborted connection can tell the client that the file is incomplete.
		ctx := r.Context()
		h.Log.WarnContext(ctx, "an export was cut short", "request", fault.RequestID(ctx), "error", err)
		panic(http.ErrAbortHandler)
	}
	return err
}

// callerOfDownload returns the caller acting on the workspace that a parameter names. A link that downloads cannot send
// api.AccountHeader or api.WorkspaceHeader.
func (h *handler) callerOfDownload(r *http.Request, caller account.Caller, query url.Values) (account.Caller, error) {
	if err := api.CheckAccount(caller, query.Get("account")); err != nil {
		return caller, err
	}
	id := query.Get("workspace")
	if header := r.Header.Get(api.WorkspaceHeader); header != "" && id != "" && header != id {
		return caller, fault.New(fault.BadRequest,
			"The parameter “workspace” and the header %s name different workspaces.", api.WorkspaceHeader)
	}
	return h.Accounts.Enter(r.Context(), caller, id)
}
