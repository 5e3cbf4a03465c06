// Barriers, fences and address space qualifier functions.

#include "Builtins/Generic.h"

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags,
                                    memory_order order, memory_scope scope) {
  if (order == memory_order_relaxed)
    return;
  // Only the work-group can see local memory.
  if (flags == CLK_LOCAL_MEM_FENCE || scope == memory_scope_work_item ||
      scope == memory_scope_sub_group || scope == memory_scope_work_group)
    __scoped_atomic_thread_fence(__ATOMIC_ACQ_REL, __MEMORY_SCOPE_WRKGRP);
  else if (order == memory_order_seq_cst)
    __scoped_atomic_thread_fence(__ATOMIC_SEQ_CST, __MEMORY_SCOPE_SYSTEM);
  else if (scope == memory_scope_device)
    __scoped_atomic_thread_fence(__ATOMIC_ACQ_REL, __MEMORY_SCOPE_DEVICE);
  else
    __scoped_atomic_thread_fence(__ATOMIC_ACQ_REL, __MEMORY_SCOPE_SYSTEM);
}

// OpenCL C 2.0 gives these the scope of the work-group, but older programs use
// them to pass data between groups.
#define DEFINE_FENCE(Name)                                                     \
  BUILTIN void Name(cl_mem_fence_flags flags) {                                \
    atomic_work_item_fence(flags, memory_order_acq_rel, memory_scope_device);  \
  }
DEFINE_FENCE(mem_fence)
DEFINE_FENCE(read_mem_fence)
DEFINE_FENCE(write_mem_fence)

HELPER void fenceBeyondGroup(cl_mem_fence_flags flags, memory_scope scope) {
  if (scope == memory_scope_device || scope == memory_scope_all_devices)
    atomic_work_item_fence(flags, memory_order_acq_rel, scope);
}

#define DEFINE_BARRIER(Name, Wait)                                             \
  BUILTIN void Name(cl_mem_fence_flags flags) { Wait(); }                      \
  BUILTIN void Name(cl_mem_fence_flags flags, memory_scope scope) {            \
    fenceBeyondGroup(flags, scope);                                            \
    Wait();                                                                    \
    fenceBeyondGroup(flags, scope);                                            \
  }
DEFINE_BARRIER(work_group_barrier, __oclc_barrier)
DEFINE_BARRIER(sub_group_barrier, __oclc_sub_group_barrier)

BUILTIN void barrier(cl_mem_fence_flags flags) { __oclc_barrier(); }

// Clang turns to_global and its kin into calls to these.
#define DEFINE_CAST(Space, Condition)                                          \
  Space void *__to_##Space(generic void *p);                                   \
  Space void *__to_##Space(generic void *p) {                                  \
    return Condition ? (Space void *)p : (Space void *)0;                      \
  }
DEFINE_CAST(global, !(__oclc_is_local(p) | __oclc_is_private(p)))
DEFINE_CAST(local, __oclc_is_local(p))
DEFINE_CAST(private, __oclc_is_private(p))

BUILTIN cl_mem_fence_flags get_fence(const generic void *p) {
  return __oclc_is_local(p) ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE;
}

BUILTIN cl_mem_fence_flags get_fence(generic void *p) {
  return get_fence((const generic void *)p);
}
