// The distance to a floor with a grid of spheres above it.
float scene(float3 p) {
  float3 cell =
      (float3)(p.x - 2 * floor(p.x / 2) - 1, p.y, p.z - 2 * floor(p.z / 2) - 1);
  return fmin(length(cell) - 0.6f, p.y + 1);
}

kernel void raymarch(global float *depth, int size) {
  int x = get_global_id(0), y = get_global_id(1);
  float3 eye = (float3)(0.3f, 1.5f, 0);
  float3 ray = normalize((float3)((float)x / size - 0.5f, -(float)y / size, 1));
  float t = 0;
  for (int i = 0; i < 64; i++) {
    float d = scene(eye + t * ray);
    if (d < 0.001f)
      break;
    t += d;
    if (t > 30) {
      t = 30;
      break;
    }
  }
  depth[y * size + x] = t;
}
