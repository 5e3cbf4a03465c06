// A time step of the wave equation in a cube, within a border that stays as it is.
#define RADIUS 3

task void planes(const uniform float now[], uniform float other[],
                 const uniform float speed[], const uniform float weights[],
                 uniform int size) {
  uniform int inner = size - 2 * RADIUS, plane = size * size;
  uniform int first = RADIUS + inner * taskIndex / taskCount;
  uniform int end = RADIUS + inner * (taskIndex + 1) / taskCount;
  for (uniform int z = first; z < end; z++)
    for (uniform int y = RADIUS; y < size - RADIUS; y++)
      foreach (x = RADIUS ... size - RADIUS) {
        int i = z * plane + y * size + x;
        float curve = weights[0] * now[i];
        for (uniform int r = 1; r <= RADIUS; r++)
          curve += weights[r] * (now[i - r] + now[i + r] + now[i - r * size] + now[i + r * size] +
                                 now[i - r * plane] + now[i + r * plane]);
        other[i] = 2 * now[i] - other[i] + speed[i] * curve;
      }
}

export void wave(const uniform float now[], uniform float other[],
                 const uniform float speed[], const uniform float weights[],
                 uniform int size) {
  launch[4 * num_cores()] planes(now, other, speed, weights, size);
}
