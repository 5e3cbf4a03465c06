#include "Harness/Execution.h"

#include "Host/Error.h"

using namespace utest;

namespace bench {

Execution::Execution(const Device &Target, const Workload &Work, double Scale)
    : Target(Target), Plan(Scale) {
  Work.Describe(Plan);
  for (Job::Memory &Data : Plan.Memories)
    Memories.emplace_back(create(Data));
}

cl_mem Execution::create(Job::Memory &Data) const {
  if (!Data.Image)
    return OCL_CREATE(clCreateBuffer, Target.context(), CL_MEM_COPY_HOST_PTR,
                      Data.Initial.size(), Data.Initial.data());
  cl_image_format Format = {
      CL_RGBA, cl_channel_type(Data.Image->IsFloat ? CL_FLOAT : CL_UNORM_INT8)};
  cl_image_desc Shape = {CL_MEM_OBJECT_IMAGE2D, Data.Image->Width,
                         Data.Image->Height};
  return OCL_CREATE(clCreateImage, Target.context(), CL_MEM_COPY_HOST_PTR,
                    &Format, &Shape, Data.Initial.data());
}

void Execution::bind(cl_program Program, const std::string &Name) {
  for (const Job::Launch &Step : Plan.Launches) {
    Kernel &Bound = Kernels.emplace_back(Target, Program, Name);
    unsigned Index = 0;
    for (auto [Kind, Size, Bits] : Step.Arguments)
      if (Kind == Job::Argument::Memory)
        Bound.set(Index++, memory(Bits));
      else
        Bound.setBytes(Index++, Kind == Job::Argument::Local ? nullptr : &Bits,
                       Size);
    Ranges.push_back({Step.Global, Step.Local});
  }
}

void Execution::unbind() {
  Kernels.clear();
  Ranges.clear();
}

void Execution::restore() {
  for (size_t I = 0; I != Memories.size(); ++I)
    if (const Job::Memory &Data = Plan.Memories[I]; Data.IsRestored)
      OCL_CALL(clEnqueueWriteBuffer, Target.queue(), memory(I), CL_TRUE, 0,
               Data.Initial.size(), Data.Initial.data(), 0, nullptr, nullptr);
  OCL_CALL(clFinish, Target.queue());
}

void Execution::run(unsigned Repeats) {
  while (Repeats--)
    for (size_t I = 0; I != Kernels.size(); ++I)
      Kernels[I].enqueue(Ranges[I]);
  OCL_CALL(clFinish, Target.queue());
}

std::vector<char> Execution::read(size_t Index) const {
  const Job::Memory &Data = Plan.Memories[Index];
  std::vector<char> Bytes(Data.Initial.size());
  if (Data.Image) {
    size_t Origin[3] = {},
           Region[] = {Data.Image->Width, Data.Image->Height, 1};
    OCL_CALL(clEnqueueReadImage, Target.queue(), memory(Index), CL_TRUE, Origin,
             Region, 0, 0, Bytes.data(), 0, nullptr, nullptr);
  } else {
    OCL_CALL(clEnqueueReadBuffer, Target.queue(), memory(Index), CL_TRUE, 0,
             Bytes.size(), Bytes.data(), 0, nullptr, nullptr);
  }
  return Bytes;
}

void Execution::check(bool Thorough) const {
  for (const Job::Check &Expectation : Plan.Checks) {
    std::vector<char> Result = read(Expectation.Memory);
    std::string Fault = Expectation.findFault(Result.data(), Thorough);
    if (!Fault.empty())
      fail("%s", Fault.c_str());
  }
}

} // namespace bench
