// A loop that work-items leave at different times has only vector arithmetic.
//
// RUN: oclc --target=x86_64 -mcpu=x86-64-v4 -S %s -o - | FileCheck %s \
// RUN:   --check-prefix=AVX512 --implicit-check-not='{{(mul|fmadd[0-9]+)ss}}'
// RUN: oclc --target=x86_64 -mcpu=x86-64-v3 -S %s -o - | FileCheck %s \
// RUN:   --check-prefix=AVX2 --implicit-check-not='{{(mul|fmadd[0-9]+)ss}}'
// RUN: oclc --target=aarch64 -S %s -o - | FileCheck %s --check-prefix=NEON \
// RUN:   --implicit-check-not='{{(fmul|fmadd) s[0-9]}}'

// AVX512-DAG: vfmadd{{[0-9]+}}ps {{.*}}%zmm
// AVX512-DAG: vcmp{{[a-z_]+}}ps {{.*}}%zmm{{.*}}%k
// AVX2-DAG:   vfmadd{{[0-9]+}}ps {{.*}}%ymm
// AVX2-DAG:   vcmp{{[a-z_]+}}ps {{.*}}%ymm
// NEON-DAG:   fmla v{{[0-9]+}}.4s
// NEON-DAG:   fcmg{{[te]}} v{{[0-9]+}}.4s
kernel void escape(global const float *start, global int *steps) {
  size_t i = get_global_id(0);
  float c = start[i], z = 0;
  int n = 0;
  for (; n < 1000 && z < 2; ++n)
    z = z * z + c;
  steps[i] = n;
}
