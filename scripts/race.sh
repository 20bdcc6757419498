#!/bin/sh
# Runs the race detector on the packages that share memory between goroutines, and on the
# end-to-end tests that do the most at once for the least work. The whole suite would take too long.
# With --compile, it only fills the build cache.
set -eu
cd "$(dirname "$0")/.."
# Without LINNET_BIN, a test would compile the program once more, with cgo.
export CGO_ENABLED=1 LINNET_BIN="${LINNET_BIN:-$PWD/bin/linnet}"

packages='
  ./graph
  ./server/api/rest
  ./server/httpserver
  ./server/redirect/...
  ./server/clicks/counter
  ./server/clicks/journal
  ./server/clicks/live
  ./server/links/blocklist
  ./server/links/shortcode
  ./server/platform/batch
  ./server/platform/database
  ./server/platform/fair
  ./server/platform/jobs
  ./server/platform/ratelimit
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
with_race() {
  command=$1
  shift
  go "$command" -race -gcflags='modernc.org/...=-d=checkptr=0 -dwarf=false' \
    -gcflags='modernc.org/libc/...=-race=false -dwarf=false' \
    -gcflags='modernc.org/sqlite/lib=-race=false -dwarf=false' "$@"
}

if [ "${1:-}" = --compile ]; then
  with_race list -export -test $packages ./server/testing/e2e >/dev/null
  exit
fi

# go test passes when -run matches nothing, so a renamed test would drop out unnoticed.
for name in $end_to_end; do
  if ! grep -q "^func $name(" server/testing/e2e/*_test.go; then
    echo "$0 names $name, which is not an end-to-end test." >&2
    exit 1
  fi
done

with_race test -count=1 -vet=off $packages
with_race test -count=1 -vet=off -parallel 4 ./server/testing/e2e -run "^($(echo $end_to_end | tr ' ' '|'))\$"
