// Buffers, and launching a kernel in one call.

#ifndef OCLC_UTESTS_HOST_KERNEL_H
#define OCLC_UTESTS_HOST_KERNEL_H

#include "Host/Device.h"

#include <type_traits>
#include <vector>

namespace utest {

class Buffer {
public:
  /// A copy of Size bytes at Data.
  Buffer(const Device &Owner, const void *Data, size_t Size);

  cl_mem get() const { return Memory.get(); }
  size_t size() const { return Size; }

  /// Waits for the queue, and copies the whole buffer.
  void readInto(void *Data) const;
  template <typename T> std::vector<T> read() const {
    std::vector<T> Elements(Size / sizeof(T));
    readInto(Elements.data());
    return Elements;
  }

private:
  cl_command_queue Queue;
  OwnedMemory Memory;
  size_t Size;
};

/// The argument for a pointer to local memory.
struct LocalBytes {
  size_t Size;
};

/// An ND-range. Local and Offset may be empty.
struct Range {
  std::vector<size_t> Global, Local, Offset;

  /// "6x4 work-items in groups of 3x2", for a message.
  std::string str() const;
};

size_t product(const std::vector<size_t> &Sizes);

class Kernel {
public:
  Kernel(const Device &Owner, cl_program Program, const std::string &Name);

  cl_kernel get() const { return Handle.get(); }
  size_t maxGroupSize() const;

  void setBytes(unsigned Index, const void *Data, size_t Size);
  void set(unsigned Index, const Buffer &Value) { set(Index, Value.get()); }
  void set(unsigned Index, LocalBytes Value) {
    setBytes(Index, nullptr, Value.Size);
  }
  template <typename T> void set(unsigned Index, const T &Value) {
    static_assert(std::is_trivially_copyable_v<T>);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers.
    setBytes(Index, &Value, sizeof(T));
  }

  void enqueue(const Range &Items);

  /// Sets the leading arguments and enqueues the kernel.
  template <typename... T> void run(const Range &Items, const T &...Arguments) {
    unsigned Index = 0;
    (set(Index++, Arguments), ...);
    enqueue(Items);
  }

private:
  const Device *Owner;
  OwnedKernel Handle;
};

} // namespace utest

#endif
