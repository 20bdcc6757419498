#!/bin/sh
# Runs the race detector on the packages that share memory between goroutines, and on the
# end-to-end tests that do the most at once for the least work. The whole suite would take too long.
# With --quick, it runs only the packages that need no database, which spares it compiling the whole program again.
set -eu
cd "$(dirname "$0")/.."
# Without LINNET_BIN, a test would compile the program once more, with cgo.
export CGO_ENABLED=1 LINNET_BIN="${LINNET_BIN:-$PWD/bin/linnet}"

quick='
  ./server/clicks/journal
  ./server/platform/batch
  ./server/platform/fair
  ./server/platform/ratelimit
  ./server/redirect/failures
  ./server/redirect/visitor
'

packages='
  ./graph
  ./server/api/rest
  ./server/httpserver
  ./server/redirect
  ./server/redirect/cache
  ./server/clicks/counter
  ./server/clicks/live
  ./server/links/blocklist
  ./server/links/shortcode
  ./server/platform/database
  ./server/platform/jobs
'

end_to_end='
  TestChangesReachOtherNodes
  TestCleanStopKeepsClicksAndRestartWarmsTheCache
  TestClickLimitIsExactAcrossNodes
  TestConcurrentCreation
  TestConcurrentSearchesSeeTheirOwnChanges
  TestCreationsThatShareACommitKeepTheirTokens
  TestLiveClicksReachTheOwnerAlone
  TestSocketRunsABoundedNumberOfOperations
  TestStreamsEndWithTheSessionOrTheServer
  TestSubscriberSeesTheClicksOfAllNodes
'

# SQLite and its C library are C translated to Go, and would be most of the work if they were instrumented. They keep
# their data outside Go's heap, where the detector sees nothing anyway. The driver around them is instrumented.
race() {
  go test -race -count=1 -vet=off -gcflags='modernc.org/...=-d=checkptr=0 -dwarf=false' \
    -gcflags='modernc.org/libc/...=-race=false -dwarf=false' \
    -gcflags='modernc.org/sqlite/lib=-race=false -dwarf=false' "$@"
}

# go test passes when -run matches nothing, so a renamed test would drop out unnoticed.
for name in $end_to_end; do
  if ! grep -q "^func $name(" server/testing/e2e/*_test.go; then
    echo "$0 names $name, which is not an end-to-end test." >&2
    exit 1
  fi
done

race $quick
[ "${1:-}" != --quick ] || exit 0
race $packages
race -parallel 4 ./server/testing/e2e -run "^($(echo $end_to_end | tr ' ' '|'))\$"
