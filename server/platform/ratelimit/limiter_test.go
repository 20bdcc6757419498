package ratelimit

import (
	"strconv"
	"testing"
	"time"
)

func TestMemoryIsBoundedAndAnOffenderIsNotForgotten(t *testing.T) {
	l := New(func() time.Time { return time.Unix(1e9, 0) }).Reports
	if err := l.Take("offender", l.burst); err != nil {
		t.Fatal(err)
	}
	for i := range 10 * maxKeys {
		if err := l.Take(strconv.Itoa(i), 1); err != nil {
			t.Fatal(err)
		}
		if i%1000 == 0 && l.Take("offender", 1) == nil {
			t.Fatalf("forgotten after %d others", i)
		}
	}
	if n := len(l.recent) + len(l.older); n > 2*maxKeys {
		t.Fatalf("%d keys are kept", n)
	}
}
