int triple(int x);
kernel void k(global int *out) { *out = triple(14); }
