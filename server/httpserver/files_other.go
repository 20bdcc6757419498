//go:build !unix

package httpserver

// maxOpenFiles returns more than the limits on memory allow, because this system has no limit on a process.
func maxOpenFiles() int64 { return 1 << 20 }
