// Runs a kernel on the host, as its own reference: the host's compiler builds
// the same source, and each work-item is a coroutine that yields at a barrier.

#ifndef OCLC_UTESTS_FRAMEWORK_HOSTGROUP_H
#define OCLC_UTESTS_FRAMEWORK_HOSTGROUP_H

#include "Host/Kernel.h"

#include <functional>

namespace utest::host {

/// Calls Body for each work-item of Shape, whose groups must be whole.
void runRange(const Range &Shape, const std::function<void()> &Body);

// What Body may call.
// NOLINTBEGIN(readability-identifier-naming)
size_t get_global_id(unsigned Dimension);
size_t get_global_size(unsigned Dimension);
size_t get_global_offset(unsigned Dimension);
size_t get_local_id(unsigned Dimension);
size_t get_local_size(unsigned Dimension);
size_t get_group_id(unsigned Dimension);

enum { CLK_LOCAL_MEM_FENCE = 1, CLK_GLOBAL_MEM_FENCE = 2 };
void barrier(unsigned Flags);

inline uint32_t atomic_add(volatile uint32_t *Cell, uint32_t Value) {
  uint32_t Old = *Cell;
  *Cell = Old + Value;
  return Old;
}

inline uint32_t atomic_cmpxchg(volatile uint32_t *Cell, uint32_t Expected,
                               uint32_t Value) {
  uint32_t Old = *Cell;
  *Cell = Old == Expected ? Value : Old;
  return Old;
}
// NOLINTEND(readability-identifier-naming)

} // namespace utest::host

#endif
