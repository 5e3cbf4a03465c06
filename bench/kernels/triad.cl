// STREAM's triad on float4, with a grid-stride loop.
kernel void triad(global const float4 *b, global const float4 *c,
                  global float4 *a, float scalar, uint n) {
  for (uint i = get_global_id(0); i < n; i += get_global_size(0))
    a[i] = b[i] + scalar * c[i];
}
