// RUN: not oclc-check %faulty | %reports
// RUN: oclc-check --leaks %clean

// launch: k 1 1 0
#if FAULT
kernel void k(long n) {}
#else
kernel void k(int n) {}
#endif
// CHECK: clSetKernelArg: error: CL_INVALID_ARG_SIZE: argument 0 of 'k' (long n) needs 8 bytes, but 4 were given [api]
