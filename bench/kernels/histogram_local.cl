#define BINS 256

kernel void histogram_local(global const uchar *in, global uint *bins, uint n) {
  local uint counts[BINS];
  for (int b = get_local_id(0); b < BINS; b += get_local_size(0))
    counts[b] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_global_id(0); i < n; i += get_global_size(0))
    atomic_inc(&counts[in[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int b = get_local_id(0); b < BINS; b += get_local_size(0))
    atomic_add(&bins[b], counts[b]);
}
