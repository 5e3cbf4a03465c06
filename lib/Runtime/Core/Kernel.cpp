#include "Runtime/Core/Kernel.h"

#include "Runtime/Core/Sampler.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;

namespace oclc::runtime {

Created<Kernel> Kernel::create(Program &Parent, StringRef Name) {
  std::shared_ptr<const Executable> Code = Parent.attach();
  if (!Code)
    return CL_INVALID_PROGRAM_EXECUTABLE;
  for (const LoadedKernel &Candidate : Code->Kernels)
    if (Candidate.Info.Name == Name)
      return Ref<Kernel>::make(
          Parent, std::shared_ptr<const LoadedKernel>(Code, &Candidate));
  Parent.detach();
  return CL_INVALID_KERNEL_NAME;
}

Kernel::Kernel(Program &Parent, std::shared_ptr<const LoadedKernel> Code)
    : Parent(&Parent), Code(std::move(Code)) {
  Arguments.Block.resize(info().ArgumentBlockSize);
  Arguments.Bindings.resize(info().Arguments.size());
}

template <class Handle> static Handle readHandle(const void *Value) {
  Handle Read = nullptr;
  if (Value)
    memcpy(static_cast<void *>(&Read), Value, sizeof(void *));
  return Read;
}

cl_int Kernel::setArgument(cl_uint Index, size_t Size, const void *Value) {
  if (Index >= info().Arguments.size())
    return CL_INVALID_ARG_INDEX;
  const KernelArgument &Argument = info().Arguments[Index];
  if (Argument.Kind == ArgumentKind::Local) {
    if (Value)
      return CL_INVALID_ARG_VALUE;
    if (Size == 0)
      return CL_INVALID_ARG_SIZE;
    Arguments.Bindings[Index] = {.IsSet = true, .LocalSize = Size};
    return CL_SUCCESS;
  }
  if (!Value && Argument.Kind != ArgumentKind::Buffer)
    return Argument.Kind == ArgumentKind::Sampler ? CL_INVALID_SAMPLER
                                                  : CL_INVALID_ARG_VALUE;
  if (Size != Argument.Size)
    return CL_INVALID_ARG_SIZE;

  if (Argument.Kind == ArgumentKind::Value) {
    store(Index, Value);
    return CL_SUCCESS;
  }
  if (Argument.Kind != ArgumentKind::Sampler)
    return setMemory(Index, readHandle<cl_mem>(Value));
  Sampler *Chosen = Sampler::from(readHandle<cl_sampler>(Value));
  if (!Chosen)
    return CL_INVALID_SAMPLER;
  uint64_t Bits = Chosen->bits();
  store(Index, &Bits);
  return CL_SUCCESS;
}

cl_int Kernel::setMemory(cl_uint Index, cl_mem Handle) {
  const KernelArgument &Argument = info().Arguments[Index];
  bool WantsBuffer = Argument.Kind == ArgumentKind::Buffer;
  if (!Handle && WantsBuffer) {
    uint64_t Null = 0;
    store(Index, &Null);
    return CL_SUCCESS;
  }
  Memory *Chosen = Memory::from(Handle);
  if (!Chosen || Chosen->isBuffer() != WantsBuffer)
    return CL_INVALID_MEM_OBJECT;
  if (!WantsBuffer && ((Argument.Access == AccessQualifier::ReadOnly &&
                        (Chosen->Flags & CL_MEM_WRITE_ONLY)) ||
                       (Argument.Access == AccessQualifier::WriteOnly &&
                        (Chosen->Flags & CL_MEM_READ_ONLY))))
    return CL_INVALID_ARG_VALUE;
  Arguments.Bindings[Index] = {.IsSet = true, .Bound = Handle};
  return CL_SUCCESS;
}

cl_int Kernel::setSharedPointer(cl_uint Index, const void *Pointer) {
  if (Index >= info().Arguments.size())
    return CL_INVALID_ARG_INDEX;
  if (info().Arguments[Index].Kind != ArgumentKind::Buffer)
    return CL_INVALID_ARG_VALUE;
  store(Index, static_cast<const void *>(&Pointer));
  Arguments.UsesSharedMemory = true;
  return CL_SUCCESS;
}

void Kernel::store(cl_uint Index, const void *Bytes) {
  const KernelArgument &Argument = info().Arguments[Index];
  memcpy(Arguments.Block.data() + Argument.Offset, Bytes, Argument.Size);
  Arguments.Bindings[Index] = {.IsSet = true};
}

uint64_t Kernel::localMemorySize() const {
  uint64_t Size = info().LocalMemorySize;
  for (const Binding &Entry : Arguments.Bindings)
    Size = SaturatingAdd(Size, Entry.LocalSize);
  return Size;
}

} // namespace oclc::runtime
