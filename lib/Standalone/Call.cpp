#include "Standalone/Call.h"

#include "Launch/Geometry.h"
#include "Launch/Groups.h"
#include "Launch/Printf.h"
#include "Launch/Reach.h"
#include "Standalone/Images.h"
#include "Standalone/Threads.h"

#include <alloca.h>
#include <cstring>

using namespace llvm;
using namespace oclc::runtime;

namespace oclc::standalone {

/// A call with fewer instructions, or nanoseconds, stays on its thread. It is
/// not timed either, as reading the clock would be much of it.
static constexpr double UntimedSteps = 4096, UntimedTime = 2'000;
/// The nanoseconds of work that make it worth asking the system about a
/// pointer.
static constexpr double TimePerPointer = 20'000;

template <class T> static T valueAt(const void *Address) {
  T Value;
  memcpy(static_cast<void *>(&Value), Address, sizeof(T));
  return Value;
}

static NDRange toRange(const oclc_range &Given, const KernelInfo &Info) {
  NDRange Range = {Given.global[2] ? 3U : Given.global[1] ? 2U : 1U};
  for (unsigned Dim = 0; Dim < Range.Dimensions; ++Dim) {
    Range.Global[Dim] = Given.global[Dim];
    Range.Offset[Dim] = Given.offset[Dim];
  }
  if (!Given.local[0] && !Given.local[1] && !Given.local[2])
    return Range;
  Size3 &Local = Range.Local.emplace();
  for (unsigned Dim = 0; Dim < 3; ++Dim)
    Local[Dim] = Dim < Range.Dimensions && Given.local[Dim]
                     ? Given.local[Dim]
                     : std::max<uint64_t>(Info.RequiredGroupSize[Dim], 1);
  return Range;
}

/// \p Images has room for a descriptor for each argument.
static int bindArguments(const KernelInfo &Info, const void *const *Values,
                         Launch &Shared, char *Block, ImageDescriptor *Images) {
  addLocalMemory(Shared, Info.LocalMemorySize);
  uint64_t LocalLeft = device::MaxLocalMemorySize - Info.LocalMemorySize;
  for (const KernelArgument &Argument : Info.Arguments) {
    const void *Value = *Values++;
    uint64_t Word = 0;
    switch (Argument.Kind) {
    case ArgumentKind::Value:
      memcpy(Block + Argument.Offset, Value, Argument.Size);
      continue;
    case ArgumentKind::Local: {
      auto Size = valueAt<size_t>(Value);
      if (__builtin_sub_overflow(LocalLeft, Size, &LocalLeft))
        return OCLC_TOO_MUCH_LOCAL_MEMORY;
      Word = addLocalMemory(Shared, Size);
      break;
    }
    case ArgumentKind::Image:
      if (!describeImage(valueAt<const oclc_image *>(Value), Argument.Access,
                         *Images))
        return OCLC_INVALID_IMAGE;
      Word = uintptr_t(Images++);
      break;
    case ArgumentKind::Sampler:
      if (!isValidSampler(Word = valueAt<oclc_sampler>(Value)))
        return OCLC_INVALID_SAMPLER;
      break;
    default:
      Word = valueAt<uintptr_t>(Value);
    }
    memcpy(Block + Argument.Offset, &Word, sizeof(Word));
  }
  return OCLC_SUCCESS;
}

/// The last form is right for every call, and is optimised like the first.
/// \p Time is what the call is expected to take, or 0.
static size_t chooseForm(const KernelInfo &Info, const char *Block,
                         const NDRange &Range, unsigned Threads, double Time) {
  const std::vector<KernelCode> &Forms = Info.Forms;
  const std::vector<KernelArgument> &Arguments = Info.Arguments;
  size_t Last = Forms.size() - 1;
  auto Pointers = std::ranges::count(Arguments, ArgumentKind::Buffer,
                                     &KernelArgument::Kind);
  if (Last == 0 || (Time > 0 && Time < TimePerPointer * Pointers))
    return Last;

  LaunchFacts Facts = {.MaxReach = Forms.front().Assumes.MaxReach};
  addRangeFacts(Facts, Range, Threads);
  for (const KernelArgument &Argument : Arguments)
    if (Argument.Kind == ArgumentKind::Buffer)
      if (auto *Pointer = valueAt<void *>(Block + Argument.Offset);
          Pointer && !endsWithin(Pointer, Facts.MaxReach))
        return Last;
  return Facts.implies(Forms.front().Assumes) ? 0 : Last;
}

int call(Kernel &Callee, const oclc_range *Given, const void *const *Values) {
  const KernelInfo &Info = Callee.Info;
  if (!Given)
    return OCLC_INVALID_RANGE;
  NDRange Range = toRange(*Given, Info);
  if (Range.isEmpty())
    return OCLC_SUCCESS;
  if (judgeRange(Range).Fault != RangeFault::None)
    return OCLC_INVALID_RANGE;
  if (judgeGroups(Info, Range).Fault != RangeFault::None)
    return OCLC_INVALID_LOCAL_SIZE;

  Launch Shared = {.Printf = printToStdout};
  auto *Block = static_cast<char *>(alloca(Info.ArgumentBlockSize + 1));
  auto *Images = static_cast<ImageDescriptor *>(
      alloca((Info.Arguments.size() + 1) * sizeof(ImageDescriptor)));
  if (int Status = bindArguments(Info, Values, Shared, Block, Images))
    return Status;

  Team Helpers;
  const KernelCode &General = Info.Forms.back();
  // What a kernel can see must not depend on its form.
  if (!Range.Local && !General.IgnoresGroups)
    Range.Local = chooseGroupSize(Info, General, Range.Global, Helpers.size());
  auto Items = double(volume(Range.Global));
  float ItemTime = Callee.ItemTime.load(std::memory_order_relaxed);
  bool IsUntimed = double(General.MaxSteps) * Items < UntimedSteps ||
                   isBrief(General, ItemTime, Items, UntimedTime);
  size_t Form = IsUntimed ? Info.Forms.size() - 1
                          : chooseForm(Info, Block, Range, Helpers.size(),
                                       ItemTime * Items);
  if (!setRange(Shared, Info, Info.Forms[Form], Range, Helpers.size(),
                MaxFormPrivateSize))
    return OCLC_OUT_OF_MEMORY;

  std::atomic<bool> OutOfMemory = false;
  auto RunGroups = [&](uint64_t First, uint64_t End) {
    Workspace Own(Shared, {Block, Info.ArgumentBlockSize},
                  Callee.FlushesDenormals);
    if (Own.Scratch)
      Callee.Entries[Form](&Shared, Own.Arguments, Own.Scratch, First, End);
    else
      OutOfMemory = true;
  };
  Helpers.lead([&] {
    if (IsUntimed)
      return RunGroups(0, countGroups(Shared));
    runAllGroups(
        Shared, Info.Forms[Form], Callee.ItemTime,
        [&](const Loop &Work) { return Helpers.runLoop(Work); }, RunGroups);
  });
  return OutOfMemory ? OCLC_OUT_OF_MEMORY : OCLC_SUCCESS;
}

} // namespace oclc::standalone
