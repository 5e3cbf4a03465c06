kernel void group_reduce(global const float *in, global float *sums, uint n) {
  uint i = get_global_id(0);
  float sum = work_group_reduce_add(i < n ? in[i] : 0);
  if (get_local_id(0) == 0)
    sums[get_group_id(0)] = sum;
}
