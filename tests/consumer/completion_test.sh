#!/usr/bin/env bash
# Usage: completion_test.sh COMPLETION_FILE COMMAND
# shellcheck source=scripts/completion.bash
source "$1"
program=$2

# expect OFFERED WORD...: what is offered for the last word.
expect() {
  COMP_WORDS=("$program" "${@:2}")
  COMP_CWORD=$(($# - 1))
  _aco_edges "$program" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  [[ ${COMPREPLY[*]} == "$1" ]] || { echo "after '${*:2}': '${COMPREPLY[*]}', not '$1'" >&2; exit 1; }
}

expect compare com
expect --steps photo.png --step
expect --output detect --outp
expect --diff compare --dif
expect '' compare --ant
expect fine photo.png --preset 'fi'
expect 'edges' photo.png --map e
expect regions photo.png --map r
expect 'edges regions' eval --map ''
expect 'pixels world' photo.png --units ''
expect cpu eval --device cp
expect '' detect com
