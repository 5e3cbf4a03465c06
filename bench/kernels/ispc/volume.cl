// Light that smoke in the unit cube scatters once towards the eye.
#define STEP 0.02f
#define SHADOW_STEP 0.06f
#define LIGHT (float3)(0.48f, 0.8f, -0.36f)

float density(global const float *grid, int cells, float3 point) {
  float3 place = clamp(point * (cells - 1), 0.0f, cells - 1.001f);
  int3 cell = convert_int3(place);
  float3 t = place - convert_float3(cell);
  int plane = cells * cells, i = cell.z * plane + cell.y * cells + cell.x, j = i + plane;
  return mix(mix(mix(grid[i], grid[i + 1], t.x), mix(grid[i + cells], grid[i + cells + 1], t.x), t.y),
             mix(mix(grid[j], grid[j + 1], t.x), mix(grid[j + cells], grid[j + cells + 1], t.x), t.y), t.z);
}

// How far a ray goes until it leaves the cube.
float reach(float3 point, float3 direction) {
  float3 t = max(-point / direction, (1 - point) / direction);
  return min(t.x, min(t.y, t.z));
}

float sunlight(global const float *grid, int cells, float3 point) {
  float depth = 0, end = reach(point, LIGHT);
  for (float t = SHADOW_STEP / 2; t < end; t += SHADOW_STEP)
    depth += SHADOW_STEP * density(grid, cells, point + t * LIGHT);
  return exp(-depth);
}

kernel void render(global const float *restrict grid, global float *restrict out,
                   int cells, int size) {
  int x = get_global_id(0), y = get_global_id(1);
  float3 entry = (float3)((x + 0.5f) / size, (y + 0.5f) / size, 0);
  float3 view = normalize(entry - (float3)(0.5f, 0.5f, -3));
  float light = 0, clear = 1, end = reach(entry, view);
  for (float t = STEP / 2; t < end && clear > 0.01f; t += STEP) {
    float3 point = entry + t * view;
    float depth = STEP * density(grid, cells, point);
    if (depth > 0) {
      light += clear * depth * sunlight(grid, cells, point);
      clear *= exp(-depth);
    }
  }
  out[y * size + x] = light;
}
