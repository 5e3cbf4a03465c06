// Objects of more than 4 and 8 GiB, of which only a few pages are touched.

#include "Fixture.h"

#include <cstring>
#include <sys/mman.h>
#include <sys/prctl.h>

using namespace utest;

constexpr int64_t GiB = 1L << 30;
constexpr size_t Items = 64;

namespace {

/// The bytes from Low to High around a kernel's pointer.
struct Object {
  int64_t Low, High;
  /// If this is null, the pointer is Address.
  cl_mem Buffer = nullptr;
  char *Address = nullptr;

  void write(int64_t At, int64_t Value, size_t Size) const {
    if (Buffer)
      OCL_CALL(clEnqueueWriteBuffer, queue(), Buffer, CL_TRUE, At, Size, &Value,
               NO_EVENTS);
    else
      memcpy(Address + At, &Value, Size);
  }
  int64_t read(int64_t At, size_t Size) const {
    int64_t Value = 0;
    if (Buffer)
      OCL_CALL(clEnqueueReadBuffer, queue(), Buffer, CL_TRUE, At, Size, &Value,
               NO_EVENTS);
    else
      memcpy(&Value, Address + At, Size);
    return Value;
  }
};

struct IndexType {
  const char *Name;
  int64_t Least, Greatest;
};

/// Work-item i takes the element Shift + First + i * Step.
struct Walk {
  const char *Kernel;
  int64_t First, Step, Shift = 0;
};

} // namespace

static const char Source[] = R"(
  #define KERNEL(name, element)                                              \
    kernel void name(global T *a, global const long *at, global int *seen,   \
                     long first, long step, long shift) {                    \
      I i = get_global_id(0);                                                \
      seen[i] = element;                                                     \
      element = 100 + i;                                                     \
    }
  KERNEL(linear, a[(I)first + i])
  KERNEL(by_three, a[(I)first + 3 * i])
  KERNEL(strided, a[(I)first + (I)step * i])
  KERNEL(gathered, a[(I)at[i]])
  KERNEL(moved_linear, (a + shift)[(I)first + i])
  KERNEL(moved_gathered, (a + shift)[(I)at[i]]))";

static std::vector<Walk> walksOver(const Object &Over, int64_t ElementSize,
                                   const IndexType &Index) {
  int64_t First = Over.Low / ElementSize, Last = Over.High / ElementSize - 1;
  int64_t Low = std::max(First, Index.Least);
  int64_t High = std::min(Last, Index.Greatest);
  // A signed product must not overflow.
  int64_t Step = std::min(High - Low, Index.Greatest) / (Items - 1);
  std::vector<Walk> Walks = {{"strided", High - Step * 63, Step},
                             {"gathered", High, (Low - High) / 63}};
  // Both ends, and each place at which 32 bits of bytes or elements run out.
  std::vector<int64_t> Starts = {Low, High - 3 * 63};
  for (int64_t Edge : {-4 * GiB, -2 * GiB, 2 * GiB, 4 * GiB, 8 * GiB})
    for (int64_t Start : {Edge - 21, Edge / ElementSize - 21})
      if (Start >= Low && Start + 3 * 63 <= High)
        Starts.push_back(Start);
  for (int64_t Start : Starts)
    Walks.insert(Walks.end(), {{"linear", Start, 1},
                               {"by_three", Start, 3},
                               {"gathered", Start + 63, -1}});
  for (int64_t Far : {Index.Least, Index.Greatest - 63})
    for (int64_t Target : {First, Last - 63})
      for (const char *Name : {"moved_linear", "moved_gathered"})
        Walks.push_back({Name, Far, 1, Target - Far});
  return Walks;
}

static void check(const Object &Over, const OwnedProgram &Program, int64_t Size,
                  const Walk &W) {
  SCOPED_TRACE(format("%s from %ld by %ld, moved by %ld", W.Kernel, W.First,
                      W.Step, W.Shift));
  std::vector<int64_t> Indices;
  for (int64_t I = 0; I < int64_t(Items); ++I) {
    Indices.push_back(W.First + I * W.Step);
    Over.write((W.Shift + Indices.back()) * Size, I, Size);
  }
  Kernel Code(device(), Program.get(), W.Kernel);
  Buffer At(device(), Indices.data(), Items * 8),
      Seen = bufferOf(Ints(Items, -1));
  if (Over.Buffer)
    Code.set(0, Over.Buffer);
  else
    OCL_CALL(clSetKernelArgSVMPointer, Code.get(), 0, Over.Address);
  Code.set(1, At);
  Code.set(2, Seen);
  Code.set(3, W.First);
  Code.set(4, W.Step);
  Code.set(5, W.Shift);
  Code.enqueue({{Items}});
  ASSERT_EQ(Seen.read<int>(), sequence(Items));
  for (size_t I = 0; I < Items; ++I)
    ASSERT_EQ(Over.read((W.Shift + Indices[I]) * Size, Size), 100 + I);
}

static void checkIndices(const Object &Over) {
  // The wide ones reach far beyond any object, and their offsets still fit.
  static constexpr IndexType Types[] = {{"int", INT32_MIN, INT32_MAX},
                                        {"uint", 0, UINT32_MAX},
                                        {"long", -(1L << 44), 1L << 44},
                                        {"ulong", 0, 1L << 44}};
  for (const char *Form : {"", "-cl-opt-disable"})
    for (auto [Element, Size] :
         {std::pair("uchar", 1), {"int", 4}, {"long", 8}})
      for (const IndexType &Index : Types) {
        std::string Options =
            format("-DT=%s -DI=%s %s", Element, Index.Name, Form);
        SCOPED_TRACE(Options);
        OwnedProgram Program = device().buildSource(Source, Options);
        for (const Walk &W : walksOver(Over, Size, Index))
          ASSERT_NO_FATAL_FAILURE(check(Over, Program, Size, W));
      }
}

/// Takes no memory until it is touched, and then no huge pages.
static char *reserve(int64_t Size) {
  void *Start = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Start == MAP_FAILED)
    fail("cannot reserve %ld GiB of addresses", Size / GiB);
  madvise(Start, Size, MADV_NOHUGEPAGE);
  return static_cast<char *>(Start);
}

TEST(SystemMemory, OfFortyGibibytesIsIndexed) {
  checkIndices({-20 * GiB, 20 * GiB, nullptr, reserve(40 * GiB) + 20 * GiB});
}

namespace {
class LargeObjects : public testing::Test {
protected:
  void SetUp() override {
    Greatest = device().info<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE) & -4096;
    if (Greatest < 5 * GiB)
      GTEST_SKIP() << "the machine has too little memory for such an object";
  }

  OwnedMemory bufferOverHostMemory() const {
    return OwnedMemory(OCL_CREATE(clCreateBuffer, context(),
                                  CL_MEM_USE_HOST_PTR, Greatest,
                                  reserve(Greatest)));
  }

  int64_t Greatest = 0;
};
} // namespace

TEST_F(LargeObjects, BufferIsIndexed) {
  // The runtime's own memory would be touched a huge page at a time.
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
  OwnedMemory Whole(
      OCL_CREATE(clCreateBuffer, context(), 0, Greatest, nullptr));
  checkIndices({0, Greatest, Whole.get()});
}

TEST_F(LargeObjects, SubBuffersAreIndexed) {
  OwnedMemory Whole = bufferOverHostMemory();
  for (int64_t Origin : {GiB / 2, 4 * GiB + 4096}) {
    cl_buffer_region Region = {size_t(Origin), size_t(Greatest - Origin)};
    OwnedMemory Part(OCL_CREATE(clCreateSubBuffer, Whole.get(), 0,
                                CL_BUFFER_CREATE_TYPE_REGION, &Region));
    Object Inner = {0, Greatest - Origin, Part.get()};
    checkIndices(Inner);
    Inner.write(Inner.High - 8, 77, 8);
    EXPECT_EQ(Object({0, Greatest, Whole.get()}).read(Greatest - 8, 8), 77);
  }
}

TEST_F(LargeObjects, ImagesAreReadAndWrittenToTheirLastRow) {
  constexpr size_t Texel = 16;
  const cl_image_format Format = {CL_RGBA, CL_SIGNED_INT32};
  const struct {
    cl_mem_object_type Kind;
    const char *Options;
    size_t Width, Height, Layers;
  } Shapes[] = {
      {CL_MEM_OBJECT_IMAGE2D, "-DIMAGE=image2d_t -DAT=at.xy", 32768, 10000, 1},
      {CL_MEM_OBJECT_IMAGE2D_ARRAY, "-DIMAGE=image2d_array_t -DAT=at", 1024,
       1024, 310},
      {CL_MEM_OBJECT_IMAGE3D, "-DIMAGE=image3d_t -DAT=at", 1024, 1024, 310}};
  for (const auto &[Kind, Options, Width, Height, Layers] : Shapes)
    for (const char *Form : {"", "-cl-opt-disable"}) {
      SCOPED_TRACE(format("%s %s", Options, Form));
      size_t Rows = Height * Layers;
      char *Memory = reserve(int64_t(Width * Rows * Texel));
      const cl_image_desc Shape = {Kind, Width, Height, Layers, Layers};
      OwnedMemory Image(OCL_CREATE(clCreateImage, context(),
                                   CL_MEM_USE_HOST_PTR, &Format, &Shape,
                                   Memory));
      // From the last texel back, so that one vector spans the image.
      Ints Places;
      std::vector<int *> Texels;
      for (size_t I = 0; I < Items; ++I) {
        size_t X = Width - 1 - I,
               Row = Rows - 1 - (I * 37 % Items) * (Rows / Items);
        Places.insert(Places.end(),
                      {int(X), int(Row % Height), int(Row / Height), 0});
        Texels.push_back(
            reinterpret_cast<int *>(Memory + (Row * Width + X) * Texel));
        Texels.back()[1] = int(I);
      }
      Buffer Seen = bufferOf(Ints(Items, -1));
      kernelOf(R"(
        kernel void k(read_write IMAGE image, global int4 *places, global int *seen) {
          int i = get_global_id(0);
          int4 at = places[i];
          seen[i] = read_imagei(image, AT).y;
          write_imagei(image, AT, 100 + i);
        })",
               format("-cl-std=CL3.0 %s %s", Options, Form))
          .run({{Items}}, Image.get(), bufferOf(Places), Seen);
      EXPECT_EQ(Seen.read<int>(), sequence(Items));
      for (size_t I = 0; I < Items; ++I)
        ASSERT_EQ(Texels[I][3], 100 + I);
    }
}
