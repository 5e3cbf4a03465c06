// RUN: not oclc-check %faulty | %reports
// RUN: oclc-check --leaks %clean
// RUN: not oclc-check --leaks oclc-launch %s -DFAULT=0 --leak 2>&1 | FileCheck %s --check-prefix=LEAK
// LEAK: exit: error: never released: 1 program [api]

// launch: k 1 1 0
#if FAULT
kernel void k(long n) {}
#else
kernel void k(int n) {}
#endif
// CHECK: clSetKernelArg: error: CL_INVALID_ARG_SIZE: argument 0 of 'k' (long n) needs 8 bytes, but 4 were given [api]
