// RUN: not oclc-check %faulty | %reports
// RUN: not oclc-check --lanes-from=0 %faulty | %reports
// RUN: oclc-check %clean
// RUN: oclc-check --lanes-from=0 %clean
// RUN: not oclc-check --checks=out-of-bounds %faulty | FileCheck %s --check-prefix=BOUNDS
// RUN: oclc -g -O0 -cl-std=CL3.0 -DFAULT=0 %s -o %t.spv
// RUN: oclc-check oclc-launch %s %t.spv
// RUN: oclc -g -O0 -cl-std=CL3.0 -DFAULT=1 %s -o %t.spv
// RUN: not oclc-check oclc-launch %s %t.spv 2>&1 | grep "uninitialized, 1 time, in 'shadows'"
// RUN: printf 'all:both\n' > %t.known
// RUN: not oclc-check --suppress=%t.known %faulty | grep "1 time, in 'get'"

// Functions that are large and called often stay calls.

#define ID get_global_id(0)
#define X4(S) S S S S
#define X16(S) X4(X4(S))
#define CHURN(x) X16(X16(x = x * 3 + 1;))

typedef struct { global int *start; int count, spare; } View;

int get(View view, int index) {
  int x = view.start[index];
  // CHECK: :[[@LINE-1]]:11: error: read of 4 bytes past the end of buffer 'b'
  // BOUNDS: :[[@LINE-2]]:11: error: read of 4 bytes past the end of buffer 'b'
  CHURN(x)
  return x;
}

int both(global int *a, global int *b, int last) {
  int x = get((View){a}, last) + get((View){a}, 0);
  x += get((View){b}, last);
  // CHECK: :[[@LINE-1]]:8: note: in 'get', called from here
  CHURN(x)
  return x + get((View){b}, 0);
}

// launch: stack 1 1 zeros:2 zeros:2
kernel void stack(global int *a, global int *b) {
  a[0] = both(a, a, 1) + both(b, b, 1);
  a[1] = both(a, b + FAULT, 1);
  // CHECK: :[[@LINE-1]]:10: note: in 'both', called from here
  // CHECK: note: in kernel 'stack'
  b[0] = get((View){b}, 1 + FAULT);
}

int *advance(int *p, int value) {
  CHURN(value)
  *p = value;
  return p + 1;
}

// launch: results 1 1 zeros:3
kernel void results(global int *out) {
  int own[3];
  *advance(advance(own, 1), 2) = 3;
  out[0] = own[0] + own[1] + own[2];
  advance(advance(out, 1), 2)[FAULT] = 3;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes past the end of buffer 'out'
}

int2 pair(int2 given, int first) {
  CHURN(first)
  given.x = first;
  return given;
}

// launch: shadows 1 1 zeros:1
kernel void shadows(global int *out) {
  int2 unset;
  *out = pair(unset, 1).x + pair(unset, 2).x + pair(1, 3).y;
  *out = pair(FAULT ? unset : 0, 4).y;
  // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
  // CHECK: note: the value is computed from private variable 'unset'
}

void put(local int *tile, int index, int x) {
  CHURN(x)
  tile[index] = x;
  // CHECK: :[[@LINE-1]]:{{.*}} error: write of 4 bytes races with a write in the same work-group
}

// launch: races 4 4
kernel void races(void) {
  local int tile[4];
  X4(put(tile, ID, 1);)
  barrier(CLK_LOCAL_MEM_FENCE);
  put(tile, FAULT ? 0 : 3 - ID, ID);
}

// Inlined, this would be 4 to the power of 12 copies.
int f0(global int *p, int n) {
  return p[n];
  // CHECK: :[[@LINE-1]]:10: error: read of 4 bytes before the start of buffer 'data'
}
#define LEVEL(F, G) int F(global int *p, int n) { \
  return n == 1 ? G(p, n) + G(p, 0) : n == 2 ? G(p, 1) : G(p, n); }
LEVEL(f1, f0) LEVEL(f2, f1) LEVEL(f3, f2) LEVEL(f4, f3) LEVEL(f5, f4) LEVEL(f6, f5)
LEVEL(f7, f6) LEVEL(f8, f7) LEVEL(f9, f8) LEVEL(f10, f9) LEVEL(f11, f10) LEVEL(f12, f11)
// CHECK: note: in 'f11', called from here

// launch: deep 1 1 zeros:1 0
kernel void deep(global int *data, int zero) { *data = f12(data, zero - FAULT); }
// CHECK: :[[@LINE-1]]:{{.*}} note: in 'f12', called from here
