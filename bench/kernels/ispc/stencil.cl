// A time step of the wave equation in a cube, within a border that stays as it is.
#define RADIUS 3

kernel void wave(global const float *restrict now, global float *restrict other,
                 global const float *restrict speed, global const float *restrict weights,
                 int size) {
  int x = get_global_id(0) + RADIUS, y = get_global_id(1) + RADIUS, z = get_global_id(2) + RADIUS;
  int plane = size * size, i = z * plane + y * size + x;
  float curve = weights[0] * now[i];
  for (int r = 1; r <= RADIUS; r++)
    curve += weights[r] * (now[i - r] + now[i + r] + now[i - r * size] + now[i + r * size] +
                           now[i - r * plane] + now[i + r * plane]);
  other[i] = 2 * now[i] - other[i] + speed[i] * curve;
}
