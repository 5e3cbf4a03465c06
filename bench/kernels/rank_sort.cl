// Sorts the keys of each group by counting those that go before each one.
kernel void rank_sort(global const uint *in, global uint *out,
                      local uint *keys) {
  int lid = get_local_id(0), size = get_local_size(0);
  uint mine = in[get_global_id(0)];
  keys[lid] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  int rank = 0;
  for (int j = 0; j < size; j++) {
    uint other = keys[j];
    rank += other < mine || (other == mine && j < lid);
  }
  out[get_group_id(0) * size + rank] = mine;
}
