kernel void histogram_global(global const float *in, global uint *bins,
                             int count) {
  int bin = (int)(in[get_global_id(0)] * count);
  atomic_inc(&bins[min(bin, count - 1)]);
}
