// The usual streaming kernel moves whole registers on every processor.
//
// RUN: oclc --target=x86_64 -mcpu=x86-64-v4 -S %s -o - | FileCheck %s \
// RUN:   --check-prefix=AVX512 --implicit-check-not='{{gather|scatter}}'
// RUN: oclc --target=x86_64 -mcpu=x86-64-v3 -S %s -o - | FileCheck %s \
// RUN:   --check-prefix=AVX2 --implicit-check-not=gather
// RUN: oclc --target=x86_64 -S %s -o - | FileCheck %s --check-prefix=SSE2 \
// RUN:   --implicit-check-not=ymm
// RUN: oclc --target=aarch64 -S %s -o - | FileCheck %s --check-prefix=NEON
// RUN: oclc --target=x86_64 -mcpu=x86-64-v4 -fvector-width=1 -S %s -o - \
// RUN:   | FileCheck %s --check-prefix=SCALAR --implicit-check-not=zmm

// AVX512: vfmadd{{[0-9]+}}ps {{.*}}%zmm
// AVX2:   vfmadd{{[0-9]+}}ps {{.*}}%ymm
// SSE2:   mulps
// NEON:   fmla v{{[0-9]+}}.4s
// SCALAR: vfmadd{{[0-9]+}}ss
kernel void saxpy(global const float *x, global float *y, float a, int n) {
  int i = get_global_id(0);
  if (i < n)
    y[i] = a * x[i] + y[i];
}
