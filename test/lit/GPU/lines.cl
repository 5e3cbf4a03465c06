// RUN: oclc --target=nvptx64 -g %s -o - | FileCheck %s --implicit-check-not=', debug'
// RUN: oclc --target=nvptx64 -g -O0 %s -o - | FileCheck %s
// RUN: oclc --target=nvptx64 %s -o - | not grep -F .loc
// RUN: oclc --target=amdgcn -mcpu=gfx1100 -g -S %s -o - | FileCheck %s --check-prefix=AMD

// CHECK: .entry k(
// CHECK: .loc 1 [[@LINE+2]] {{[0-9]+}}
// AMD: .loc {{[01]}} [[@LINE+1]] {{[0-9]+}}
float root(float x) { return sqrt(x); }

kernel void k(global float *p) {
  // CHECK: .loc 1 [[@LINE+2]] {{[0-9]+}}
  // CHECK: st.global
  p[1] = root(p[0]);
}
// CHECK: .file 1 "{{.*}}lines.cl"
