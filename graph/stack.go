package graph

import (
	"fmt"
	"runtime/debug"
)

// runOnOwnStack calls work on a goroutine of its own, and waits for it. A stream's goroutine uses it for deep calls,
// because a stack that has grown stays large, and there can be thousands. A panic passes to the caller.
func runOnOwnStack(work func()) {
	done := make(chan error)
	go func() {
		defer close(done)
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("%v\n%s", cause, debug.Stack())
			}
		}()
		work()
	}()
	if err := <-done; err != nil {
		panic(err)
	}
}
