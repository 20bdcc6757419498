//go:build unix

package httpserver

import "syscall"

// maxOpenFiles returns the process's limit, which Go has raised as far as it may.
func maxOpenFiles() int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return 1024 // The lowest usual limit.
	}
	return int64(min(limit.Cur, 1<<20))
}
