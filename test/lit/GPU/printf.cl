// RUN: oclc -w --target=nvptx64 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=PTX
// RUN: oclc -w --target=amdgcn -mcpu=gfx90a %s -o %t
// RUN: llvm-readelf --notes %t | FileCheck %s --check-prefix=AMD

// PTX: c"%s: %3ld,%3ld %f\0A\00"
// PTX: c"%g of %ld, %%y %5ld %%d %%\0A\00"
// PTX: call i32 @vprintf(
// AMD: hidden_printf_buffer
// AMD: amdhsa.printf:
// AMD-DAG: pair\72 %3ld,%3ld %f\n
// AMD-DAG: %g of %ld, %%y %5ld %%d %%\n
// AMD-DAG: 0:[  a%%]cu|

void show(constant char *name, char2 pair, float x) {
  printf("%s: %3v2hhd %f\n", name, pair, x);
}

kernel void k(char2 pair, float x, long n) {
  show("pair", pair, x);
  printf("%d of %.2f, %y %*td %d %\n", x, n, 5, n);
  printf("[%4s]%.2s|%s", "a%", "cut", "");
}
