package httpserver

import (
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"golang.org/x/net/nettest"
)

func connect(t *testing.T) (accepted, dialled net.Conn) {
	listener, err := Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	dialled, err = new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	accepted, err = listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	return accepted, dialled
}

func TestConnBehavesLikeAnyOther(t *testing.T) {
	nettest.TestConn(t, func() (net.Conn, net.Conn, func(), error) {
		accepted, dialled := connect(t)
		return accepted, dialled, func() { accepted.Close(); dialled.Close() }, nil
	})
}

func TestTransferOutlastsADeadlineThatWasMoved(t *testing.T) {
	accepted, dialled := connect(t)
	defer accepted.Close()
	defer dialled.Close()
	allow := func(d time.Duration) {
		if err := accepted.SetDeadline(time.Now().Add(d)); err != nil {
			t.Fatal(err)
		}
	}
	allow(10 * time.Millisecond)
	message := make([]byte, 32<<20) // More than the system buffers.
	sent, err := accepted.Write(message)
	_, readErr := accepted.Read(message)
	if !errors.Is(err, os.ErrDeadlineExceeded) || !errors.Is(readErr, os.ErrDeadlineExceeded) {
		t.Fatalf("a silent peer gave %v and %v", err, readErr)
	}

	allow(time.Minute)
	go func() {
		if _, err := io.CopyN(io.Discard, dialled, int64(len(message))); err == nil {
			_, _ = dialled.Write([]byte("!")) // The read below shows a failure.
		}
	}()
	if n, err := accepted.Write(message[sent:]); err != nil || sent+n != len(message) {
		t.Fatalf("wrote %d and %d bytes: %v", sent, n, err)
	}
	if n, err := accepted.Read(message); n != 1 || err != nil {
		t.Fatalf("read %d bytes: %v", n, err)
	}
}
