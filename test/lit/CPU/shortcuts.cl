// Each shortcut is taken where its condition holds, and refused where it fails.
// RUN: oclc -cl-std=CL3.0 --target=x86_64 -mcpu=znver4 --report %s -o %t.bin >%t.report 2>&1
// RUN: grep -E '^kernel|shortcuts:' %t.report | sed 's/$/ /' | FileCheck %s
//
// Each has a switch. Those that a launch decides are in test/runtime/Forms.cpp.
// RUN: for name in lanes loop-lanes local-fields local-columns lone-waits any-order regroup quick-launch restrict \
// RUN:     swap-dimensions narrow-indices guards whole-vectors combine-accesses disjoint-buffers clusters own-memory \
// RUN:     interleave own-counters idle-updates combine-atomics shared-values row-limit scalar-regions; do \
// RUN:   grep -qE "shortcuts:.* $name( |$)" %t.report || { echo "never taken: $name"; exit 1; }; \
// RUN:   oclc -cl-std=CL3.0 --target=x86_64 -mcpu=znver4 --report -fno-shortcut=$name -S -emit-llvm %s \
// RUN:     -o /dev/null >%t.off 2>&1 || exit 1; \
// RUN:   not grep -E "shortcuts:.* $name( |$)" %t.off || exit 1; \
// RUN: done
// RUN: oclc -cl-std=CL3.0 --target=x86_64 --report -O0 %s -o %t.bin 2>&1 | grep shortcuts: | sort -u \
// RUN:   | FileCheck --check-prefix=PLAIN --implicit-check-not=shortcuts %s
// PLAIN: shortcuts: none
// RUN: not oclc --target=x86_64 -fno-shortcut=regroup,fast %s 2>&1 | FileCheck --check-prefix=UNKNOWN %s
// UNKNOWN: error: unknown shortcut 'fast'; the known ones are on-demand,

#define ID get_global_id(0)
#define RELAXED memory_order_relaxed, memory_scope_device

// CHECK-LABEL: kernel simple
// CHECK-NEXT:  lanes any-order regroup quick-launch restrict narrow-indices
kernel void simple(global float *restrict a) { a[(int)ID] *= 2; }

// CHECK-LABEL: kernel long_or_short
// CHECK-NOT:   quick-launch
kernel void long_or_short(global float *a, int n) {
  for (int i = 0; i < n; ++i)
    a[ID] = a[ID] * 0.5f + 1;
}

// CHECK-LABEL: kernel group_fence
// CHECK-NOT:   {{regroup|restrict}}
kernel void group_fence(global int *restrict a) {
  a[ID] = 1;
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_work_group);
}

// CHECK-LABEL: kernel lock
// CHECK-NOT:   {{lanes|any-order|regroup}}
kernel void lock(volatile global int *l, global int *n) {
  while (atomic_xchg(l, 1)) {}
  ++*n;
  atomic_xchg(l, 0);
}

// CHECK-LABEL: kernel chain
// CHECK-NEXT:  lanes lone-waits
// CHECK-NOT:   any-order
kernel void chain(global atomic_int *done) {
  if (get_local_id(0) == 0) {
    while (!atomic_load(done + get_group_id(0))) {}
    atomic_store(done + get_group_id(0) + 1, 1);
  }
}

// CHECK-LABEL: kernel waits_for_neighbour
// CHECK-NOT:   {{lanes|lone-waits}}
kernel void waits_for_neighbour(global atomic_int *done) {
  if (get_local_id(0) == 0)
    while (!atomic_load(done)) {}
  if (get_local_id(0) == 1)
    atomic_store(done, 1);
}

// CHECK-LABEL: kernel columns
// CHECK-NEXT:  swap-dimensions
kernel void columns(global float *a, int n) { a[ID * n + get_global_id(1)] += 1; }

// CHECK-LABEL: kernel columns_in_order
// CHECK-NOT:   swap-dimensions
kernel void columns_in_order(global int *a, int n) {
  a[ID * n + get_global_id(1)] += work_group_scan_inclusive_add(1);
}

// CHECK-LABEL: kernel counts
// CHECK-NEXT:  own-counters idle-updates combine-atomics
kernel void counts(global int *bins, global int *most, global uchar *data) {
  atomic_inc(bins + data[ID]);
  atomic_max(most, data[ID]);
}

// CHECK-LABEL: kernel counts_if_asked
// CHECK-NEXT:  own-counters
kernel void counts_if_asked(global int *bins, global uchar *data) {
  if (bins)
    atomic_inc(bins + data[ID]);
}

// CHECK-LABEL: kernel sums
// CHECK-NEXT:  own-counters
kernel void sums(global atomic_float *bins, global uchar *data) {
  atomic_fetch_add_explicit(bins + data[ID], 1.5f, RELAXED);
}

// CHECK-LABEL: kernel sums_of_two_types
// CHECK-NOT:   own-counters
kernel void sums_of_two_types(global atomic_float *bins) {
  atomic_fetch_add_explicit(bins, 1.5f, RELAXED);
  atomic_fetch_add_explicit((global atomic_int *)bins + 1, 1, RELAXED);
}

// CHECK-LABEL: kernel counts_and_publishes
// CHECK-NOT:   {{own-counters|idle-updates}}
kernel void counts_and_publishes(global int *bins, global int *most, global uchar *data) {
  atomic_inc(bins + data[ID]);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_max(most, data[ID]);
}

// CHECK-LABEL: kernel counts_with_release
// CHECK-NOT:   own-counters
kernel void counts_with_release(global atomic_int *bins) {
  atomic_fetch_add_explicit(bins, 1, memory_order_release, memory_scope_device);
}

typedef struct { global int *pointer; } Holder;

// CHECK-LABEL: kernel counts_beside_a_pointer
// CHECK-NOT:   own-counters
kernel void counts_beside_a_pointer(global int *bins, Holder other) {
  atomic_inc(bins);
  other.pointer[ID] += 1;
}

// CHECK-LABEL: kernel tree
// CHECK-NEXT:  own-memory shared-values row-limit
kernel void tree(local int *part) {
  for (uint step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) < step)
      part[get_local_id(0)] += part[get_local_id(0) + step];
  }
}

// CHECK-LABEL: kernel tree_with_more_work
// CHECK-NOT:   row-limit
kernel void tree_with_more_work(local int *part, global int *out) {
  if (get_local_id(0) < 4)
    part[get_local_id(0)] = 1;
  out[ID] = 2;
}

// CHECK-LABEL: kernel walks
// CHECK-NEXT:  combine-accesses disjoint-buffers
kernel void walks(global int *in, global int *out, int n) {
  for (int i = 0; i < n; ++i)
    out[(int)ID * n + i] = in[(int)ID * n + i] + 1;
}

// CHECK-LABEL: kernel store_between
// CHECK-NOT:   combine-accesses
kernel void store_between(global int *in, global int *out, global int *at) {
  int i = at[ID];
  out[ID] = in[i];
  out[ID] += in[i + 1];
}

// CHECK-LABEL: kernel butterfly
// CHECK-NEXT:  clusters
kernel void butterfly(global float *in, global float *out, uint bit) { out[ID] = in[(uint)ID ^ bit]; }

// CHECK-LABEL: kernel zoom
// CHECK-NEXT:  clusters
kernel void zoom(global float *in, global float *out, float step) { out[ID] = in[(int)((int)ID * step)]; }

// CHECK-LABEL: kernel pixels
// CHECK-NEXT:  whole-vectors
kernel void pixels(global float4 *a) { a[ID] *= 2; }

__attribute__((noinline)) void bump(int *table, int at) { table[at & 63] += at; }

// CHECK-LABEL: kernel passes_array
// CHECK-NEXT:  interleave
kernel void passes_array(global int *a) {
  int table[64] = {};
  bump(table, a[0]);
  a[ID] = table[a[1]];
}

// CHECK-LABEL: kernel array_escapes
// CHECK-NOT:   interleave
kernel void array_escapes(global ulong *a) {
  int table[64] = {};
  a[ID] = (ulong)table + table[a[1]];
}

// CHECK-LABEL: kernel sparse
// CHECK-NEXT:  scalar-regions
kernel void sparse(global int *rows, global int *columns, global float *x, global float *y) {
  float sum = 0;
  for (int i = rows[ID]; i < rows[ID + 1]; ++i)
    sum += x[columns[i]] * x[i];
  y[ID] = sum;
}

// CHECK-LABEL: kernel counts_after_barrier
// CHECK-NEXT:  own-counters
// RUN: oclc -cl-std=CL3.0 --target=x86_64 -mcpu=haswell -S -emit-llvm %s -o - | FileCheck --check-prefix=OWN %s
// OWN-LABEL: define {{.*}}oclc.kernel.counts_after_barrier
// OWN:       add i64 %{{.*}}, 77
// OWN-NEXT:  store i64
kernel void counts_after_barrier(global ulong *bins, global int *keys) {
  int key = keys[ID];
  barrier(CLK_LOCAL_MEM_FENCE);
  atom_add(bins + key, 77);
}

#define ALONE __attribute__((reqd_work_group_size(1, 1, 1)))

// CHECK-LABEL: kernel long_loop
// CHECK-NEXT:  loop-lanes
ALONE kernel void long_loop(global float *a, int n) {
  float sum = 0;
  for (int i = 0; i < n; ++i)
    if (a[i] > 0)
      sum += a[i] = exp(a[i]);
  a[n + get_group_id(0)] = sum;
}

// CHECK-LABEL: kernel loop_reads_its_result
// CHECK-NOT:   loop-lanes
ALONE kernel void loop_reads_its_result(global float *a, int n) {
  for (int i = 0; i < n; ++i)
    if (a[i] > 0)
      a[i + 3] = exp(a[i] + get_group_id(0));
}

// CHECK-LABEL: kernel members
// CHECK-NEXT:  local-fields
kernel void members(global int *a) {
  local struct { int x, y, z; } tile[64];
  int lid = get_local_id(0);
  tile[lid].x = a[lid], tile[lid].y = lid;
  barrier(CLK_LOCAL_MEM_FENCE);
  a[lid] = tile[63 - lid].x * tile[63 - lid].y;
}

// CHECK-LABEL: kernel members_as_words
// CHECK-NOT:   local-fields
kernel void members_as_words(global int *a) {
  local struct { int x, y, z; } tile[64];
  int lid = get_local_id(0);
  tile[lid].x = a[lid], tile[lid].y = lid;
  barrier(CLK_LOCAL_MEM_FENCE);
  a[lid] = ((local int *)tile)[lid];
}

#define STRETCH(name, end)                                                     \
  __attribute__((reqd_work_group_size(16, 4, 1))) kernel void name(global int *a) { \
    local int tile[17][12];                                                    \
    int x = get_local_id(0), y = get_local_id(1), sum = 0;                     \
    for (int i = 0; i < 3; ++i)                                                \
      tile[x][y + 4 * i] = a[i * 64 + y * 16 + x];                             \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    for (int i = 0; i < end; ++i)                                              \
      sum += tile[x][y + i];                                                   \
    a[y * 16 + x] = sum;                                                       \
  }

// CHECK-LABEL: kernel within_rows
// CHECK-NEXT:  local-columns
STRETCH(within_rows, 9)

// CHECK-LABEL: kernel past_rows
// CHECK-NOT:   local-columns
STRETCH(past_rows, 10)
