// Every form of a program is checked, and has lines if it was built with -g.

// RUN: oclc -g %s -o %t.spv
// RUN: not oclc-check oclc-launch %s %t.spv 2>&1 | %reports -DFILE=inputs.cl
// RUN: oclc -g --target=native %s -o %t.bin
// RUN: not oclc-check oclc-launch %s %t.bin 2>&1 | %reports -DFILE=inputs.cl
// RUN: not oclc-check oclc-launch %s -cl-std=CLC++2021 2>&1 | %reports -DFILE='<source>'
// RUN: not oclc-check oclc-launch %s -g -cl-opt-disable 2>&1 | %reports -DFILE='<source>'

// RUN: oclc --target=native %s -o %t.bin
// RUN: not oclc-check oclc-launch %s %t.bin 2>&1 | FileCheck %s --check-prefix=BARE
// BARE: k: error: read of 4 bytes past the end of buffer 'data' [out-of-bounds]
// BARE: note: build the program with -g to see source lines

// A binary that a checked program saves has no checks, and keeps its lines.
// RUN: not oclc-check oclc-launch %s --save=%t.bin
// RUN: oclc-launch %s %t.bin 2>&1 | count 0
// RUN: not oclc-check oclc-launch %s %t.bin 2>&1 | %reports -DFILE='<source>'

// launch: k 2 2 iota:2
kernel void k(global int *data) {
#ifdef __cplusplus
  auto at = [&](int i) -> int { return i + data[0] - data[0]; };
#else
#define at(i) i
#endif
  if (data[at(get_global_id(0)) + 1] == 12345)
    // CHECK: [[FILE]]:[[@LINE-1]]:7: error: read of 4 bytes past the end of buffer 'data'
    // CHECK-NEXT: | if (data[at(get_global_id(0)) + 1] == 12345)
    printf("unlikely\n");
}
