// RUN: oclc -cl-std=CL3.0 -c -emit-llvm -S %s -o - \
// RUN:   | oclc-opt close-program - \
// RUN:   | opt -passes=sroa,simplifycfg,loop-simplify,lcssa \
// RUN:   | oclc-opt cpu-shared-code - \
// RUN:   | FileCheck %s --implicit-check-not='call {{.*}}@__oclc_barrier'

void __oclc_barrier(void);
__attribute__((const)) size_t __oclc_position(void);

#define STEP x = (x ^ x >> 7) * 31 + 5;
#define LONG_CODE STEP STEP STEP STEP STEP STEP STEP STEP STEP STEP STEP STEP STEP STEP STEP STEP

// CHECK-LABEL: define {{.*}}spir_kernel void @long_tail(
// CHECK-COUNT-2: call {{.*}}@__oclc_barrier
kernel void long_tail(global uint *data, uint x) {
  if (x)
    __oclc_barrier();
  LONG_CODE
  data[__oclc_position()] = x;
}

// CHECK-LABEL: define {{.*}}spir_kernel void @short_tail(
// CHECK: call {{.*}}@__oclc_barrier
kernel void short_tail(global uint *data, uint x) {
  if (x)
    __oclc_barrier();
  data[__oclc_position()] = x;
}

// CHECK-LABEL: define {{.*}}spir_kernel void @one_region_has_it(
// CHECK: call {{.*}}@__oclc_barrier
kernel void one_region_has_it(global uint *data, uint x) {
  __oclc_barrier();
  LONG_CODE
  data[__oclc_position()] = x;
}
