// RUN: not oclc %s -DBROKEN -o %t.spv 2>&1 | FileCheck %s --check-prefix=CLANG
// RUN: not oclc %s -DBROKEN -o %t.spv -fcolor-diagnostics 2>&1 | FileCheck %s --check-prefix=COLOR
// RUN: not oclc %s -DRECURSIVE -o %t.spv -fcolor-diagnostics 2>&1 | FileCheck %s --check-prefix=COLOR
// COLOR: {{\[0;1;31m}}error:

// The second run, which finds the location, does not repeat the warnings.
// RUN: not oclc %s -DRECURSIVE -Wall -o %t.spv 2>&1 | FileCheck %s --check-prefix=LATE
// RUN: not oclc %s -Wall -Werror -o %t.spv 2>&1 | FileCheck %s --check-prefix=WERROR
// RUN: oclc %s -Wall -w -o %t.spv 2>&1 | count 0

int count(int n) {
  // LATE: warning: unused variable
  // LATE-NOT: warning:
  // WERROR: error: unused variable
  int unused;
#ifdef BROKEN
  // CLANG:      diagnostics.cl:[[@LINE+3]]:10: error: use of undeclared identifier 'absent'
  // CLANG-NEXT: |   return absent;
  // CLANG-NEXT: |          ^
  return absent;
#elif defined RECURSIVE
  // LATE:      diagnostics.cl:[[@LINE+3]]:14: error: recursion is not allowed in OpenCL: 'count' calls itself
  // LATE-NEXT: |   return n ? count(n - 1) : 0;
  // LATE-NEXT: |              ^
  return n ? count(n - 1) : 0;
#endif
  return n;
}

// No kernel reaches this one.
int forever(int n) { return n ? forever(n - 1) : 0; }

kernel void k(global int *p) { *p = count(*p); }
