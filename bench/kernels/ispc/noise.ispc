// Octaves of Perlin's gradient noise. `order` is a permutation of 0 to 255, twice.
#include "vector.isph"

#define OCTAVES 8
#define ROWS 4

static inline float fade(float t) { return t * t * t * (t * (t * 6 - 15) + 10); }

static inline float slope(int hash, float x, float y, float z) {
  int h = hash & 15;
  float u = h < 8 ? x : y, v = h < 4 ? y : or(h == 12, h == 14) ? x : z;
  return ((h & 1) != 0 ? -u : u) + ((h & 2) != 0 ? -v : v);
}

static inline float perlin(const uniform int order[], float x, uniform float y,
                           uniform float z) {
  float fx = floor(x);
  uniform float fy = floor(y), fz = floor(z);
  int i = (int)fx & 255;
  uniform int j = (int)fy & 255, k = (int)fz & 255;
  x -= fx, y -= fy, z -= fz;
  int a = order[i] + j, b = order[i + 1] + j;
  int aa = order[a] + k, ab = order[a + 1] + k, ba = order[b] + k, bb = order[b + 1] + k;
  float u = fade(x), v = fade(y);
  float near = mix(mix(slope(order[aa], x, y, z), slope(order[ba], x - 1, y, z), u),
                   mix(slope(order[ab], x, y - 1, z), slope(order[bb], x - 1, y - 1, z), u), v);
  float far = mix(mix(slope(order[aa + 1], x, y, z - 1), slope(order[ba + 1], x - 1, y, z - 1), u),
                  mix(slope(order[ab + 1], x, y - 1, z - 1), slope(order[bb + 1], x - 1, y - 1, z - 1), u), v);
  return mix(near, far, fade(z));
}

task void rows(const uniform int order[], uniform float out[], uniform int size,
               uniform float step, uniform float z) {
  for (uniform int y = taskIndex * ROWS; y < (taskIndex + 1) * ROWS; y++)
    foreach (x = 0 ... size) {
      float sum = 0;
      uniform float frequency = 1, weight = 1;
      for (uniform int octave = 0; octave < OCTAVES; octave++) {
        sum += weight * abs(perlin(order, frequency * (x * step), frequency * (y * step), frequency * z));
        frequency *= 2;
        weight *= 0.5f;
      }
      out[y * size + x] = sum;
    }
}

export void turbulence(const uniform int order[], uniform float out[], uniform int size,
                       uniform float step, uniform float z) {
  launch[size / ROWS] rows(order, out, size, step, z);
}
