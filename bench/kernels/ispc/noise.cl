// Octaves of Perlin's gradient noise. `order` is a permutation of 0 to 255, twice.
#define OCTAVES 8

float fade(float t) { return t * t * t * (t * (t * 6 - 15) + 10); }

float slope(int hash, float x, float y, float z) {
  int h = hash & 15;
  float u = h < 8 ? x : y, v = h < 4 ? y : h == 12 || h == 14 ? x : z;
  return (h & 1 ? -u : u) + (h & 2 ? -v : v);
}

float perlin(global const int *order, float x, float y, float z) {
  float fx = floor(x), fy = floor(y), fz = floor(z);
  int i = (int)fx & 255, j = (int)fy & 255, k = (int)fz & 255;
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

kernel void turbulence(global const int *restrict order, global float *restrict out,
                       int size, float step, float z) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0, frequency = 1, weight = 1;
  for (int octave = 0; octave < OCTAVES; octave++) {
    sum += weight * fabs(perlin(order, frequency * (x * step), frequency * (y * step), frequency * z));
    frequency *= 2;
    weight *= 0.5f;
  }
  out[y * size + x] = sum;
}
