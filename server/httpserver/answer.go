package httpserver

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/linnetlinks/linnet/server/redirect/visitor"
)

// appendAnswer appends the answer to l.head. For a cached link's plain redirect, it allocates nothing.
func (l *loop) appendAnswer(out []byte, closes bool) ([]byte, error) {
	request := visitor.Request{Header: &l.head, Peer: l.conn.address, Head: l.head.isHead}
	cached, ok := l.routes.visitors.RedirectFromCache(l.head.host, l.head.path, request)
	if !ok {
		return l.appendHandlersAnswer(out, closes)
	}
	out = strconv.AppendInt(append(out, "HTTP/1.1 "...), int64(cached.Status), 10)
	out = append(append(out, ' '), http.StatusText(cached.Status)...)
	out = append(append(out, "\r\nCache-Control: "...), cached.CacheControl...)
	out = append(append(out, "\r\nLocation: "...), cached.Location...)
	out = append(append(out, "\r\nDate: "...), l.date...)
	if closes {
		out = append(out, "\r\nConnection: close"...)
	}
	return append(out, "\r\nContent-Length: 0\r\n\r\n"...), nil
}

// appendHandlersAnswer has net/http parse the head again, so that the handler sees the same request as it would on a
// connection that was handed over, and may keep its strings.
func (l *loop) appendHandlersAnswer(out []byte, closes bool) ([]byte, error) {
	r, err := http.ReadRequest(bufio.NewReaderSize(strings.NewReader(l.head.text), len(l.head.text)))
	if err != nil {
		return nil, err
	}
	r.RemoteAddr = l.conn.RemoteAddr().String()
	w := &bufferedResponse{header: http.Header{"Date": {string(l.date)}}, status: http.StatusOK}
	l.serveUntilLeaving(w, r)
	response := http.Response{
		ProtoMajor:    1,
		ProtoMinor:    1,
		Request:       r,
		StatusCode:    w.status,
		Header:        w.header,
		ContentLength: int64(w.body.Len()),
		Body:          io.NopCloser(&w.body),
		Close:         closes,
	}
	written := bytes.NewBuffer(out)
	err = response.Write(written)
	return written.Bytes(), err
}

func (l *loop) serveUntilLeaving(w http.ResponseWriter, r *http.Request) {
	ctx, stop := l.watchForLeaving()
	defer stop()
	l.routes.visitors.ServeHTTP(w, r.WithContext(ctx))
}

// bufferedResponse is an http.ResponseWriter that sends nothing.
type bufferedResponse struct {
	status int
	header http.Header
	body   bytes.Buffer
}

func (w *bufferedResponse) Header() http.Header         { return w.header }
func (w *bufferedResponse) WriteHeader(status int)      { w.status = status }
func (w *bufferedResponse) Write(p []byte) (int, error) { return w.body.Write(p) }
