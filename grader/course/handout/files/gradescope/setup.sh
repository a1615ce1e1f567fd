#!/usr/bin/env bash
# Installs the languages that answers may be in, and warms the grader's caches.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
export PATH=$root/go/bin:$PATH GOCACHE=$root/cache/go MCGRADE_CACHE=$root/cache/mcgrade

@LANGUAGES@

chmod +x "$root/source/grade"
"$root/source/grade" --warm --course "$root/source/course" @FLAGS@
"$root/source/grade" "$root/source/course/reference" --course "$root/source/course" --out "$root/cache/reports" --min-score 100 @FLAGS@
