#include "Standalone/Call.h"

#include "Launch/Geometry.h"
#include "Launch/Groups.h"
#include "Launch/Printf.h"
#include "Launch/Reach.h"
#include "Standalone/Images.h"
#include "Standalone/Threads.h"

#include <alloca.h>
#include <cstring>

// In a program with ThreadSanitizer, that sees our calls of memcpy but not the
// atomics that order them.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::weak]] void __tsan_acquire(void *), __tsan_release(void *);
// NOLINTEND(readability-identifier-naming)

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

/// The last form is right for every call.
static size_t findForm(const KernelInfo &Info, const LaunchFacts &Facts) {
  size_t Index = 0;
  while (Index + 1 < Info.Forms.size() &&
         !Facts.implies(Info.Forms[Index].Assumes))
    ++Index;
  return Index;
}

/// Whether a form for pointers of a known reach is right, and worth finding
/// out. \p Time is what the call is expected to take, or 0.
static bool arePointersNear(const KernelInfo &Info, const char *Block,
                            double Time) {
  auto AssumesReach = [](const KernelCode &Form) {
    return Form.Assumes.MaxReach != UINT64_MAX;
  };
  auto Pointers = std::ranges::count(Info.Arguments, ArgumentKind::Buffer,
                                     &KernelArgument::Kind);
  if ((Time > 0 && Time < TimePerPointer * Pointers) ||
      none_of(Info.Forms, AssumesReach))
    return false;
  return all_of(Info.Arguments, [&](const KernelArgument &Argument) {
    void *Pointer = Argument.Kind == ArgumentKind::Buffer
                        ? valueAt<void *>(Block + Argument.Offset)
                        : nullptr;
    return !Pointer || endsWithin(Pointer, ByteIndexReach);
  });
}

namespace {
struct Plan {
  size_t Form;
  /// That of the form for any reach, which must keep learning.
  std::atomic<float> &ItemTime;
  bool IsTimed;
};
} // namespace

static Plan planCall(Kernel &Callee, const char *Block, const NDRange &Range,
                     unsigned Threads) {
  const KernelInfo &Info = Callee.Info;
  LaunchFacts Facts;
  addRangeFacts(Facts, Range, Threads);
  size_t Form = findForm(Info, Facts);
  const KernelCode &Code = Info.Forms[Form];
  std::atomic<float> &ItemTime = Callee.Forms[Form].ItemTime;
  float Expected = ItemTime.load(std::memory_order_relaxed);
  auto Items = double(volume(Range.Global));
  if (double(Code.MaxSteps) * Items < UntimedSteps ||
      isBrief(Code, Expected, Items, UntimedTime))
    return {Form, ItemTime, /*IsTimed=*/false};
  if (Form + 1 == Info.Forms.size() &&
      arePointersNear(Info, Block, Expected * Items))
    Facts.MaxReach = ByteIndexReach;
  return {findForm(Info, Facts), ItemTime, /*IsTimed=*/true};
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
  Plan Chosen = planCall(Callee, Block, Range, Helpers.size());
  const KernelCode &Code = Info.Forms[Chosen.Form];
  if (!setRange(Shared, Info, Code, Range, Helpers.size(), MaxFormPrivateSize))
    return OCLC_OUT_OF_MEMORY;

  std::atomic<bool> OutOfMemory = false;
  auto RunGroups = [&](uint64_t First, uint64_t End) {
    Workspace Own(Shared, {Block, Info.ArgumentBlockSize},
                  Callee.FlushesDenormals);
    if (Own.Scratch)
      Callee.Forms[Chosen.Form].Entry(&Shared, Own.Arguments, Own.Scratch,
                                      First, End);
    else
      OutOfMemory = true;
    if (__tsan_release)
      __tsan_release(&Shared);
  };
  Helpers.lead([&] {
    if (!Chosen.IsTimed)
      return RunGroups(0, countGroups(Shared));
    runAllGroups(
        Shared, Code, Chosen.ItemTime,
        [&](const Loop &Work) { return Helpers.runLoop(Work); }, RunGroups);
  });
  if (__tsan_acquire)
    __tsan_acquire(&Shared);
  return OutOfMemory ? OCLC_OUT_OF_MEMORY : OCLC_SUCCESS;
}

} // namespace oclc::standalone
