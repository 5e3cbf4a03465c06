// The potential of each atom, from a neighbour list and with a cut-off.
kernel void lennard_jones(global const float4 *atoms,
                          global const int *neighbours, global float *energy,
                          int n, int count, float cutoff) {
  int i = get_global_id(0);
  if (i >= n)
    return;
  float4 me = atoms[i];
  float sum = 0;
  for (int j = 0; j < count; j++) {
    float4 other = atoms[neighbours[j * n + i]];
    float dx = me.x - other.x, dy = me.y - other.y, dz = me.z - other.z;
    float r2 = dx * dx + dy * dy + dz * dz + 1;
    if (r2 < cutoff) {
      float r6 = 1 / (r2 * r2 * r2);
      sum += 4 * r6 * (r6 - 1);
    }
  }
  energy[i] = sum;
}
