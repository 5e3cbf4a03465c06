// RUN: not oclc-check %faulty | %reports
// RUN: not oclc-check --checks=misaligned %faulty | %reports
// RUN: oclc-check %clean

typedef struct __attribute__((packed)) { char tag; int value; } Packed;

// launch: casts 1 1 zeros:16 svm-middle:10
kernel void casts(global float *data, global float *odd) {
  float4 v = FAULT ? *(global float4 *)(data + 1) : vload4(0, data + 1);
  // CHECK: <source>:[[@LINE-1]]:22: error: read of 16 bytes at an address that is no multiple of 16 [misaligned]
  *(global float4 *)(odd - !FAULT) = v;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 16 bytes at an address that
  // CHECK: note: at offset 20 of argument 'odd'
  ((global Packed *)data)->value = 1;
}
