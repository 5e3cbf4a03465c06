// The memory that a context hands out as pointers: shared virtual memory, and
// the three kinds of Intel's unified shared memory. All are the host's memory.

#ifndef OCLC_RUNTIME_CORE_SHAREDHEAP_H
#define OCLC_RUNTIME_CORE_SHAREDHEAP_H

#include "Runtime/Core/Device.h"
#include "Runtime/Core/SpareBlocks.h"

#include <map>

namespace oclc::runtime {

struct SharedBlock {
  size_t Size = 0;
  /// Unknown for shared virtual memory.
  cl_unified_shared_memory_type_intel Type = CL_MEM_TYPE_UNKNOWN_INTEL;
  cl_mem_alloc_flags_intel Flags = 0;
  Ref<Device> Target;
  char *Start = nullptr;
  cl_svm_mem_flags SharingFlags = 0;
  /// Null except under oclc-check.
  std::shared_ptr<check::Block> Checked;

  /// Whether the host may use it at any time, without a map or a copy.
  bool isFineGrained() const {
    return Type == CL_MEM_TYPE_UNKNOWN_INTEL
               ? SharingFlags & CL_MEM_SVM_FINE_GRAIN_BUFFER
               : Type != CL_MEM_TYPE_DEVICE_INTEL;
  }
};

class SharedHeap {
public:
  explicit SharedHeap(SpareBlocks &Spares) : Spares(Spares) {}
  ~SharedHeap();

  /// Sets the start of \p Block. An alignment of 0 suits every type.
  Status allocate(SharedBlock &Block, size_t Alignment);
  /// Does nothing for null.
  Status free(void *Start);

  /// The block that \p Pointer points into, or one of size 0.
  SharedBlock blockAt(const void *Pointer);
  /// The bytes from \p Pointer to the end of its block, or 0 if it is in none.
  size_t bytesAt(const void *Pointer);

private:
  SpareBlocks &Spares;
  std::mutex Lock;
  std::map<const void *, std::pair<SharedBlock, Allocation>> Blocks;
};

} // namespace oclc::runtime

#endif
