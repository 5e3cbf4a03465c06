// Device-side enqueue. One work-item runs each kernel, and `out` starts as 0.

#define QUEUE get_default_queue()
#define ENQUEUE(...) enqueue_kernel(QUEUE, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, __VA_ARGS__)

kernel void compiler_enqueue_kernel(global int *out, queue_t given) {
  char small = 3;
  int4 wide = (int4)(10, 20, 30, 40);
  out[2] = enqueue_kernel(given, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(2), ^{
    out[get_global_id(0)] = small + wide.w + out[3] + get_global_id(0);
  });
  out[3] = 100;
}

kernel void compiler_enqueue_kernel_local(global int *out, queue_t given) {
  ENQUEUE(ndrange_1D(4, 4), ^(local void *first, local void *second) {
    local int *a = first, *b = second;
    size_t i = get_local_id(0);
    a[i] = i;
    b[i] = 10 * i;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = a[3 - i] + b[(i + 1) % 4];
  }, 16U, 16U);
}

static void describe(global int *out, uint dimension) {
  if (get_global_linear_id() == 0)
    *out = 1000 * get_work_dim() + 100 * get_global_offset(dimension) +
           10 * get_global_size(dimension) + get_local_size(dimension);
}

kernel void compiler_enqueue_ndrange(global int *out, queue_t given) {
  size_t offset[] = {1, 2, 3}, size[] = {4, 6, 8}, group[] = {2, 3, 4};
  size_t ones[] = {1, 1, 1};
  ENQUEUE(ndrange_1D(1, 4, 2), ^{ describe(out, 0); });
  ENQUEUE(ndrange_2D(offset, size, group), ^{ describe(out + 1, 1); });
  ENQUEUE(ndrange_3D(offset, size, group), ^{ describe(out + 2, 2); });
  ENQUEUE(ndrange_2D(size, group), ^{ describe(out + 3, 0); });
  ENQUEUE(ndrange_3D(size, group), ^{ describe(out + 4, 1); });
  ENQUEUE(ndrange_2D(ones), ^{ describe(out + 5, 1); });
  ENQUEUE(ndrange_3D(ones), ^{ describe(out + 6, 2); });
}

/// The digits of out[0] show the order. The first to be enqueued runs last.
kernel void compiler_enqueue_events(global int *out, queue_t given) {
  clk_event_t gate = create_user_event(), first, marker;
  out[1] = is_valid_event(gate);
  out[2] = is_valid_event(CLK_NULL_EVENT);
  ENQUEUE(ndrange_1D(1), 1, &gate, NULL, ^{ *out = *out * 10 + 3; });
  ENQUEUE(ndrange_1D(1), 0, NULL, &first, ^{ *out = *out * 10 + 1; });
  out[3] = enqueue_marker(QUEUE, 1, &first, &marker);
  retain_event(gate);
  ENQUEUE(ndrange_1D(1), 1, &marker, NULL, ^{
    *out = *out * 10 + 2;
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
  });
  release_event(gate);
  release_event(first);
  release_event(marker);
}

kernel void compiler_enqueue_profiling(global int *out, queue_t given) {
  global ulong *times = (global ulong *)(out + 8);
  times[0] = times[1] = ULONG_MAX;
  clk_event_t done;
  ENQUEUE(ndrange_1D(1), 0, NULL, &done, ^{ out[0] = 1; });
  capture_event_profiling_info(done, CLK_PROFILING_COMMAND_EXEC_TIME, times);
  ENQUEUE(ndrange_1D(1), 1, &done, NULL, ^{
    out[1] = times[0] <= times[1] && times[1] != ULONG_MAX;
  });
  release_event(done);
}

kernel void compiler_enqueue_queries(global int *out, queue_t given) {
  void (^block)(void) = ^{ out[4] = get_max_sub_group_size(); };
  out[0] = get_kernel_work_group_size(block) >= 1;
  out[1] = get_kernel_preferred_work_group_size_multiple(block) >= 1;
  ndrange_t range = ndrange_1D(64, 64);
  uint lanes = get_kernel_max_sub_group_size_for_ndrange(range, block);
  uint count = get_kernel_sub_group_count_for_ndrange(range, block);
  ENQUEUE(range, ^{
    out[2] = get_max_sub_group_size() == lanes;
    out[3] = get_num_sub_groups() == count;
  });
}

static void descend(global int *out, int depth) {
  atomic_inc(out);
  if (depth)
    ENQUEUE(ndrange_1D(2), ^{ descend(out, depth - 1); });
}

kernel void compiler_enqueue_nested(global int *out, queue_t given) {
  descend(out, 5);
}
