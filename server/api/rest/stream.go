package rest

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"net/http"
	"os"
	"time"
)

// stallTimeout is how long an upload or download may make no progress. It replaces
// the server's limits on a whole request, which a large file would exceed.
const stallTimeout = 30 * time.Second

// deadlineReader reads an upload. It extends the connection's deadlines before each read, up to the time until.
type deadlineReader struct {
	io.Reader
	w     http.ResponseWriter
	until time.Time
}

func (r deadlineReader) Read(p []byte) (int, error) {
	if time.Now().After(r.until) {
		return 0, os.ErrDeadlineExceeded
	}
	control := http.NewResponseController(r.w)
	deadline := time.Now().Add(stallTimeout)
	// The write deadline is later, so that a stalled upload can still be answered.
	err := errors.Join(control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline.Add(stallTimeout)))
	if err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

// deadlineWriter streams a response. It extends the deadline before each write, and flushes after it. It sets
// header only at the first write, so that until then the handler can still send an error response.
type deadlineWriter struct {
	w       http.ResponseWriter
	header  http.Header
	started bool
}

func (w *deadlineWriter) Write(p []byte) (int, error) {
	if !w.started {
		w.started = true
		w.w.Header().Set("X-Accel-Buffering", "no") // Or nginx holds the response back.
		maps.Copy(w.w.Header(), w.header)
	}
	control := http.NewResponseController(w.w)
	if err := control.SetWriteDeadline(time.Now().Add(stallTimeout)); err != nil {
		return 0, err
	}
	n, err := w.w.Write(p)
	return n, cmp.Or(err, control.Flush())
}
