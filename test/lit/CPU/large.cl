// RUN: oclc --target=x86_64 -mcpu=x86-64-v3 -emit-llvm -S %s -o %t
// RUN: FileCheck %s < %t
// RUN: FileCheck %s --check-prefix=PLAIN < %t

#define TEN(F, N) F(N##0) F(N##1) F(N##2) F(N##3) F(N##4) F(N##5) F(N##6) F(N##7) F(N##8) F(N##9)
#define FIFTY(F, N) TEN(F, N##0) TEN(F, N##1) TEN(F, N##2) TEN(F, N##3) TEN(F, N##4)

// CHECK: @switch.table = {{.*}} [50 x i32] [i32 23, i32 9,
// CHECK-NOT: @switch.table

// CHECK-LABEL: define {{.*}} @oclc.kernel.table(
// CHECK:       @llvm.masked.gather
#define SQUARE(N) case N: x = N * N % 43 - 1; break;
kernel void table(global int *o) {
  int x = 0;
  switch (o[get_global_id(0)]) { FIFTY(SQUARE, 1) }
  o[get_global_id(0)] = x;
}

// Its table would be mostly holes.
// CHECK-LABEL: define {{.*}} @oclc.kernel.sparse(
// CHECK-NOT:   @llvm.masked.gather
// CHECK:       {{^}}}
#define FAR(N) case N * 100: x = N * N % 43; break;
kernel void sparse(global int *o) {
  int x = 0;
  switch (o[get_global_id(0)]) { TEN(FAR, 1) }
  o[get_global_id(0)] = x;
}

// Lanes would wait at each of the cases, so it gets the plain form.
// PLAIN-LABEL: define {{.*}} @oclc.kernel.tangled(
// PLAIN-NOT:   x i32>
// PLAIN:       switch i32
#define FALL(N) case N: o[N] += x;
kernel void tangled(global volatile int *o) {
  int x = o[get_global_id(0)];
  switch (x) { FIFTY(FALL, 1) FIFTY(FALL, 2) FIFTY(FALL, 3) }
}
