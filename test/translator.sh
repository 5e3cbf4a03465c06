#!/usr/bin/env bash
# translator.sh BIN PATTERN...
#
# Our writer and reader of SPIR-V share their tables, so a wrong row cancels out
# in a round trip. Here the Khronos translator reads our modules instead, and
# the utests check the values of what it makes of them.
set -euo pipefail
bin=$1
shift
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
"$bin/utest_run" --via spirv --compile-to "$folder" "$@" >/dev/null
for module in "$folder"/*.spv; do
  llvm-spirv-15 -r --spirv-target-env=CL2.0 "$module" -o "$folder/read.bc"
  "$bin/oclc" --target=native -O0 "$folder/read.bc" -o "${module%.spv}.bin"
done
"$bin/utest_run" --via binary --precompiled "$folder" --fail-on-skip "$@"
