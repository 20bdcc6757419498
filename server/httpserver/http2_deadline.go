package httpserver

import (
	"io"
	"net/http"
	"sync"
	"time"
)

// deadlineCheckInterval is how late a deadlineResponse may notice that a read or write has missed its deadline.
const deadlineCheckInterval = 5 * time.Second

// deadlineResponse makes deadlines apply only to reads and writes, as they do in HTTP/1. HTTP/2 would end the request
// when one passes, even if the handler is waiting or at work, and would move the deadline before it goes on.
type deadlineResponse struct {
	http.ResponseWriter

	mu          sync.Mutex
	timer       *time.Timer
	read, write deadline
	ended       bool
}

// deadline is the handler's deadline for one direction.
type deadline struct {
	at    time.Time
	inUse bool
}

// forHTTP2 is in the past if the deadline has been missed, and otherwise well after the next check.
func (d deadline) forHTTP2() time.Time {
	if d.inUse && hasPassed(d.at) {
		return d.at
	}
	return time.Now().Add(writeTimeout)
}

func hasPassed(t time.Time) bool { return !t.IsZero() && t.Before(time.Now()) }

// newDeadlineResponse also replaces the request's body.
func newDeadlineResponse(w http.ResponseWriter, r *http.Request) *deadlineResponse {
	now := time.Now()
	response := &deadlineResponse{
		ResponseWriter: w, read: deadline{at: now.Add(requestTimeout)}, write: deadline{at: now.Add(writeTimeout)},
	}
	r.Body = deadlineBody{r.Body, response}
	response.mu.Lock()
	defer response.mu.Unlock()
	response.timer = time.AfterFunc(deadlineCheckInterval, response.check)
	return response
}

func (w *deadlineResponse) check() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ended {
		return
	}
	control := http.NewResponseController(w.ResponseWriter)
	// These cannot fail in HTTP/2.
	_ = control.SetReadDeadline(w.read.forHTTP2())
	_ = control.SetWriteDeadline(w.write.forHTTP2())
	w.timer.Reset(deadlineCheckInterval)
}

// end must be called before the handler returns. The deadline of HTTP/2 then bounds what is still to be sent.
func (w *deadlineResponse) end() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.ended = true
	w.timer.Stop()
}

func (w *deadlineResponse) setInUse(d *deadline, inUse bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	d.inUse = inUse
}

// move may be called by any goroutine, even after the handler has returned.
func (w *deadlineResponse) move(d *deadline, to time.Time) error {
	w.mu.Lock()
	d.at = to
	w.mu.Unlock()
	if hasPassed(to) {
		w.check()
	}
	return nil
}

func (w *deadlineResponse) Write(p []byte) (int, error) {
	w.setInUse(&w.write, true)
	defer w.setInUse(&w.write, false)
	return w.ResponseWriter.Write(p)
}

// FlushError is for http.ResponseController.
func (w *deadlineResponse) FlushError() error {
	w.setInUse(&w.write, true)
	defer w.setInUse(&w.write, false)
	return http.NewResponseController(w.ResponseWriter).Flush()
}

// Flush implements http.Flusher.
func (w *deadlineResponse) Flush() { _ = w.FlushError() }

// SetReadDeadline is for http.ResponseController.
func (w *deadlineResponse) SetReadDeadline(to time.Time) error { return w.move(&w.read, to) }

// SetWriteDeadline is for http.ResponseController.
func (w *deadlineResponse) SetWriteDeadline(to time.Time) error { return w.move(&w.write, to) }

// Unwrap is for http.ResponseController.
func (w *deadlineResponse) Unwrap() http.ResponseWriter { return w.ResponseWriter }

type deadlineBody struct {
	io.ReadCloser
	response *deadlineResponse
}

func (b deadlineBody) Read(p []byte) (int, error) {
	b.response.setInUse(&b.response.read, true)
	defer b.response.setInUse(&b.response.read, false)
	return b.ReadCloser.Read(p)
}
