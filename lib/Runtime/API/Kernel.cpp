// Entry points that create kernel objects and set their arguments.

#include "Runtime/Core/Kernel.h"

#include "Runtime/API/Extensions.h"

using namespace oclc::runtime;

cl_kernel clCreateKernel(cl_program Handle, const char *Name,
                         cl_int *ErrorOut) {
  return createIn<Program>(Handle, ErrorOut, [&](Program &Parent) {
    return Name ? Kernel::create(Parent, Name) : checkGiven(Name, "the name");
  });
}

cl_kernel clCloneKernel(cl_kernel Handle, cl_int *ErrorOut) {
  return createIn<Kernel>(Handle, ErrorOut, [](Kernel &Original) {
    return Created(Original.clone());
  });
}

cl_int clCreateKernelsInProgram(cl_program Handle, cl_uint Capacity,
                                cl_kernel *Out, cl_uint *CountOut) {
  return callOn<Program>(Handle, [&](Program &Parent) {
    std::shared_ptr<const Executable> Code = Parent.attach();
    if (!Code)
      return Parent.lacksExecutable();
    size_t Count = Code->Kernels.size();
    bool Fits = !Out || Capacity >= Count;
    if (Out && Fits)
      for (const LoadedKernel &Entry : Code->Kernels)
        *Out++ = Kernel::create(Parent, Entry.Info.Name).New.leak()->handle();
    Parent.detach();
    setIfWanted(CountOut, Count);
    return require(Fits, CL_INVALID_VALUE,
                   "the program has {} kernels, but the list has room for {}",
                   Count, Capacity);
  });
}

cl_int clRetainKernel(cl_kernel Handle) { return retainHandle<Kernel>(Handle); }

cl_int clReleaseKernel(cl_kernel Handle) {
  return releaseHandle<Kernel>(Handle);
}

cl_int clSetKernelArg(cl_kernel Handle, cl_uint Index, size_t Size,
                      const void *Value) {
  return callOn<Kernel>(Handle, [&](Kernel &Self) {
    return Self.setArgument(Index, Size, Value);
  });
}

cl_int clSetKernelArgSVMPointer(cl_kernel Handle, cl_uint Index,
                                const void *Pointer) {
  return callOn<Kernel>(Handle, [&](Kernel &Self) {
    return Self.setSharedPointer(Index, Pointer);
  });
}

cl_int clSetKernelArgDevicePointerEXT(cl_kernel Handle, cl_uint Index,
                                      cl_ulong Address) {
  return callOn<Kernel>(Handle, [&](Kernel &Self) {
    Status Result =
        Self.setSharedPointer(Index, reinterpret_cast<void *>(Address));
    Result.replaceCode(CL_INVALID_ARG_VALUE, CL_INVALID_ARG_INDEX);
    return Result;
  });
}

cl_int clSetKernelExecInfo(cl_kernel Handle, cl_kernel_exec_info Name,
                           size_t Size, const void *Value) {
  return callOn<Kernel>(Handle, [&](Kernel &Self) {
    return Self.setExecutionInfo(Name, Size, Value);
  });
}
