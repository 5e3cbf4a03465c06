// RUN: not oclc -cl-std=CL2.0 --target=nvptx64 -DPIPE %s -o %t 2>&1 | FileCheck %s --check-prefix=PIPE
// RUN: not oclc -cl-std=CL2.0 --target=nvptx64 -DQUEUE %s -o %t 2>&1 | FileCheck %s --check-prefix=QUEUE
// RUN: not oclc -DASM %s -o %t 2>&1 | FileCheck %s --check-prefix=ASM
// RUN: not oclc -DLABEL %s -o %t 2>&1 | FileCheck %s --check-prefix=LABEL

#ifdef PIPE
// PIPE: unsupported.cl:[[@LINE+1]]: error: pipes are not supported on this target
kernel void k(read_only pipe int in, global int *p) { read_pipe(in, p); }
#elif defined QUEUE
// QUEUE: unsupported.cl:[[@LINE+2]]:{{[0-9]+}}: error: device-side enqueue is not supported on this target
kernel void k(global int *p) {
  enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ *p = 1; });
}
#elif defined ASM
// ASM: unsupported.cl:[[@LINE+1]]:19: error: inline assembly is not supported
kernel void k() { __asm__ volatile("nop"); }
#elif defined LABEL
// LABEL: unsupported.cl:[[@LINE+1]]:13: error: a kernel cannot have an asm label
kernel void k() __asm__("other");
kernel void k() {}
#endif
