package fair

import "runtime"

// cores is read when the program starts, because a server may then give Go more threads than it has cores.
var cores = int64(runtime.GOMAXPROCS(0))

// Cores returns how many cores the process can keep busy.
func Cores() int64 { return cores }
