#define TILE 16

// Edge strength, from a tile with its halo in local memory.
kernel void sobel(global const uchar *in, global uchar *out, int width,
                  int height) {
  local int tile[TILE + 2][TILE + 2];
  int lx = get_local_id(0), ly = get_local_id(1);
  int left = get_group_id(0) * TILE - 1, top = get_group_id(1) * TILE - 1;
  for (int y = ly; y < TILE + 2; y += TILE)
    for (int x = lx; x < TILE + 2; x += TILE)
      tile[y][x] = in[clamp(top + y, 0, height - 1) * width +
                      clamp(left + x, 0, width - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);

  int gx = tile[ly][lx + 2] + 2 * tile[ly + 1][lx + 2] + tile[ly + 2][lx + 2] -
           tile[ly][lx] - 2 * tile[ly + 1][lx] - tile[ly + 2][lx];
  int gy = tile[ly + 2][lx] + 2 * tile[ly + 2][lx + 1] + tile[ly + 2][lx + 2] -
           tile[ly][lx] - 2 * tile[ly][lx + 1] - tile[ly][lx + 2];
  out[get_global_id(1) * width + get_global_id(0)] =
      min((abs(gx) + abs(gy)) / 4, 255u);
}
