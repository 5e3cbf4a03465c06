// A row for each group.
kernel void group_softmax(global const float *in, global float *out,
                          int width) {
  int lid = get_local_id(0), size = get_local_size(0);
  in += get_group_id(0) * width;
  out += get_group_id(0) * width;
  float largest = -INFINITY, sum = 0;
  for (int x = lid; x < width; x += size)
    largest = fmax(largest, in[x]);
  largest = work_group_reduce_max(largest);
  for (int x = lid; x < width; x += size)
    sum += exp(in[x] - largest);
  sum = work_group_reduce_add(sum);
  for (int x = lid; x < width; x += size)
    out[x] = exp(in[x] - largest) / sum;
}
