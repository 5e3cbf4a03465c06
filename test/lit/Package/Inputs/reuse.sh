#!/usr/bin/env bash
# reuse.sh BUILD COMPILER ARGUMENT...: a compiler launcher. Where a subproject's
# tree wants a file that BUILD has already, it takes that one. ccache would miss:
# the paths differ, and it does not cache what uses a precompiled header.
set -euo pipefail

build=$1
shift
output='' dependencies=/dev/null previous=''
for argument; do
  case $previous in
  -o) output=$argument ;;
  -MF) dependencies=$argument ;;
  esac
  previous=$argument
done
[[ $output == /* ]] && path=$output || path=$PWD/$output
built=$build/${path##*/oclc-build/host/}
[[ -f $built ]] || exec "$@"
cp "$built" "$output"
echo "${output// /\\ }: ${built// /\\ }" >"$dependencies"
