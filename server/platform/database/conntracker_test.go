package database

import (
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"testing/synctest"
)

// silentHost returns the address of a listener that lets clients connect and never answers.
func silentHost(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener.Addr().String()
}

func TestOnlyTheProbeConnectsWhileTheServerIsDown(t *testing.T) {
	primary, standby := silentHost(t), silentHost(t)
	tracker := newConnTracker()
	dial := func(d dialer, address string) error {
		conn, err := d.Dial("tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	}
	for _, step := range []struct {
		name, probed             string
		result                   error
		wantPrimary, wantStandby error
	}{
		{"the primary answers", primary, nil, nil, errDown},
		{"an error that is no timeout", standby, io.EOF, nil, errDown},
		{"a timeout", primary, os.ErrDeadlineExceeded, errDown, errDown},
		{"another failure", standby, io.EOF, errDown, errDown},
		{"the standby answers", standby, nil, errDown, nil},
	} {
		err := tracker.runProbe(func() error {
			if err := dial(dialer{tracker: tracker, forProbe: true}, step.probed); err != nil {
				t.Fatalf("%s: the probe cannot connect: %v", step.name, err)
			}
			return step.result
		})
		toPrimary := dial(dialer{tracker: tracker}, primary)
		toStandby := dial(dialer{tracker: tracker}, standby)
		dialledAsWanted := errors.Is(toPrimary, step.wantPrimary) && errors.Is(toStandby, step.wantStandby)
		if !errors.Is(err, step.result) || !dialledAsWanted {
			t.Fatalf("%s: probe: %v; primary: %v; standby: %v", step.name, err, toPrimary, toStandby)
		}
	}
	if len(tracker.open) != 0 {
		t.Fatalf("%d closed connections are still tracked", len(tracker.open))
	}
}

func TestCloseAllClosesDialledConnections(t *testing.T) {
	tracker := newConnTracker()
	conn, err := dialer{tracker: tracker}.Dial("tcp", silentHost(t))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	tracker.closeAll()
	if _, err := conn.Write([]byte("query")); !errors.Is(err, net.ErrClosed) {
		t.Fatalf("writing gave %v", err)
	}
}

func TestAProbeThatHangsIsEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tracker := newConnTracker()
		conn, _ := net.Pipe()
		tracker.open[&trackedConn{Conn: conn, tracker: tracker}] = true
		err := tracker.runProbe(func() error {
			_, err := conn.Read(make([]byte, 1))
			return err
		})
		if !errors.Is(err, io.ErrClosedPipe) || !tracker.down {
			t.Fatalf("error %v, down %v", err, tracker.down)
		}
	})
}
