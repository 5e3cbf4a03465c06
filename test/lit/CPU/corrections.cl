// An index that is corrected at a border is tested before it is gathered.
// RUN: oclc --target=x86_64 -mcpu=haswell -S -emit-llvm -DREFLECT %s -o - | FileCheck --check-prefix=REFLECT %s
// RUN: oclc --target=x86_64 -mcpu=haswell -S %s -o - | FileCheck --check-prefix=WINDOW %s
// RUN: oclc --target=x86_64 -mcpu=znver4 -S -emit-llvm -DAFTER_LOOP %s -o - | not grep masked.scatter

#ifdef AFTER_LOOP
// An index that has passed through a loop needs no test.
kernel void after_loop(global float *in, global float *out) {
  int i = get_global_id(0);
  float sum = 0;
  for (int k = 0; k < 50; ++k)
    sum += sqrt(in[i] + k);
  out[i] = sum;
}
#elif defined REFLECT
// REFLECT: icmp ne <{{[0-9]+}} x i32>
// REFLECT: load <{{[0-9]+}} x float>
kernel void reflect(global float *out, global float *in, int n) {
  int x = get_global_id(0) - 3;
  while (x < 0 || x >= n)
    x = x < 0 ? -x : 2 * n - x - 2;
  out[get_global_id(0)] = in[x];
}
#else
// WINDOW: vperm{{ps|d}}
kernel void window(global float *out, local float *tile, int n) {
  int x = get_local_id(0) + 1;
  while (x >= n)
    x = x / 2;
  out[get_global_id(0)] = tile[x];
}
#endif
