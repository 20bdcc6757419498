package graph

import (
	"bufio"
	"io"
	"net"
	"net/http"
)

// socketBufferBytes takes a usual message. Larger ones bypass the buffers.
const socketBufferBytes = 512

// smallBuffers gives a socket smaller buffers than those of net/http, which would be a quarter of all that it holds.
type smallBuffers struct{ http.ResponseWriter }

// Hijack implements http.Hijacker.
func (w smallBuffers) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, large, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	// The library keeps what is buffered and then reads from conn, so all that has arrived must be in the new buffer.
	arrived := large.Reader.Buffered()
	reader := bufio.NewReaderSize(io.LimitReader(large.Reader, int64(arrived)), max(socketBufferBytes, arrived))
	_, _ = reader.Peek(arrived) // It reads only from memory.
	return conn, bufio.NewReadWriter(reader, bufio.NewWriterSize(conn, socketBufferBytes)), nil
}
