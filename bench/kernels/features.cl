// Each kernel counts what it has done, so that the host can check it.

kernel void count(global uint *counter) {
  if (get_global_id(0) == 0)
    ++*counter;
}

#ifdef USES___opencl_c_pipes
static void sample(global uint *counter, int packet) {
  if (packet % 1024 == 1)
    atomic_inc(counter);
}

kernel void produce(global uint *counter, write_only pipe int out) {
  int packet = get_global_id(0);
  write_pipe(out, &packet);
}

kernel void consume(global uint *counter, read_only pipe int in) {
  int packet;
  if (read_pipe(in, &packet) == 0)
    sample(counter, packet);
}

kernel void produce_in_groups(global uint *counter, write_only pipe int out) {
  int packet = get_global_id(0);
  reserve_id_t id = work_group_reserve_write_pipe(out, get_local_size(0));
  if (is_valid_reserve_id(id)) {
    write_pipe(out, id, get_local_id(0), &packet);
    work_group_commit_write_pipe(out, id);
  }
}

kernel void consume_in_groups(global uint *counter, read_only pipe int in) {
  int packet;
  reserve_id_t id = work_group_reserve_read_pipe(in, get_local_size(0));
  if (is_valid_reserve_id(id)) {
    read_pipe(in, id, get_local_id(0), &packet);
    work_group_commit_read_pipe(in, id);
    sample(counter, packet);
  }
}
#endif

#ifdef USES_cl_ext_float_atomics
kernel void add(global uint *counter, global atomic_float *sums) {
  uint bin = (uint)get_global_id(0) * 2654435761U >> 22;
  atomic_fetch_add_explicit(sums + bin, 1.0f, memory_order_relaxed);
}

kernel void collect(global uint *counter, global float *sums) {
  atomic_add(counter, (uint)sums[get_global_id(0)]);
  sums[get_global_id(0)] = 0;
}
#endif

#ifdef USES___opencl_c_device_enqueue
#define ENQUEUE(...)                                                           \
  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL,           \
                 ndrange_1D(64), ^{                                            \
                   if (get_global_id(0) == 0)                                  \
                     __VA_ARGS__;                                              \
                 })

kernel void fan_out(global uint *counter, uint children) {
  ENQUEUE(atomic_inc(counter));
}

static void descend(global uint *counter, uint left) {
  if (left)
    ENQUEUE(atomic_inc(counter), descend(counter, left - 1));
}

kernel void chain(global uint *counter, uint children) {
  descend(counter, children);
}
#endif
