#!/bin/sh
# Makes sure that the benchmark's peers are in DIR/bin or on PATH, building those that are not.
set -eu
dir=${1:?usage: peers.sh DIR}
PATH=$dir/bin:$PATH

# provide PROGRAM CRATE VERSION
provide() {
  if ! "$1" --version 2>/dev/null | grep -qF "$3"; then
    cargo install --locked --force --root "$dir" "$2@$3"
  fi
  "$1" --version | head -n 1
}

for program in vim sqlite3 zstd; do
  if ! command -v $program >/dev/null; then
    echo "$program is missing. Install it with your system's package manager." >&2
    exit 1
  fi
  $program --version | head -n 1
done
provide rg ripgrep 15.2.0
provide basalt basalt-tui 0.13.0
provide ekphos ekphos 0.60.20
