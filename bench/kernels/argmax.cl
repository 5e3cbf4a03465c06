#define GROUP 64

typedef struct {
  float value;
  int index;
} candidate;

candidate better(candidate a, candidate b) {
  return b.value > a.value || (b.value == a.value && b.index < a.index) ? b : a;
}

// The place of the first largest value of each row, with interleaved
// addressing.
kernel void argmax(global const float *in, global int *out, int width) {
  local candidate best[GROUP];
  int lid = get_local_id(0), row = get_group_id(0);
  candidate mine = {-INFINITY, 0};
  for (int x = lid; x < width; x += GROUP)
    mine = better(mine, (candidate){in[row * width + x], x});
  best[lid] = mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int s = 1; s < GROUP; s *= 2) {
    if (lid % (2 * s) == 0)
      best[lid] = better(best[lid], best[lid + s]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lid == 0)
    out[row] = best[0].index;
}
