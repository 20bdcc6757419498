#!/bin/sh
# Installs the committed HEAD into the folder $1 as a user would: with
# `go install` from a git URL, outside the checkout. Further arguments are flags for it.
set -eu
module=github.com/linnetlinks/linnet
repository=$(git rev-parse --absolute-git-dir)
commit=$(git rev-parse HEAD)
cd "$1"
shift
GOBIN=$PWD GOPRIVATE=$module CGO_ENABLED=0 GIT_ALLOW_PROTOCOL=file \
  GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$repository.insteadOf" GIT_CONFIG_VALUE_0="https://$module" \
  go install "$@" "$module/server/cmd/linnet@$commit"
