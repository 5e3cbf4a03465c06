// Hillis and Steele's inclusive scan of each group.
kernel void scan_step(global const uint *in, global uint *out,
                      local uint *sums) {
  int lid = get_local_id(0), size = get_local_size(0);
  sums[lid] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int offset = 1; offset < size; offset *= 2) {
    uint before = lid >= offset ? sums[lid - offset] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[lid] += before;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0)] = sums[lid];
}
