// Buffers and shared virtual memory.

#include "Extension.h"

#include <cstring>
#include <random>

using namespace utest;

static constexpr char Doubling[] =
    "kernel void k(global int *A) { A[get_global_id(0)] *= 2; }";

static OwnedMemory partOf(const Buffer &Whole, cl_buffer_region Region) {
  return OwnedMemory(OCL_CREATE(clCreateSubBuffer, Whole.get(), 0,
                                CL_BUFFER_CREATE_TYPE_REGION, &Region));
}

TEST(Buffers, CreationChecksItsArguments) {
  int Data;
  auto Limit = device().info<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  struct {
    cl_mem_flags Flags;
    size_t Size;
    void *Pointer;
    cl_int Status;
  } Cases[] = {
      {0, 0, nullptr, CL_INVALID_BUFFER_SIZE},
      {0, Limit + 1, nullptr, CL_INVALID_BUFFER_SIZE},
      {0, 4, &Data, CL_INVALID_HOST_PTR},
      {CL_MEM_COPY_HOST_PTR, 4, nullptr, CL_INVALID_HOST_PTR},
      {CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 4, nullptr, CL_INVALID_VALUE},
      {CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, 4, &Data, CL_INVALID_VALUE}};
  for (auto [Flags, Size, Pointer, Status] : Cases)
    EXPECT_REFUSED(Status, clCreateBuffer, context(), Flags, Size, Pointer);
}

TEST(Buffers, RangesDoNotWrap) {
  Buffer Data = bufferOf(sequence(64));
  char Out[256];
  EXPECT_EQ(clEnqueueReadBuffer(queue(), Data.get(), CL_TRUE, SIZE_MAX - 3, 8,
                                Out, NO_EVENTS),
            CL_INVALID_VALUE);
  size_t Far[] = {0, 1ULL << 60, 0}, Zero[3] = {}, Region[] = {16, 1, 1};
  EXPECT_EQ(clEnqueueReadBufferRect(queue(), Data.get(), CL_TRUE, Far, Zero,
                                    Region, 0, 0, 0, 0, Out, NO_EVENTS),
            CL_INVALID_VALUE);
  cl_buffer_region Huge = {128, SIZE_MAX - 64};
  EXPECT_REFUSED(CL_INVALID_VALUE, clCreateSubBuffer, Data.get(), 0,
                 CL_BUFFER_CREATE_TYPE_REGION, &Huge);
}

TEST(Buffers, HostMemoryIsUsedWithoutACopy) {
  Ints Host = sequence(4);
  OwnedMemory View(OCL_CREATE(clCreateBuffer, context(), CL_MEM_USE_HOST_PTR,
                              16, Host.data()));
  kernelOf(Doubling).run({{4}}, View.get());
  OCL_CALL(clFinish, queue());
  EXPECT_EQ(Host, Ints({0, 2, 4, 6}));
  void *Mapped = OCL_CREATE(clEnqueueMapBuffer, queue(), View.get(), CL_TRUE,
                            CL_MAP_READ, 8, 8, NO_EVENTS);
  EXPECT_EQ(Mapped, &Host[2]);
  for (cl_int Status : {CL_SUCCESS, CL_INVALID_VALUE})
    EXPECT_EQ(clEnqueueUnmapMemObject(queue(), View.get(), Mapped, NO_EVENTS),
              Status);
}

/// Programs pass what malloc gave them, whatever type their kernels use.
TEST(Buffers, HostMemoryNeedNotBeAlignedForVectors) {
  constexpr size_t Count = 1024;
  for (size_t Width : {4, 16}) {
    alignas(128) int Host[Count + 1];
    std::iota(Host, Host + Count + 1, -1);
    OwnedMemory View(OCL_CREATE(clCreateBuffer, context(), CL_MEM_USE_HOST_PTR,
                                Count * sizeof(int), Host + 1));
    Kernel Mixed = kernelOf(format(R"(
      kernel void k(global int%zu *A, global int%zu *First) {
        size_t I = get_global_id(0);
        A[I] = A[I] * 2 + *First;
      })",
                                   Width, Width));
    Mixed.run({{Count / Width - 1}, {}, {1}}, View.get(), View.get());
    OCL_CALL(clFinish, queue());
    for (size_t I = Width; I < Count; ++I)
      ASSERT_EQ(Host[I + 1], int(2 * I + I % Width));
  }
}

TEST(Buffers, SubBuffersShareTheirParentsData) {
  Buffer Whole = bufferOf(sequence(128));
  OwnedMemory Part = partOf(Whole, {128, 256}), Late = partOf(Whole, {256, 8});
  kernelOf(Doubling).run({{2}}, Part.get());
  Ints Values = Whole.read<int>();
  EXPECT_EQ(Ints(&Values[31], &Values[35]), Ints({31, 64, 66, 34}));
  EXPECT_EQ(clEnqueueCopyBuffer(queue(), Part.get(), Late.get(), 124, 0, 8,
                                NO_EVENTS),
            CL_MEM_COPY_OVERLAP);
  cl_buffer_region Odd = {4, 4};
  EXPECT_REFUSED(CL_MISALIGNED_SUB_BUFFER_OFFSET, clCreateSubBuffer,
                 Whole.get(), 0, CL_BUFFER_CREATE_TYPE_REGION, &Odd);
}

/// Within one buffer, so that the test of overlap is checked too.
TEST(Buffers, RectangularCopiesMatchALoop) {
  constexpr size_t Side = 8;
  std::mt19937 Random(1);
  for (int Round = 0; Round < 300; ++Round) {
    size_t From[3], To[3], Region[3];
    bool Overlap = true;
    for (int Axis = 0; Axis < 3; ++Axis) {
      Region[Axis] = 1 + Random() % 5;
      From[Axis] = Random() % (Side + 1 - Region[Axis]);
      To[Axis] = Random() % (Side + 1 - Region[Axis]);
      Overlap &= From[Axis] < To[Axis] + Region[Axis] &&
                 To[Axis] < From[Axis] + Region[Axis];
    }
    Ints Expected = sequence(Side * Side * Side);
    Buffer Cube = bufferOf(Expected);
    for (size_t I = 0; I < Expected.size() && !Overlap; ++I) {
      size_t X = I % Side - To[0], Y = I / Side % Side - To[1],
             Z = I / Side / Side - To[2];
      if (X < Region[0] && Y < Region[1] && Z < Region[2])
        Expected[I] = ((From[2] + Z) * Side + From[1] + Y) * Side + From[0] + X;
    }
    for (size_t *Bytes : {From, To, Region})
      *Bytes *= sizeof(int);
    constexpr size_t Row = Side * sizeof(int), Slice = Side * Row;
    ASSERT_EQ(clEnqueueCopyBufferRect(queue(), Cube.get(), Cube.get(), From, To,
                                      Region, Row, Slice, Row, Slice,
                                      NO_EVENTS),
              Overlap ? CL_MEM_COPY_OVERLAP : CL_SUCCESS);
    ASSERT_EQ(Cube.read<int>(), Expected);
  }
}

TEST(Buffers, LargeFillsAndCopiesStayWithinTheirRange) {
  setenv("OCLC_THREADS", "3", /*replace=*/1);
  constexpr size_t Count = 600'000;
  Ints Pattern = sequence(32);
  for (size_t Period : {1, 4, 32}) {
    Ints Expected(Count, -1);
    Buffer Filled = bufferOf(Expected), Copied = bufferOf(Expected);
    size_t Offset = Period * sizeof(int), Size = Filled.size() - 2 * Offset;
    OCL_CALL(clEnqueueFillBuffer, queue(), Filled.get(), Pattern.data(), Offset,
             Offset, Size, NO_EVENTS);
    OCL_CALL(clEnqueueCopyBuffer, queue(), Filled.get(), Copied.get(), Offset,
             Offset, Size, NO_EVENTS);
    for (size_t I = Period; I < Count - Period; ++I)
      Expected[I] = I % Period;
    EXPECT_TRUE(Filled.read<int>() == Expected);
    EXPECT_TRUE(Copied.read<int>() == Expected);
  }
}

TEST(Buffers, LargeBlocksAreReusedOnlyWhenFree) {
  auto AddressOf = [](const Buffer &Data) {
    return OCL_CREATE(clEnqueueMapBuffer, queue(), Data.get(), CL_TRUE,
                      CL_MAP_READ, 0, 4, NO_EVENTS);
  };
  Ints Values = sequence(3 << 20);
  void *First = AddressOf(bufferOf(Values));
  Values.resize(Values.size() - 1000);
  Buffer Second = bufferOf(Values), Third = bufferOf(Ints(Values.size()));
  EXPECT_EQ(AddressOf(Second), First);
  EXPECT_TRUE(Second.read<int>() == Values);
}

TEST(Buffers, CommandsKeepTheirBuffersAlive) {
  OwnedEvent Gate = createUserEvent();
  cl_event Wait = Gate.get();
  int Value = 7, Copy = 0;
  cl_mem Data =
      OCL_CREATE(clCreateBuffer, context(), CL_MEM_COPY_HOST_PTR, 4, &Value);
  OCL_CALL(
      clSetMemObjectDestructorCallback, Data,
      [](cl_mem, void *Mark) { *static_cast<int *>(Mark) = 0; }, &Value);
  OCL_CALL(clEnqueueReadBuffer, queue(), Data, CL_FALSE, 0, 4, &Copy, 1, &Wait,
           nullptr);
  OCL_CALL(clReleaseMemObject, Data);
  EXPECT_EQ(Value, 7);
  OCL_CALL(clSetUserEventStatus, Wait, CL_COMPLETE);
  OCL_CALL(clFinish, queue());
  EXPECT_EQ(Copy, 7);
  EXPECT_EQ(Value, 0);
}

TEST(Buffers, HostAccessFlagsAreEnforced) {
  OwnedMemory Data(
      OCL_CREATE(clCreateBuffer, context(), CL_MEM_HOST_READ_ONLY, 4, nullptr));
  int Value = 0;
  EXPECT_EQ(clEnqueueWriteBuffer(queue(), Data.get(), CL_TRUE, 0, 4, &Value,
                                 NO_EVENTS),
            CL_INVALID_OPERATION);
  EXPECT_REFUSED(CL_INVALID_OPERATION, clEnqueueMapBuffer, queue(), Data.get(),
                 CL_TRUE, CL_MAP_WRITE, 0, 4, NO_EVENTS);
}

TEST(Buffers, KernelsFollowSharedPointers) {
  struct Node {
    int Value;
    Node *Next;
  } OnStack = {2, nullptr};
  auto *Head = static_cast<Node *>(clSVMAlloc(
      context(), CL_MEM_SVM_FINE_GRAIN_BUFFER, sizeof(Node), /*alignment=*/0));
  *Head = {40, &OnStack};
  Kernel Sum = kernelOf(R"(
    struct Node { int Value; global struct Node *Next; };
    kernel void k(global struct Node *N) { N->Next->Value += N->Value; })");
  OCL_CALL(clSetKernelArgSVMPointer, Sum.get(), 0, Head);
  Sum.enqueue({{1}});
  OCL_CALL(clFinish, queue());
  EXPECT_EQ(OnStack.Value, 42);
  clSVMFree(context(), Head);
}

/// The kernel has been quick, which must not make the runtime run it within the
/// call that enqueues it.
TEST(Buffers, KernelMayWaitForTheHostThroughSharedMemory) {
  std::atomic<int> Flag = 1;
  Kernel Waiter =
      kernelOf("kernel void k(global atomic_int *Flag) {"
               "  while (atomic_load(Flag) == 0); *(global int *)Flag = 2; }",
               "-cl-std=CL3.0");
  OCL_CALL(clSetKernelArgSVMPointer, Waiter.get(), 0, &Flag);
  for (int Start : {1, 1, 1, 0}) {
    Flag = Start;
    Waiter.enqueue({{1}});
    Flag.compare_exchange_strong(Start, 1);
    OCL_CALL(clFinish, queue());
    EXPECT_EQ(Flag, 2);
  }
}

TEST(Buffers, ImmutableOnesAreOnlyRead) {
  Ints Values = sequence(64);
  constexpr cl_mem_flags Flags = CL_MEM_IMMUTABLE_EXT | CL_MEM_COPY_HOST_PTR;
  EXPECT_REFUSED(CL_INVALID_VALUE, clCreateBuffer, context(),
                 CL_MEM_IMMUTABLE_EXT, 256, nullptr);
  EXPECT_REFUSED(CL_INVALID_VALUE, clCreateBuffer, context(),
                 Flags | CL_MEM_READ_WRITE, 256, Values.data());
  cl_mem Whole =
      OCL_CREATE(clCreateBuffer, context(), Flags, 256, Values.data());
  cl_buffer_region Region{0, 128};
  EXPECT_REFUSED(CL_INVALID_VALUE, clCreateSubBuffer, Whole, CL_MEM_WRITE_ONLY,
                 CL_BUFFER_CREATE_TYPE_REGION, &Region);
  cl_mem Part = OCL_CREATE(clCreateSubBuffer, Whole, CL_MEM_READ_ONLY,
                           CL_BUFFER_CREATE_TYPE_REGION, &Region);
  Buffer Other = bufferOf({-1, -1});
  for (cl_mem Fixed : {Whole, Part}) {
    EXPECT_EQ(clEnqueueWriteBuffer(queue(), Fixed, CL_TRUE, 0, 4, Values.data(),
                                   NO_EVENTS),
              CL_INVALID_OPERATION);
    EXPECT_EQ(
        clEnqueueFillBuffer(queue(), Fixed, Values.data(), 4, 0, 8, NO_EVENTS),
        CL_INVALID_OPERATION);
    EXPECT_EQ(
        clEnqueueCopyBuffer(queue(), Other.get(), Fixed, 0, 0, 8, NO_EVENTS),
        CL_INVALID_OPERATION);
    EXPECT_REFUSED(CL_INVALID_OPERATION, clEnqueueMapBuffer, queue(), Fixed,
                   CL_TRUE, CL_MAP_WRITE, 0, 4, NO_EVENTS);
    OCL_CALL(clEnqueueCopyBuffer, queue(), Fixed, Other.get(), 0, 0, 8,
             NO_EVENTS);
    EXPECT_EQ(Other.read<int>(), sequence(2));
  }
}
