// An index that is corrected at a border is tested before it is gathered.
// RUN: oclc --target=x86_64 -mcpu=haswell -S -emit-llvm -DREFLECT %s -o - | FileCheck --check-prefix=REFLECT %s
// RUN: oclc --target=x86_64 -mcpu=haswell -S %s -o - | FileCheck --check-prefix=WINDOW %s

#ifdef REFLECT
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
