#include "Host/Kernel.h"

#include "Host/Standalone.h"

namespace utest {

Buffer::Buffer(const Device &Owner, const void *Data, size_t Size)
    : Queue(Owner.queue()),
      Memory(OCL_CREATE(clCreateBuffer, Owner.context(), CL_MEM_COPY_HOST_PTR,
                        Size, const_cast<void *>(Data))),
      Size(Size) {}

void Buffer::readInto(void *Data) const {
  OCL_CALL(clEnqueueReadBuffer, Queue, get(), CL_TRUE, 0, Size, Data, 0,
           nullptr, nullptr);
}

static std::string joinSizes(const std::vector<size_t> &Sizes) {
  std::string Text;
  for (size_t Size : Sizes)
    Text += (Text.empty() ? "" : "x") + std::to_string(Size);
  return Text;
}

std::string Range::str() const {
  return joinSizes(Global) + " work-items" +
         (Local.empty() ? "" : " in groups of " + joinSizes(Local));
}

size_t product(const std::vector<size_t> &Sizes) {
  size_t Product = 1;
  for (size_t Size : Sizes)
    Product *= Size;
  return Product;
}

Kernel::Kernel(const Device &Owner, cl_program Program, const std::string &Name)
    : Owner(&Owner), Handle(OCL_CREATE(clCreateKernel, Program, Name.c_str())) {
}

size_t Kernel::maxGroupSize() const {
  size_t Size = 0;
  OCL_CALL(clGetKernelWorkGroupInfo, get(), Owner->id(),
           CL_KERNEL_WORK_GROUP_SIZE, sizeof Size, &Size, nullptr);
  return Size;
}

void Kernel::setBytes(unsigned Index, const void *Data, size_t Size) {
  OCL_CALL(clSetKernelArg, get(), Index, Size, Data);
  if (Standalone *Functions = Standalone::of(get()))
    Functions->set(get(), Index, Data, Size);
}

void Kernel::enqueue(const Range &Items) {
  if (Standalone *Functions = Standalone::of(get()))
    return Functions->run(get(), Owner->queue(), Items);
  auto OrNull = [](const std::vector<size_t> &Sizes) {
    return Sizes.empty() ? nullptr : Sizes.data();
  };
  OCL_CALL(clEnqueueNDRangeKernel, Owner->queue(), get(), Items.Global.size(),
           OrNull(Items.Offset), Items.Global.data(), OrNull(Items.Local), 0,
           nullptr, nullptr);
}

} // namespace utest
