void add(volatile global float *sum, float value) {
  union {
    uint bits;
    float number;
  } old, next;
  do {
    old.number = *sum;
    next.number = old.number + value;
  } while (atomic_cmpxchg((volatile global uint *)sum, old.bits, next.bits) !=
           old.bits);
}

// Spreads each particle's charge over the four grid points around it.
kernel void deposit(global const float2 *places, global const float *charges,
                    global float *grid, int size) {
  size_t id = get_global_id(0);
  float2 corner = floor(places[id]), part = places[id] - corner;
  global float *cell = grid + (int)corner.y * size + (int)corner.x;
  float charge = charges[id];
  add(cell, charge * (1 - part.x) * (1 - part.y));
  add(cell + 1, charge * part.x * (1 - part.y));
  add(cell + size, charge * (1 - part.x) * part.y);
  add(cell + size + 1, charge * part.x * part.y);
}
