// RUN: oclc --target=nvptx64 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=PTX
// RUN: oclc --target=amdgcn -mcpu=gfx90a %s -o %t
// RUN: llvm-readelf --notes %t | FileCheck %s --check-prefix=AMD

// PTX: c"%s: %3ld,%3ld %f\0A\00"
// PTX: call i32 @vprintf(
// AMD: hidden_printf_buffer
// AMD: amdhsa.printf:
// AMD-NEXT: %s\72 %3v2hhd %f\n

void show(constant char *name, char2 pair, float x) {
  printf("%s: %3v2hhd %f\n", name, pair, x);
}

kernel void k(char2 pair, float x) { show("pair", pair, x); }
