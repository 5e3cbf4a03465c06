// LLVM would divide by these through the exponent, although they may be 0. What
// keeps it from that must also work on a value that all lanes share.
// RUN: for cpu in gfx90a gfx1030 gfx1100 gfx1200; do \
// RUN:   oclc --target=amdgcn -mcpu=$cpu %s -o %t && \
// RUN:   oclc --target=amdgcn -mcpu=$cpu %s -S -o - | FileCheck %s || exit; done

// CHECK-LABEL: {{^}}least:
kernel void least(global float *f, long a, long b, int c, int d) {
  f[get_global_id(0)] = min(a, b);
  f[-1] = min(c, d);
}

// CHECK-LABEL: {{^}}quotient:
// CHECK: v_rcp_f64
kernel void quotient(global double *out, uint n) {
  *out = 3.0 / (uchar)(1u << n);
}
