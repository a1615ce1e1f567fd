#!/usr/bin/env bash
# Installs the Go that the grader was built with, and warms the grader's caches.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
export PATH=$root/go/bin:$PATH GOCACHE=$root/cache/go MCGRADE_CACHE=$root/cache/mcgrade

if [ "$(go env GOVERSION 2>/dev/null)" != "@GO_VERSION@" ]; then
	apt-get update
	apt-get install -y ca-certificates curl
	curl -fsSL "https://go.dev/dl/@GO_VERSION@.linux-amd64.tar.gz" | tar -xz -C "$root"
fi

chmod +x "$root/source/grade"
"$root/source/grade" --warm --course "$root/source/course" @FLAGS@
"$root/source/grade" "$root/source/course/reference" --course "$root/source/course" --out "$root/cache/reports" --min-score 100 @FLAGS@
