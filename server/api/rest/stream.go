package rest

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"os"
	"time"
)

// stallTimeout is how long a file on its way in or out may make no progress. It stands in
// for the server's limits on a whole request, which a large file would exceed.
const stallTimeout = 30 * time.Second

type deadlineReader struct {
	io.Reader
	w     http.ResponseWriter
	until time.Time
}

func (r deadlineReader) Read(p []byte) (int, error) {
	if time.Now().After(r.until) {
		return 0, os.ErrDeadlineExceeded
	}
	control, deadline := http.NewResponseController(r.w), time.Now().Add(stallTimeout)
	if err := errors.Join(control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline.Add(stallTimeout))); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

// deadlineWriter calls start before its first byte, up to which an error can still be answered as one.
type deadlineWriter struct {
	w       http.ResponseWriter
	start   func(http.Header)
	started bool
}

func (w *deadlineWriter) Write(p []byte) (int, error) {
	if !w.started {
		w.started = true
		w.w.Header().Set("X-Accel-Buffering", "no")
		w.start(w.w.Header())
	}
	control := http.NewResponseController(w.w)
	if err := control.SetWriteDeadline(time.Now().Add(stallTimeout)); err != nil {
		return 0, err
	}
	n, err := w.w.Write(p)
	return n, cmp.Or(err, control.Flush())
}
