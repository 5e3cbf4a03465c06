#include "Runtime/Launch/Facts.h"

#include "Launch/Reach.h"
#include "Program/Device.h"

#include <cstring>

using namespace llvm;

namespace oclc::runtime {

/// The only ones that are told apart, so that few forms serve all sizes.
static constexpr uint64_t Reaches[] = {ByteIndexReach,
                                       device::MaxAllocationSize};

/// The size of the object around \p Pointer, at most.
static uint64_t sizeAround(const void *Pointer) {
  for (uint64_t Reach : Reaches)
    if (endsWithin(Pointer, Reach))
      return Reach;
  return UINT64_MAX;
}

static uint64_t wholeSize(const Memory &Part) {
  return Part.parent() ? wholeSize(*Part.parent()) : Part.Size;
}

static bool areDisjoint(ArrayRef<ArrayRef<char>> Objects) {
  for (auto [Index, Left] : enumerate(Objects))
    for (ArrayRef<char> Right : Objects.take_front(Index))
      if (Left.begin() < Right.end() && Right.begin() < Left.end())
        return false;
  return true;
}

template <class T> static T readAt(ArrayRef<char> Block, size_t Offset) {
  T Value;
  memcpy(static_cast<void *>(&Value), &Block[Offset], sizeof(T));
  return Value;
}

static void describeNumbers(ArrayRef<char> Block,
                            const KernelArgument &Argument,
                            LaunchFacts &Facts) {
  size_t End = std::min<size_t>(Argument.Offset + Argument.Size, 64 * 4);
  for (size_t At = alignTo(Argument.Offset, 4); At + 4 <= End; At += 4) {
    auto Number = readAt<uint32_t>(Block, At);
    Facts.Ones |= uint64_t(Number == 1) << At / 4;
    if (At / 4 < Facts.Numbers.size()) {
      Facts.Known |= 1U << At / 4;
      Facts.Numbers[At / 4] = Number;
    }
    if (At % 8 != 0 || At + 8 > End)
      continue;
    auto Wide = readAt<int64_t>(Block, At);
    Facts.WideOnes |= uint32_t(Wide == 1) << At / 8;
    Facts.WideZeros |= uint32_t(Wide == 0) << At / 8;
    Facts.WideInts |= uint32_t(isInt<32>(Wide)) << At / 8;
  }
}

static void describeArguments(const Kernel &Source, ArrayRef<Ref<Memory>> Used,
                              LaunchFacts &Facts) {
  ArrayRef<char> Block = Source.Arguments.Block;
  MutableArrayRef<uint32_t> Handles = Facts.Handles;
  uint64_t Largest = 0;
  SmallVector<ArrayRef<char>, 8> Objects;
  bool MayMeetHost = false;
  auto AddPointer = [&](const void *Pointer) {
    if (!Pointer)
      return;
    SharedBlock Around = Source.context().Shared.blockAt(Pointer);
    Largest =
        std::max(Largest, Around.Size ? Around.Size : sizeAround(Pointer));
    Objects.emplace_back(Around.Start, Around.Size);
    MayMeetHost |= Around.Type != CL_MEM_TYPE_DEVICE_INTEL;
  };
  for (auto [Argument, Binding] :
       zip(Source.info().Arguments, Source.Arguments.Bindings)) {
    const Memory *Bound = Binding.Bound ? Used.consume_front().get() : nullptr;
    if (Bound)
      Objects.emplace_back(Bound->data(), Bound->Size);
    if (Argument.Kind == ArgumentKind::Value)
      describeNumbers(Block, Argument, Facts);
    else if (Argument.Kind == ArgumentKind::Buffer && Bound)
      Largest = std::max(Largest, wholeSize(*Bound));
    else if (Argument.Kind == ArgumentKind::Buffer)
      AddPointer(readAt<void *>(Block, Argument.Offset));
    else if (Argument.Kind == ArgumentKind::Sampler && !Handles.empty())
      Handles.consume_front() =
          samplerHandle(readAt<uint32_t>(Block, Argument.Offset));
    else if (Argument.Kind == ArgumentKind::Image && !Handles.empty())
      Handles.consume_front() =
          imageHandle({uint32_t(Bound->Image.ChannelOrder),
                       uint32_t(Bound->Image.ChannelType),
                       uint32_t(Bound->Image.TexelSize)});
  }
  for (uint64_t Reach : reverse(Reaches))
    if (Largest <= Reach)
      Facts.MaxReach = Reach;
  Facts.AreDisjoint = !MayMeetHost && areDisjoint(Objects);
}

static void findCovered(ArrayRef<char> Block, const NDRange &Range,
                        LaunchFacts &Facts) {
  constexpr uint64_t MaxId = 1 << 29;
  size_t Words = std::min<size_t>(Block.size() / 4, 64);
  for (unsigned Dim = 0; Dim < 3; ++Dim)
    if (Range.Offset[Dim] + Range.Global[Dim] >= MaxId)
      return;
  for (unsigned Dim = 0; Dim < Range.Dimensions; ++Dim)
    for (size_t Word = 0; Word < Words; ++Word)
      Facts.Covered[Dim] |=
          uint64_t(readAt<uint32_t>(Block, 4 * Word) <= Range.Global[Dim])
          << Word;
}

LaunchFacts findFacts(const Kernel &Source, ArrayRef<Ref<Memory>> Used,
                      const NDRange &Range, unsigned Threads) {
  LaunchFacts Facts;
  describeArguments(Source, Used, Facts);
  findCovered(Source.Arguments.Block, Range, Facts);
  addRangeFacts(Facts, Range, Threads);
  return Facts;
}

MutableArrayRef<char> hiddenMemory(const Memory *Bound, const void *Address,
                                   Context &Owner) {
  if (Bound)
    return {Bound->data(),
            Bound->Flags & CL_MEM_USE_HOST_PTR ? 0 : Bound->Size};
  SharedBlock Around = Owner.Shared.blockAt(Address);
  bool IsHidden =
      Around.Type == CL_MEM_TYPE_DEVICE_INTEL && Around.Start == Address;
  return {Around.Start, IsHidden ? Around.Size : 0};
}

} // namespace oclc::runtime
