// Inlined, this kernel would have four billion steps. Some functions stay calls,
// but none that leads to a collective.

// RUN: oclc -cl-std=CL3.0 --target=nvptx64 -O1 %s -o - | FileCheck %s

// CHECK: .func {{.*}}level
// CHECK-LABEL: .entry k(
// CHECK: call.uni
// CHECK: shfl.sync

#define FOUR(F, X) F(F(F(F(X))))
#ifndef WISHES
#define LEVEL(Name, Below)                                                     \
  uint Name(uint x) { return FOUR(Below, FOUR(Below, FOUR(Below, FOUR(Below, x)))); }

uint level0(uint x) { return x + 3; }
LEVEL(level1, level0)
LEVEL(level2, level1)
LEVEL(level3, level2)
LEVEL(level4, level3)
LEVEL(level5, level4)
LEVEL(level6, level5)
LEVEL(level7, level6)
LEVEL(level8, level7)

uint total(uint x) { return work_group_reduce_add(level8(x)); }

kernel void k(global uint *p) { *p = total(total(*p)); }

// The program's own wish counts, except where a collective needs the kernel.
// RUN: oclc -cl-std=CL3.0 --target=nvptx64 %s -DWISHES -o - | FileCheck %s --check-prefix=WISH \
// RUN:   --implicit-check-not=together --implicit-check-not=takesFormat --implicit-check-not=brief
// WISH-DAG: .func {{.*}}_apart(
// WISH-DAG: .func {{.*}}_lengthy(
// WISH-DAG: .func {{.*}}_prints(
#else
#define NOINLINE __attribute__((noinline))
NOINLINE uint apart(uint x) { return x * x + 1; }
NOINLINE uint together(uint x) { return work_group_reduce_add(x); }
NOINLINE void prints(uint x) { printf("%u", x); }
NOINLINE void takesFormat(constant char *format) { printf(format, 1); }
uint brief(uint x) { return x * x ^ 5; }
uint lengthy(uint x) {
#pragma unroll
  for (int i = 0; i < 300; ++i)
    x = x * x + i;
  return x;
}

kernel void wishes(global uint *p) {
  prints(apart(together(*p)));
  takesFormat("%d");
  p[1] = FOUR(brief, FOUR(brief, FOUR(brief, p[1])));
  p[2] = FOUR(lengthy, FOUR(lengthy, FOUR(lengthy, p[2])));
}
#endif
