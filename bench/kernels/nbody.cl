// Accelerations of bodies (x, y, z, mass), a tile at a time.
kernel void nbody(global const float4 *bodies, global float4 *out,
                  local float4 *tile, int n, float softening) {
  int lid = get_local_id(0), size = get_local_size(0);
  float4 me = bodies[get_global_id(0)];
  float3 sum = 0;
  for (int start = 0; start < n; start += size) {
    tile[lid] = bodies[start + lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < size; j++) {
      float3 r = tile[j].xyz - me.xyz;
      float inverse = rsqrt(dot(r, r) + softening);
      sum += r * (tile[j].w * inverse * inverse * inverse);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0)] = (float4)(sum, 0);
}
