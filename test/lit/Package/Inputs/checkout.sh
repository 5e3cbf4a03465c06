#!/usr/bin/env bash
# checkout.sh ROOT BUILD: makes the working directory look like a checkout in
# which ./dev finds all built, and in which `./dev test` runs one trivial test.
set -euo pipefail

cp "$1/dev" .
ln -s "$1"/{cmake,examples,kernels} .
mkdir build
ln -s "$2"/{bin,lib,vendors} build
touch build/packages.stamp
printf 'build %s: phony\n' all oclc oclc-bench >build/build.ninja
echo 'add_test(trivial true)' >build/CTestTestfile.cmake
