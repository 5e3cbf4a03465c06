#include "Runtime/Launch/FormChoice.h"

#include "Program/Assert.h"
#include "Program/Device.h"

#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace oclc::runtime {

/// Whether no object can span these addresses. msync changes nothing, and fails
/// if a page is not mapped.
static bool hasHole(uintptr_t Start, uint64_t Size) {
  return msync(reinterpret_cast<void *>(Start), Size, MS_ASYNC) != 0 &&
         errno == ENOMEM;
}

/// Whether the object around any pointer of the host ends within \p Reach.
static bool endsWithin(const void *Pointer, uint64_t Reach) {
  static const uint64_t Page = sysconf(_SC_PAGESIZE);
  uintptr_t Start = alignDown(uintptr_t(Pointer), Page);
  uint64_t Span = Reach - Page;
  return !hasHole(Start, 1) && hasHole(Start, Span) &&
         (Start < Span || hasHole(Start - Span, Span));
}

static bool staysWithin(const Kernel &Source, uint64_t Reach) {
  if (Reach == UINT64_MAX)
    return true;
  OCLC_ASSERT(Reach >= device::MaxAllocationSize,
              "our own objects are within reach");
  if (!Source.Arguments.UsesSharedMemory)
    return true;
  for (auto [Argument, Binding] :
       zip(Source.info().Arguments, Source.Arguments.Bindings)) {
    if (Argument.Kind != ArgumentKind::Buffer || Binding.Bound)
      continue;
    const void *Pointer = nullptr;
    memcpy(static_cast<void *>(&Pointer),
           &Source.Arguments.Block[Argument.Offset], sizeof(Pointer));
    if (!Pointer)
      continue;
    uint64_t Known = Source.context().Shared.blockAt(Pointer).Size;
    if (Known ? Known > Reach : !endsWithin(Pointer, Reach))
      return false;
  }
  return true;
}

const LoadedForm &chooseForm(const Kernel &Source, const NDRange &Range) {
  // Without a local size, a group may get rows wherever the range has them.
  const Size3 &Shape = Range.Local ? *Range.Local : Range.Global;
  bool HasOneRow = Shape[1] == 1 && Shape[2] == 1;
  return *find_if(Source.Code->Forms, [&](const LoadedForm &Form) {
    return (HasOneRow || !Form.Code.NeedsOneRow) &&
           staysWithin(Source, Form.Code.MaxReach);
  });
}

} // namespace oclc::runtime
