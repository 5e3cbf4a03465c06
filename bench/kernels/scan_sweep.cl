#define COUNT 256

// Blelloch's exclusive scan of COUNT values, two for each work-item.
kernel void scan_sweep(global const uint *in, global uint *out) {
  local uint sums[COUNT];
  int lid = get_local_id(0), base = get_group_id(0) * COUNT;
  sums[2 * lid] = in[base + 2 * lid];
  sums[2 * lid + 1] = in[base + 2 * lid + 1];

  int offset = 1;
  for (int d = COUNT / 2; d > 0; d >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < d)
      sums[offset * (2 * lid + 2) - 1] += sums[offset * (2 * lid + 1) - 1];
    offset *= 2;
  }
  if (lid == 0)
    sums[COUNT - 1] = 0;
  for (int d = 1; d < COUNT; d *= 2) {
    offset >>= 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < d) {
      int left = offset * (2 * lid + 1) - 1, right = left + offset;
      uint t = sums[left];
      sums[left] = sums[right];
      sums[right] += t;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[base + 2 * lid] = sums[2 * lid];
  out[base + 2 * lid + 1] = sums[2 * lid + 1];
}
