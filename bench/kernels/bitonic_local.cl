// Sorts the keys of each group.
kernel void bitonic_local(global const uint *in, global uint *out,
                          local uint *keys) {
  uint lid = get_local_id(0), size = get_local_size(0);
  keys[lid] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint k = 2; k <= size; k <<= 1)
    for (uint j = k >> 1; j > 0; j >>= 1) {
      uint partner = lid ^ j;
      if (partner > lid) {
        uint a = keys[lid], b = keys[partner];
        if ((a > b) == ((lid & k) == 0)) {
          keys[lid] = b;
          keys[partner] = a;
        }
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  out[get_global_id(0)] = keys[lid];
}
