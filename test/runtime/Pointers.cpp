// Memory that kernels get as pointers: unified shared memory, and the addresses
// of buffers.

#include "Extension.h"

using namespace utest;

static int *allocateShared(size_t Count) {
  return callExtension<int *>("clSharedMemAllocINTEL", context(), device().id(),
                              nullptr, Count * sizeof(int), 0, nullptr);
}

template <class T> static T allocationInfo(const void *Pointer, cl_uint Name) {
  T Value{};
  EXTENSION_CALL(clGetMemAllocInfoINTEL, context(), Pointer, Name,
                 sizeof(uint64_t), &Value, nullptr);
  return Value;
}

TEST(UnifiedMemory, QueriesFindTheAllocation) {
  char *Start =
      callExtension<char *>("clDeviceMemAllocINTEL", context(), device().id(),
                            nullptr, 100, 1024, nullptr);
  EXPECT_EQ(uintptr_t(Start) % 1024, 0U);
  EXPECT_EQ(allocationInfo<void *>(Start + 99, CL_MEM_ALLOC_BASE_PTR_INTEL),
            Start);
  EXPECT_EQ(allocationInfo<size_t>(Start + 1, CL_MEM_ALLOC_SIZE_INTEL), 100U);
  EXPECT_EQ(allocationInfo<cl_device_id>(Start, CL_MEM_ALLOC_DEVICE_INTEL),
            device().id());
  auto TypeAt = [](void *Pointer) {
    return allocationInfo<cl_int>(Pointer, CL_MEM_ALLOC_TYPE_INTEL);
  };
  EXPECT_EQ(TypeAt(Start), CL_MEM_TYPE_DEVICE_INTEL);
  EXPECT_EQ(TypeAt(Start + 100), CL_MEM_TYPE_UNKNOWN_INTEL);
  EXPECT_EQ(TypeAt(allocateShared(1)), CL_MEM_TYPE_SHARED_INTEL);
  EXPECT_EQ(callExtension("clMemFreeINTEL", context(), Start + 1),
            CL_INVALID_VALUE);
  EXTENSION_CALL(clMemFreeINTEL, context(), Start);
  EXPECT_EQ(TypeAt(Start), CL_MEM_TYPE_UNKNOWN_INTEL);
}

TEST(UnifiedMemory, CommandsStayWithinIt) {
  int *Values = allocateShared(4), Pattern = 3;
  EXTENSION_CALL(clEnqueueMemFillINTEL, queue(), Values, &Pattern, 4, 16,
                 NO_EVENTS);
  EXTENSION_CALL(clEnqueueMemsetINTEL, queue(), Values + 1, -1, 4, NO_EVENTS);
  Ints Copy(5);
  EXPECT_EQ(callExtension("clEnqueueMemcpyINTEL", queue(), CL_TRUE, Copy.data(),
                          Values, 20, NO_EVENTS),
            CL_INVALID_VALUE);
  EXTENSION_CALL(clEnqueueMemcpyINTEL, queue(), CL_TRUE, Copy.data(), Values,
                 16, NO_EVENTS);
  EXPECT_EQ(Copy, (Ints{3, -1, 3, 3, 0}));
}

/// A store through one pointer must be seen through the other.
static constexpr char AliasSource[] = R"(
  kernel void k(global int *To, global int *From) {
    for (int I = 0; I < 8; ++I)
      To[I] = From[I] + 1;
  })";

static int *allocateOnDevice(const Ints &Values) {
  size_t Size = Values.size() * sizeof(int);
  auto *Start = callExtension<int *>("clDeviceMemAllocINTEL", context(),
                                     device().id(), nullptr, Size, 0, nullptr);
  EXTENSION_CALL(clEnqueueMemcpyINTEL, queue(), CL_TRUE, Start, Values.data(),
                 Size, NO_EVENTS);
  return Start;
}

static Ints readFromDevice(const int *Start, size_t Count) {
  Ints Values(Count);
  EXTENSION_CALL(clEnqueueMemcpyINTEL, queue(), CL_TRUE, Values.data(), Start,
                 Count * sizeof(int), NO_EVENTS);
  return Values;
}

TEST(UnifiedMemory, DeviceMemoryIsApartOnlyFromOtherAllocations) {
  Kernel Chain = kernelOf(AliasSource);
  for (bool IsApart : {true, false}) {
    int *To = allocateOnDevice(Ints(9));
    int *From = IsApart ? allocateOnDevice(sequence(9)) : To;
    EXTENSION_CALL(clSetKernelArgMemPointerINTEL, Chain.get(), 0, To + 1);
    EXTENSION_CALL(clSetKernelArgMemPointerINTEL, Chain.get(), 1, From);
    Chain.enqueue({{1}});
    EXPECT_EQ(readFromDevice(To, 9), sequence(9));
  }
}

TEST(UnifiedMemory, ACounterMayLieBeforeItsPointer) {
  Kernel Count = kernelOf(R"(
    kernel void k(global int *Bins, int Index) { atomic_inc(Bins + Index); })");
  int *Bins = allocateOnDevice({1, 2});
  for (int Offset : {0, 1}) {
    EXTENSION_CALL(clSetKernelArgMemPointerINTEL, Count.get(), 0,
                   Bins + Offset);
    Count.set(1, -Offset);
    Count.enqueue({{1000}});
  }
  EXPECT_EQ(readFromDevice(Bins, 2), (Ints{2001, 2}));
}

TEST(UnifiedMemory, PointersMayAliasAndABlockingFreeWaits) {
  int *Values = allocateShared(9);
  std::fill_n(Values, 9, 0);
  Kernel Chain = kernelOf(AliasSource);
  EXTENSION_CALL(clSetKernelArgMemPointerINTEL, Chain.get(), 0, Values + 1);
  EXTENSION_CALL(clSetKernelArgMemPointerINTEL, Chain.get(), 1, Values);
  OwnedEvent Gate = createUserEvent();
  cl_event Before = Gate.get();
  OCL_CALL(clEnqueueTask, queue(), Chain.get(), 1, &Before, nullptr);
  Ints Copy(9);
  EXTENSION_CALL(clEnqueueMemcpyINTEL, queue(), CL_FALSE, Copy.data(), Values,
                 36, NO_EVENTS);
  std::jthread Opener([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    clSetUserEventStatus(Before, CL_COMPLETE);
  });
  EXTENSION_CALL(clMemBlockingFreeINTEL, context(), Values);
  EXPECT_EQ(Copy, sequence(9));
}

TEST(DeviceAddresses, StandForTheirBuffer) {
  cl_mem_properties List[] = {CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE, 0};
  Ints Zeros(9);
  cl_mem Data = OCL_CREATE(clCreateBufferWithProperties, context(), List,
                           CL_MEM_COPY_HOST_PTR, 36, Zeros.data());
  auto Address =
      query<cl_ulong>(clGetMemObjectInfo, Data, CL_MEM_DEVICE_ADDRESS_EXT);
  Kernel Chain = kernelOf(AliasSource);
  EXTENSION_CALL(clSetKernelArgDevicePointerEXT, Chain.get(), 0, Address + 4);
  OCL_CALL(clSetKernelArg, Chain.get(), 1, sizeof(cl_mem), &Data);
  OCL_CALL(clEnqueueTask, queue(), Chain.get(), NO_EVENTS);
  EXPECT_EQ(readInts(Data, 9), sequence(9));
  EXPECT_EQ(clGetMemObjectInfo(bufferOf({1}).get(), CL_MEM_DEVICE_ADDRESS_EXT,
                               8, &Address, nullptr),
            CL_INVALID_OPERATION);
}
