// Light that smoke in the unit cube scatters once towards the eye.
#include "vector.isph"

#define STEP 0.02f
#define SHADOW_STEP 0.06f
#define LIGHT make(0.48f, 0.8f, -0.36f)
#define ROWS 8

static inline float density(const uniform float grid[], uniform int cells, float3 point) {
  float3 t;
  int<3> cell;
  for (uniform int axis = 0; axis < 3; axis++) {
    float place = clamp(point[axis] * (cells - 1), 0.0f, cells - 1.001f);
    cell[axis] = (int)place;
    t[axis] = place - cell[axis];
  }
  uniform int plane = cells * cells;
  int i = cell.z * plane + cell.y * cells + cell.x;
  int j = i + plane;
  return mix(mix(mix(grid[i], grid[i + 1], t.x), mix(grid[i + cells], grid[i + cells + 1], t.x), t.y),
             mix(mix(grid[j], grid[j + 1], t.x), mix(grid[j + cells], grid[j + cells + 1], t.x), t.y), t.z);
}

// How far a ray goes until it leaves the cube.
static inline float reach(float3 point, float3 direction) {
  float3 low = -point / direction, high = (1 - point) / direction;
  return min(max(low.x, high.x), min(max(low.y, high.y), max(low.z, high.z)));
}

static inline float sunlight(const uniform float grid[], uniform int cells, float3 point) {
  float depth = 0, end = reach(point, LIGHT);
  for (float t = SHADOW_STEP / 2; t < end; t += SHADOW_STEP)
    depth += SHADOW_STEP * density(grid, cells, point + t * LIGHT);
  return exp(-depth);
}

task void rows(const uniform float grid[], uniform float out[], uniform int cells,
               uniform int size) {
  uniform int top = taskIndex * ROWS;
  foreach_tiled (y = top ... top + ROWS, x = 0 ... size) {
    float3 entry = make((x + 0.5f) / size, (y + 0.5f) / size, 0);
    float3 view = normalize(entry - make(0.5f, 0.5f, -3));
    float light = 0, clear = 1, end = reach(entry, view);
    for (float t = STEP / 2; and(t < end, clear > 0.01f); t += STEP) {
      float3 point = entry + t * view;
      float depth = STEP * density(grid, cells, point);
      if (depth > 0) {
        light += clear * depth * sunlight(grid, cells, point);
        clear *= exp(-depth);
      }
    }
    out[y * size + x] = light;
  }
}

export void render(const uniform float grid[], uniform float out[], uniform int cells,
                   uniform int size) {
  launch[size / ROWS] rows(grid, out, cells, size);
}
