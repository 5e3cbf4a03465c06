#include "Runtime/Launch/Counters.h"

#include "Runtime/Launch/Batches.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;

namespace oclc::runtime {

static size_t standInSize(CounterType Type, size_t Bytes) {
  static_assert(sizeof(Batches<float>) == sizeof(Batches<double>) &&
                Batches<float>::Growth == Batches<double>::Growth);
  if (!isInteger(Type))
    Bytes = sizeof(Batches<float>) + (Bytes * Batches<float>::Growth);
  return alignTo(Bytes, LaunchAlignment);
}

/// The flags of the counters that all can have a stand-in, and gain by it.
static uint64_t chooseFlags(const KernelCode &Form, Counters::MemoryOf Hidden,
                            double Work) {
  uint64_t Wanted = 0, Refused = 0;
  size_t Sizes[2] = {};
  for (Counter Each : map_range(Form.Counters, Counter::unpack)) {
    ArrayRef<char> Shared = Hidden(Each.Argument);
    bool IsInt = isInteger(Each.Type);
    size_t Alignment =
        is_contained({CounterType::Long, CounterType::Double}, Each.Type) ? 8
                                                                          : 4;
    Sizes[IsInt] += standInSize(Each.Type, Shared.size());
    // Clearing and merging must be a small part of the work, and stay in cache.
    double Limit =
        std::clamp<double>(IsInt ? Work : 8 * Work, 4 << 10, 1 << 20);
    Wanted |= Each.flag();
    if (Shared.empty() || uintptr_t(Shared.data()) % Alignment != 0 ||
        Sizes[IsInt] > Limit)
      Refused |= Each.flag();
  }
  return Wanted & ~Refused;
}

std::unique_ptr<Counters> Counters::create(const KernelInfo &Info,
                                           const KernelCode &Form,
                                           MemoryOf Hidden, double Work) {
  uint64_t Flags = Form.Waits ? 0 : chooseFlags(Form, Hidden, Work);
  if (!Flags)
    return nullptr;
  auto Made = std::make_unique<Counters>();
  Made->Flags = Flags;
  for (Counter Each : map_range(Form.Counters, Counter::unpack)) {
    if (!(Flags & Each.flag()))
      continue;
    MutableArrayRef<char> Shared = Hidden(Each.Argument);
    Made->Buffers.push_back({Shared, Each.Type,
                             Info.Arguments[Each.Argument].Offset,
                             Made->SetSize});
    Made->SetSize += standInSize(Each.Type, Shared.size());
  }
  return Made;
}

Allocation Counters::createSet() const {
  Allocation Set(SetSize);
  if (!Set)
    return Set;
  memset(Set.data(), 0, SetSize);
  for (const Buffer &Each : Buffers)
    if (Each.Type == CounterType::Float)
      new (Set.data() + Each.SetOffset) Batches<float>(Each.Shared);
    else if (Each.Type == CounterType::Double)
      new (Set.data() + Each.SetOffset) Batches<double>(Each.Shared);
  return Set;
}

Allocation Counters::borrow(char *Arguments) {
  Allocation Set;
  if (std::lock_guard Guard(Lock); !Sets.empty()) {
    Set = std::move(Sets.back());
    Sets.pop_back();
  }
  if (!Set)
    Set = createSet();
  for (const Buffer &Each : Buffers) {
    char *Address = Set.data() + Each.SetOffset;
    memcpy(Arguments + Each.ArgumentOffset, static_cast<void *>(&Address),
           sizeof(Address));
  }
  return Set;
}

void Counters::giveBack(Allocation Set) {
  std::lock_guard Guard(Lock);
  Sets.push_back(std::move(Set));
}

template <class T> void Counters::mergeIntegers(const Buffer &Each) {
  auto *Totals = reinterpret_cast<T *>(Each.Shared.data());
  for (size_t Word = 0; Word < Each.Shared.size() / sizeof(T); ++Word) {
    T Sum = 0;
    for (const Allocation &Set : Sets)
      Sum += reinterpret_cast<T *>(Set.data() + Each.SetOffset)[Word];
    // A kernel of another queue may be adding too.
    if (Sum != 0)
      std::atomic_ref(Totals[Word]).fetch_add(Sum, std::memory_order_relaxed);
  }
}

void Counters::merge() {
  for (const Buffer &Each : Buffers) {
    if (isInteger(Each.Type)) {
      Each.Type == CounterType::Int ? mergeIntegers<uint32_t>(Each)
                                    : mergeIntegers<uint64_t>(Each);
      continue;
    }
    for (const Allocation &Set : Sets)
      if (void *StandIn = Set.data() + Each.SetOffset;
          Each.Type == CounterType::Float)
        static_cast<Batches<float> *>(StandIn)->flush();
      else
        static_cast<Batches<double> *>(StandIn)->flush();
  }
}

} // namespace oclc::runtime
