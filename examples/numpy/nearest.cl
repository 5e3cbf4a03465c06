// For each point, the index of the nearest centre and the distance to it.
kernel void nearest(global const float2 *points, global const float2 *centres,
                    int count, global int *indices, global float *distances) {
  size_t i = get_global_id(0);
  int best = 0;
  float least = INFINITY;
  for (int c = 0; c < count; c++) {
    float2 offset = points[i] - centres[c];
    float squared = dot(offset, offset);
    if (squared < least) {
      least = squared;
      best = c;
    }
  }
  indices[i] = best;
  distances[i] = sqrt(least);
}
