#!/usr/bin/env bash
# compile.sh TEMPORARY assembly|translated OPTION...
#
# Compiles for both widths, with and without optimisation, and has the validator
# and translator 15 read each module. Prints the default one as assembly, or as
# the LLVM IR that the translator makes of it.
set -euo pipefail
stem=$1 form=$2
shift 2
for options in "--target=spirv32 -O0" "--target=spirv64"; do
  # shellcheck disable=SC2086
  oclc $options "$@" -o "$stem.spv"
  spirv-val "$stem.spv"
  llvm-spirv-15 -r --spirv-target-env=CL2.0 "$stem.spv" -o "$stem.bc"
done
if [[ $form == assembly ]]; then
  spirv-dis "$stem.spv" | cut -c-300
else
  llvm-dis "$stem.bc" -o -
fi
