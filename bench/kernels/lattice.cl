typedef struct {
  float speed[9];
} Cell;

constant int dx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
constant int dy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};

// A step of the lattice Boltzmann method on a torus.
kernel void lattice(global const Cell *in, global const uchar *solid,
                    global Cell *out, int width, int height, float omega) {
  int x = get_global_id(0), y = get_global_id(1);
  Cell cell;
  float density = 0, ux = 0, uy = 0;
  for (int k = 0; k < 9; k++) {
    int sx = (x - dx[k] + width) % width, sy = (y - dy[k] + height) % height;
    float f = cell.speed[k] = in[sy * width + sx].speed[k];
    density += f;
    ux += f * dx[k];
    uy += f * dy[k];
  }
  if (!solid[y * width + x]) {
    ux /= density;
    uy /= density;
    for (int k = 0; k < 9; k++) {
      float weight = k == 0 ? 4.f / 9 : k < 5 ? 1.f / 9 : 1.f / 36;
      float u = ux * dx[k] + uy * dy[k];
      float settled = weight * density *
                      (1 + 3 * u + 4.5f * u * u - 1.5f * (ux * ux + uy * uy));
      cell.speed[k] += omega * (settled - cell.speed[k]);
    }
  }
  out[y * width + x] = cell;
}
