// Entry points that create kernel objects and set their arguments.

#include "Runtime/Core/Kernel.h"

#include "Runtime/API/Boundary.h"

using namespace oclc::runtime;

static Created<Kernel> createKernel(Program *Parent, const char *Name) {
  if (!Parent)
    return Program::Invalid;
  if (!Name)
    return CL_INVALID_VALUE;
  return Kernel::create(*Parent, Name);
}

static Created<Kernel> cloneKernel(const Kernel *Original) {
  if (!Original)
    return Kernel::Invalid;
  // This cannot fail, as the original keeps the program from being rebuilt.
  Created<Kernel> Copy =
      Kernel::create(*Original->Parent, Original->info().Name);
  Copy.New->Arguments = Original->Arguments;
  return Copy;
}

cl_kernel clCreateKernel(cl_program Parent, const char *Name,
                         cl_int *ErrorOut) {
  return deliver(createKernel(Program::from(Parent), Name), ErrorOut);
}

cl_kernel clCloneKernel(cl_kernel Original, cl_int *ErrorOut) {
  return deliver(cloneKernel(Kernel::from(Original)), ErrorOut);
}

cl_int clCreateKernelsInProgram(cl_program Handle, cl_uint Capacity,
                                cl_kernel *Out, cl_uint *CountOut) {
  Program *Parent = Program::from(Handle);
  if (!Parent)
    return Program::Invalid;
  std::shared_ptr<const Executable> Code = Parent->attach();
  if (!Code)
    return CL_INVALID_PROGRAM_EXECUTABLE;
  bool Fits = !Out || Capacity >= Code->Kernels.size();
  if (Out && Fits)
    for (const LoadedKernel &Entry : Code->Kernels)
      *Out++ = deliver(Kernel::create(*Parent, Entry.Info.Name), nullptr);
  Parent->detach();
  setIfWanted(CountOut, Code->Kernels.size());
  return Fits ? CL_SUCCESS : CL_INVALID_VALUE;
}

cl_int clRetainKernel(cl_kernel Handle) { return retainHandle<Kernel>(Handle); }

cl_int clReleaseKernel(cl_kernel Handle) {
  return releaseHandle<Kernel>(Handle);
}

cl_int clSetKernelArg(cl_kernel Handle, cl_uint Index, size_t Size,
                      const void *Value) {
  Kernel *Self = Kernel::from(Handle);
  return Self ? Self->setArgument(Index, Size, Value) : Kernel::Invalid;
}

cl_int clSetKernelArgSVMPointer(cl_kernel Handle, cl_uint Index,
                                const void *Pointer) {
  Kernel *Self = Kernel::from(Handle);
  return Self ? Self->setSharedPointer(Index, Pointer) : Kernel::Invalid;
}

cl_int clSetKernelExecInfo(cl_kernel Handle, cl_kernel_exec_info Name,
                           size_t Size, const void *Value) {
  Kernel *Self = Kernel::from(Handle);
  if (!Self)
    return Kernel::Invalid;
  bool Valid = false;
  if (Name == CL_KERNEL_EXEC_INFO_SVM_PTRS)
    Valid = Size % sizeof(void *) == 0 && (Value || Size == 0);
  else if (Name == CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM)
    Valid = Size == sizeof(cl_bool) && Value;
  if (!Valid)
    return CL_INVALID_VALUE;
  Self->Arguments.UsesSharedMemory = true;
  return CL_SUCCESS;
}
