// A loop that observes other work-items waits, unless it ends by its own efforts.
// RUN: oclc -cl-std=CL3.0 --target=x86_64 --report %s -o %t.bin 2>&1 \
// RUN:   | grep -E '^kernel|shortcuts:' | FileCheck %s

#define KERNEL(Name) kernel void Name(volatile global uint *p, global uint *out, uint n)

// CHECK-LABEL: kernel adds_floats
// CHECK-NEXT:  lanes any-order
KERNEL(adds_floats) {
  uint seen = *p, old;
  do {
    old = seen;
    seen = atomic_cmpxchg(p, old, as_uint(as_float(old) + 1));
  } while (seen != old);
}

// CHECK-LABEL: kernel adds_to_a_pair
// CHECK-NEXT:  lanes any-order
KERNEL(adds_to_a_pair) {
  uint2 seen = vload2(0, out), old;
  do {
    old = seen;
    seen.x = atomic_cmpxchg(p, old.x, old.x + old.y);
  } while (seen.x != old.x);
}

// CHECK-LABEL: kernel reloads
// CHECK-NEXT:  lanes any-order
KERNEL(reloads) {
  uint old;
  do
    old = *p;
  while (atomic_cmpxchg(p, old, old * 3) != old);
}

// CHECK-LABEL: kernel multiplies
// CHECK-NEXT:  lanes any-order
KERNEL(multiplies) {
  uint old = 0;
  while (!atomic_compare_exchange_weak((volatile global atomic_uint *)p, &old, old * 3)) {}
}

// CHECK-LABEL: kernel takes_jobs
// CHECK-NEXT:  lanes any-order
KERNEL(takes_jobs) {
  for (uint job; (job = atomic_inc(p)) < n;)
    out[job] = job;
}

// CHECK-LABEL: kernel compacts
// CHECK-NEXT:  lanes any-order
KERNEL(compacts) {
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
    out[atomic_inc(p)] = i;
}

// CHECK-LABEL: kernel probes
// CHECK-NEXT:  lanes any-order
KERNEL(probes) {
  for (uint i = 0, slot = *out; i < n && atomic_cmpxchg(p + slot, 0, 1); ++i)
    slot = (slot + 1) % n;
}

// CHECK-LABEL: kernel searches_until_found
// CHECK-NEXT:  lanes any-order
KERNEL(searches_until_found) {
  for (uint i = 0; i < n && !*p; ++i)
    if (i * i == get_global_id(0))
      *p = i;
}

// All work-items get their turn at the barrier, but another group may be awaited.
// CHECK-LABEL: kernel polls_together
// CHECK-NEXT:  shortcuts: lanes
// CHECK-NOT:   any-order
KERNEL(polls_together) {
  while (!work_group_any(*p)) {}
}

// CHECK-LABEL: kernel expects_zero
// CHECK-NOT:   lanes
KERNEL(expects_zero) {
  while (atomic_cmpxchg(p, 0, 1)) {}
}

// CHECK-LABEL: kernel semaphore
// CHECK-NOT:   lanes
KERNEL(semaphore) {
  while (atomic_inc(p) >= n)
    atomic_dec(p);
}

// CHECK-LABEL: kernel gathers
// CHECK-NOT:   lanes
KERNEL(gathers) {
  while (atomic_inc(p) < n)
    atomic_dec(p);
}

// CHECK-LABEL: kernel exchanges_unless_locked
// CHECK-NOT:   lanes
KERNEL(exchanges_unless_locked) {
  for (;;) {
    uint old = *p;
    if (old % 2 == 0 && atomic_cmpxchg(p, old, old + 1) == old)
      break;
  }
}

__attribute__((noinline)) bool tryLock(volatile global uint *p) { return !atomic_or(p, 1); }

// CHECK-LABEL: kernel in_helper
// CHECK-NOT:   lanes
KERNEL(in_helper) {
  while (!tryLock(p)) {}
}

// CHECK-LABEL: kernel through_memory
// CHECK-NOT:   lanes
KERNEL(through_memory) {
  uint seen[8] = {};
  while (!seen[n])
    seen[out[0]] = atomic_xchg(p, 0);
}

// CHECK-LABEL: kernel with_two_entries
// CHECK-NOT:   lanes
KERNEL(with_two_entries) {
  if (n)
    goto test;
again:
  ++*out;
test:
  if (atomic_xchg(p, 1))
    goto again;
}

// CHECK-LABEL: kernel gives_up
// CHECK-NOT:   lanes
KERNEL(gives_up) {
  for (int i = 0; i < 1000 && atomic_xchg(p, 1); ++i) {}
}

// CHECK-LABEL: kernel through_a_buffer
// CHECK-NOT:   lanes
KERNEL(through_a_buffer) {
  do {
    out[get_global_id(0)] = atomic_xchg(p, 1);
    ++out[n];
  } while (out[get_global_id(0)]);
}

// CHECK-LABEL: kernel adds_to_a_bias
// CHECK-NOT:   lanes
KERNEL(adds_to_a_bias) {
  while ((int)atomic_inc(p) < 0) {}
}
