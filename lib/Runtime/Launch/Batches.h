// Atomic additions to floats, which one thread saves up for each sum.
//
// A full batch is added term by term to the sum's value, and one exchange
// stores the result. That is what the additions would give if no other came
// between them, but the cache line changes hands only once.

#ifndef OCLC_RUNTIME_LAUNCH_BATCHES_H
#define OCLC_RUNTIME_LAUNCH_BATCHES_H

#include "Program/CounterABI.h"
#include "llvm/ADT/ArrayRef.h"

#include <atomic>

namespace oclc::runtime {

/// Followed in memory by a batch for each sum, which starts as zeros.
template <class T> class alignas(64) Batches : BatchHeader<T> {
  struct Batch {
    uint32_t Count;
    T Terms[15];
  };

public:
  /// Those for a buffer take this many times its bytes, after this object.
  static constexpr size_t Growth = sizeof(Batch) / sizeof(T);

  explicit Batches(llvm::MutableArrayRef<char> Buffer)
      : BatchHeader<T>{add}, Sums(reinterpret_cast<T *>(Buffer.data())),
        Count(Buffer.size() / sizeof(T)) {}

  void flush() {
    for (size_t Index = 0; Index < Count; ++Index)
      if (batch(Index).Count != 0)
        flush(Index);
  }

private:
  Batch &batch(size_t Index) {
    return reinterpret_cast<Batch *>(this + 1)[Index];
  }

  void flush(size_t Index) {
    Batch &Full = batch(Index);
    std::atomic_ref Sum(Sums[Index]);
    T Old = Sum.load(std::memory_order_relaxed), New;
    do {
      New = Old;
      for (T Term : llvm::ArrayRef(Full.Terms, Full.Count))
        New += Term;
    } while (!Sum.compare_exchange_weak(Old, New, std::memory_order_relaxed));
    Full.Count = 0;
  }

  static void add(BatchHeader<T> *Header, const char *Address, T Term) {
    auto &Self = *static_cast<Batches *>(Header);
    ptrdiff_t Index = ptrdiff_t(uintptr_t(Address) - uintptr_t(Header)) /
                      ptrdiff_t(sizeof(T));
    // Out of bounds, the kernel does what it would do without batches.
    if (size_t(Index) >= Self.Count) {
      std::atomic_ref(Self.Sums[Index])
          .fetch_add(Term, std::memory_order_relaxed);
      return;
    }
    Batch &Open = Self.batch(Index);
    Open.Terms[Open.Count++] = Term;
    if (Open.Count == std::size(Open.Terms))
      Self.flush(Index);
  }

  T *Sums;
  size_t Count;
};

} // namespace oclc::runtime

#endif
