// The nearest of k centres. Each point's features lie together.
kernel void kmeans(global const float *points, constant float *centres,
                   global int *nearest, int count, int features, int k) {
  int point = get_global_id(0);
  if (point < count) {
    float best = FLT_MAX;
    int index = 0;
    for (int c = 0; c < k; c++) {
      float distance = 0;
      for (int f = 0; f < features; f++) {
        float d = points[point * features + f] - centres[c * features + f];
        distance += d * d;
      }
      if (distance < best) {
        best = distance;
        index = c;
      }
    }
    nearest[point] = index;
  }
}
