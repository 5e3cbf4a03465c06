kernel void k(global float *x) { x[get_global_id(0)] *= 0.5f; }
