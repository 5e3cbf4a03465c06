#include "Runtime/Core/Kernel.h"

#include "Runtime/Core/Queue.h"
#include "Runtime/Core/Sampler.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace llvm;

namespace oclc::runtime {

Created<Kernel> Kernel::create(Program &Parent, StringRef Name) {
  std::shared_ptr<const Executable> Code = Parent.attach();
  if (!Code)
    return Parent.lacksExecutable();
  scope_exit Detach([&] { Parent.detach(); });
  for (const LoadedKernel &Candidate : Code->Kernels)
    if (Candidate.Info.Name == Name)
      return Ref<Kernel>::make(
          Parent, std::shared_ptr<const LoadedKernel>(Code, &Candidate));
  return refuse(CL_INVALID_KERNEL_NAME,
                "the program has no kernel '{}', only '{}'", Name,
                kernelNames(*Code));
}

Ref<Kernel> Kernel::clone() const {

  auto Copy = Ref<Kernel>::make(*Parent, Code);
  Copy->Arguments = Arguments;
  return Copy;
}

Kernel::Kernel(Program &Parent, std::shared_ptr<const LoadedKernel> Code)
    : Object(&Parent.context()), Parent(&Parent), Code(std::move(Code)) {
  Parent.pin();
  Arguments.Block.resize(info().ArgumentBlockSize);
  Arguments.Bindings.resize(info().Arguments.size());
}

template <class Handle> static Handle readHandle(const void *Value) {
  Handle Read = nullptr;
  if (Value)
    memcpy(static_cast<void *>(&Read), Value, sizeof(void *));
  return Read;
}

std::string Kernel::argumentName(cl_uint Index) const {
  const KernelArgument &Argument = info().Arguments[Index];
  std::string Declaration = Argument.TypeName + " " + Argument.Name;
  return "argument " + utostr(Index) + " of '" + info().Name + "' (" +
         StringRef(Declaration).trim().str() + ")";
}

Status Kernel::checkIndex(cl_uint Index) const {
  return require(Index < info().Arguments.size(), CL_INVALID_ARG_INDEX,
                 "'{}' has {} arguments, so none with the index {}",
                 info().Name, info().Arguments.size(), Index);
}

Status Kernel::setArgument(cl_uint Index, size_t Size, const void *Value) {
  if (Status Error = checkIndex(Index))
    return Error;
  const KernelArgument &Argument = info().Arguments[Index];
  if (Argument.Kind == ArgumentKind::Local) {
    if (Value)
      return refuse(CL_INVALID_ARG_VALUE,
                    "{} is local memory, which takes a size and a null value",
                    argumentName(Index));

    Arguments.Bindings[Index] = {.IsSet = true, .LocalSize = Size};
    return {};
  }
  if (!Value && Argument.Kind != ArgumentKind::Buffer)
    return refuse(Argument.Kind == ArgumentKind::Sampler ? CL_INVALID_SAMPLER
                  : Argument.Kind == ArgumentKind::Queue
                      ? CL_INVALID_DEVICE_QUEUE
                      : CL_INVALID_ARG_VALUE,
                  "the value for {} is null", argumentName(Index));
  if (Size != Argument.Size)
    return refuse(CL_INVALID_ARG_SIZE, "{} needs {} bytes, but {} were given",
                  argumentName(Index), Argument.Size, Size);

  switch (Argument.Kind) {
  case ArgumentKind::Value:
    store(Index, Value);
    return {};
  case ArgumentKind::Sampler:
    return setSampler(Index, readHandle<cl_sampler>(Value));
  case ArgumentKind::Queue:
    return setQueue(Index, readHandle<cl_command_queue>(Value));
  default:
    return setMemory(Index, readHandle<cl_mem>(Value));
  }
}

template <class T>
Status Kernel::checkObject(cl_uint Index, typename T::Handle Handle) const {
  T *Chosen = T::from(Handle);
  if (!Chosen)
    return refuse(T::Invalid, "for {}, {}", argumentName(Index),
                  describeBadHandle(Handle, T::TypeTag));
  if (&Chosen->context() != &context())
    return refuse(CL_INVALID_CONTEXT, "the {} for {} is of another context",
                  nounOf(T::TypeTag), argumentName(Index));
  return {};
}

Status Kernel::setSampler(cl_uint Index, cl_sampler Handle) {
  if (Status Error = checkObject<Sampler>(Index, Handle))
    return Error;
  uint64_t Bits = Sampler::from(Handle)->bits();
  store(Index, &Bits);
  return {};
}

Status Kernel::setQueue(cl_uint Index, cl_command_queue Handle) {
  if (Status Error = checkObject<Queue>(Index, Handle)) {
    Error.replaceCode(Queue::Invalid, CL_INVALID_DEVICE_QUEUE);
    return Error;
  }
  if (!Queue::from(Handle)->isOnDevice())
    return refuse(CL_INVALID_DEVICE_QUEUE,
                  "the queue for {} lacks CL_QUEUE_ON_DEVICE",
                  argumentName(Index));
  store(Index, static_cast<const void *>(&Handle));
  Arguments.Bindings[Index].BoundQueue = Handle;
  return {};
}

Status Kernel::setMemory(cl_uint Index, cl_mem Handle) {
  const KernelArgument &Argument = info().Arguments[Index];
  bool WantsBuffer = Argument.Kind == ArgumentKind::Buffer;
  if (!Handle && WantsBuffer) {
    uint64_t Null = 0;
    store(Index, &Null);
    return {};
  }
  if (Status Error = checkObject<Memory>(Index, Handle))
    return Error;
  Memory &Chosen = *Memory::from(Handle);
  bool WantsImage = Argument.Kind == ArgumentKind::Image;
  if (Chosen.kind() != (WantsBuffer  ? MemoryKind::Buffer
                        : WantsImage ? MemoryKind::Image
                                     : MemoryKind::Pipe))
    return refuse(Memory::Invalid, "{} cannot be {}", argumentName(Index),
                  Chosen.kindName());
  if (WantsImage && Argument.Access == AccessQualifier::ReadOnly &&
      (Chosen.Flags & CL_MEM_WRITE_ONLY))
    return refuse(CL_INVALID_ARG_VALUE,
                  "{} is read_only, but kernels may only write the image",
                  argumentName(Index));
  if (WantsImage && Argument.Access == AccessQualifier::WriteOnly &&
      (Chosen.Flags & (CL_MEM_READ_ONLY | CL_MEM_IMMUTABLE_EXT)))
    return refuse(CL_INVALID_ARG_VALUE,
                  "{} is write_only, but kernels may only read the image",
                  argumentName(Index));
  if (WantsBuffer && Argument.Space == GlobalSpace && !Argument.IsConst &&
      (Chosen.Flags & CL_MEM_IMMUTABLE_EXT))
    return refuse(
        CL_INVALID_ARG_VALUE,
        "the buffer is immutable, but {} is neither const nor constant",
        argumentName(Index));
  Arguments.Bindings[Index] = {.IsSet = true, .Bound = Handle};
  return {};
}

Status Kernel::setSharedPointer(cl_uint Index, const void *Pointer) {
  if (Status Error = checkIndex(Index))
    return Error;
  if (info().Arguments[Index].Kind != ArgumentKind::Buffer)
    return refuse(CL_INVALID_ARG_VALUE,
                  "{} is no pointer to global or constant memory",
                  argumentName(Index));
  store(Index, static_cast<const void *>(&Pointer));
  return {};
}

Status Kernel::setExecutionInfo(cl_kernel_exec_info Name, size_t Size,
                                const void *Value) {
  bool HasValidSize = false;
  switch (Name) {
  case CL_KERNEL_EXEC_INFO_SVM_PTRS:
  case CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL:
  case CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT:
    HasValidSize = Size % sizeof(void *) == 0;
    break;
  case CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM:
  case CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL:
  case CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL:
  case CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL:
    HasValidSize = Size == sizeof(cl_bool);
    break;
  default:
    return refuse(CL_INVALID_VALUE, "the setting {} is unknown", Hex{Name});
  }
  if (!HasValidSize || (!Value && Size != 0))
    return refuse(CL_INVALID_VALUE,
                  "{} bytes at {} are no value for the setting {}", Size, Value,
                  Hex{Name});
  return {};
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
