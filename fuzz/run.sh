#!/bin/sh
# Fuzzes parsers for SECONDS each (default 60), starting from the tests' sample files.
# Needs cargo-fuzz. Usage: fuzz/run.sh [SECONDS [PARSER...]]
set -eu
cd "$(dirname "$0")/.."
seconds=${1:-60}
[ $# -gt 0 ] && shift
[ $# -gt 0 ] || set -- header secrets query log markdown json

# Without a sanitiser it builds on stable Rust. A stack overflow then shows only as SIGSEGV, with no
# saved input; run the target under gdb.
for parser in "$@"; do
  mkdir -p "fuzz/corpus/$parser"
  PARSER=$parser CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_OPT_LEVEL=1 \
    cargo fuzz run --sanitizer none --codegen-units 16 parsers "fuzz/corpus/$parser" tests/fixtures -- \
    -dict=tests/faults/parsers/pieces.txt -max_len=2048 -timeout=10 -max_total_time="$seconds"
done
