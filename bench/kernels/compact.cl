// Keeps the values below a limit, in any order, with one global atomic for each
// group.
kernel void compact(global const uint *in, global uint *out, global uint *total,
                    uint limit) {
  local uint count, base;
  if (get_local_id(0) == 0)
    count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint value = in[get_global_id(0)], slot = 0;
  if (value < limit)
    slot = atomic_inc(&count);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0)
    base = atomic_add(total, count);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (value < limit)
    out[base + slot] = value;
}
