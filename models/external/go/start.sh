#!/bin/sh
# Usage: start.sh PROCS
# Builds the server with the installed Go, which is told to download nothing, and becomes it.
set -eu

unset GOFLAGS GOGC GOMEMLIMIT GODEBUG GOOS GOARCH
[ -w "${HOME:-}" ] || export GOCACHE="$PWD/cache"
GOENV=off GOTOOLCHAIN=local GOPROXY=off GO111MODULE=off "$GO_PROGRAM" build -o server server.go
GOMAXPROCS=$1 exec ./server
