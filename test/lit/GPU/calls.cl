// Inlined, this kernel would have four billion steps. Some functions stay calls,
// but none that leads to a collective.

// RUN: oclc -cl-std=CL3.0 --target=nvptx64 -O1 %s -o - | FileCheck %s

// CHECK: .func {{.*}}level
// CHECK-LABEL: .entry k(
// CHECK: call.uni
// CHECK: shfl.sync

#define FOUR(F, X) F(F(F(F(X))))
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
