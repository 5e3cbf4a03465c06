// The counting pass of a radix sort. Each work-item has a stretch of the keys,
// and sixteen counters in local memory.
kernel void radix_count(global const uint *keys, global uint *counts,
                        local uint *own, int shift, int length) {
  int id = get_global_id(0), lid = get_local_id(0), size = get_local_size(0);
  for (int digit = 0; digit < 16; digit++)
    own[digit * size + lid] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int k = id * length; k < (id + 1) * length; k++)
    own[(keys[k] >> shift & 15) * size + lid]++;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int digit = 0; digit < 16; digit++)
    counts[digit * get_global_size(0) + id] = own[digit * size + lid];
}
