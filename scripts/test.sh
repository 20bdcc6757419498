#!/bin/sh
# Runs every suite against bin/linnet, and names those that had to be skipped.
# With LINNET_TEST_STRICT=1, only tests of absent public data may be.
set -eu
cd "$(dirname "$0")/.."

LINNET_TEST_SKIPS=$(mktemp)
LINNET_BIN=${LINNET_BIN:-$PWD/bin/linnet}
export LINNET_TEST_SKIPS LINNET_BIN
trap 'rm -f "$LINNET_TEST_SKIPS"' EXIT

# make lint runs every check of go vet, so none is repeated here. Tests wait for their servers much of the time, so
# more of them run at once than there are cores.
go test -count=1 -vet=off -timeout 20m -parallel "$(($(getconf _NPROCESSORS_ONLN) + 2))" ./...
npm --prefix frontend --silent test
has() { command -v "$1" >/dev/null; }
if [ -n "${CHROMIUM:-}" ] || has chromium-headless-shell || has chromium || has chromium-browser || has google-chrome; then
  if has initdb || has "$(pg_config --bindir 2>/dev/null)/initdb"; then
    npm --prefix frontend --silent run e2e
  else
    npm --prefix frontend --silent run e2e -- --project sqlite
    echo "the browser tests on PostgreSQL: it is not installed" >>"$LINNET_TEST_SKIPS"
  fi
else
  echo "the browser tests: Chromium is neither on PATH nor in CHROMIUM" >>"$LINNET_TEST_SKIPS"
fi

sort -u "$LINNET_TEST_SKIPS" | sed 's/^/SKIPPED /'
if [ -n "${LINNET_TEST_STRICT:-}" ] && grep -qv '^public test data' "$LINNET_TEST_SKIPS"; then
  echo "A suite was skipped that must run here." >&2
  exit 1
fi
