global int calls = 5;
constant int squares[] = {0, 1, 4, 9};

kernel void reverse(global int *data) {
  local int copy[64];
  copy[get_local_id(0)] = data[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[get_global_id(0)] = copy[get_local_size(0) - 1 - get_local_id(0)];
}

kernel void sample(read_only image2d_t from, write_only image2d_t to) {
  const sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  int2 at = (int2)(get_global_id(0), 0);
  write_imagei(to, at, 2 * read_imagei(from, edge, at + (int2)(1, 0)));
}

kernel void print(int n) {
  printf("%s %d %.1f %v2hld\n", "old", n, 2.5f, (int2)(3, 4));
}

kernel void k(global int *out) {
  int square = squares[calls++ % 4];
  *out = square + 10 * calls;
}
