// Command linnet is a self-hosted link shortener.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/linnetlinks/linnet/server/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal has begun an orderly stop, a second one kills.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
