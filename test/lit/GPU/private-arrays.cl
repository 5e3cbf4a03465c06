// RUN: oclc --target=nvptx64 --report %s -o %t | FileCheck %s

#define SCHEDULE(Rounds, Index)                                                \
  uint w[64], sum = 0;                                                         \
  for (int i = 0; i < 16; ++i)                                                 \
    w[i] = p[i];                                                               \
  for (int i = 16; i < 64; ++i)                                                \
    w[i] = w[i - 16] + (rotate(w[i - 15], 25u) ^ w[i - 15] >> 3) + w[i - 7];   \
  for (int i = 0; i < Rounds; ++i)                                             \
    sum = (rotate(sum, 7u) ^ sum >> 11) * sum + w[Index];                      \
  *p = sum;

// CHECK-LABEL: kernel counted
// CHECK: private memory: 0 bytes
kernel void counted(global uint *p) { SCHEDULE(64, i) }

// Unrolling would not bring these into registers.
// CHECK-LABEL: kernel unknown_length
// CHECK: private memory: 256 bytes
kernel void unknown_length(global uint *p, int n) { SCHEDULE(n, i) }

// CHECK-LABEL: kernel unknown_index
// CHECK: private memory: 256 bytes
kernel void unknown_index(global uint *p) { SCHEDULE(64, sum % 64) }
