// Reading an object back verifies it.
// RUN: oclc -w -cl-std=CL2.0 -c %s -o %t.o
// RUN: oclc -c -S -emit-llvm %t.o -o - | FileCheck %s

// CHECK: icmp eq i64
// CHECK: ptrtoint ptr addrspace(1)
int same(queue_t queue) { return queue == CLK_NULL_QUEUE; }
global int *aligned(global int *p) { return __builtin_assume_aligned(p, 16); }
