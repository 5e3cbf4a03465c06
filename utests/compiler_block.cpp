// The block reads and writes of cl_intel_subgroups and its relatives.

#include "Framework/UTest.h"

#include <algorithm>

using namespace utest;

static constexpr size_t GroupSize = 64;

static Scalar successor(Scalar Value) {
  return Value.type().wrap(Value.bits() + 1);
}

static void testMemory(Test &T, const Type &Of, unsigned Width) {
  constexpr size_t Items = 3 * GroupSize;
  Array In(Of, Items * Width, T.random());
  Buffer Out = T.output(Of, In.size()), Kept = T.output(Of, In.size()),
         Size = T.output(UInt, 1);
  T.kernel().run({{Items}, {GroupSize}}, T.buffer(In), Out, Kept, Size);
  Array Written = T.read(Out, Of), Seen = T.read(Kept, Of);
  size_t Lanes = Size.read<cl_uint>()[0];
  for (size_t I = 0; I < In.size(); ++I) {
    size_t Item = I / Width, Lane = Item % Lanes;
    OCL_ASSERT_MATCHES(Seen[I],
                       In[(Item - Lane) * Width + I % Width * Lanes + Lane],
                       "component %zu for work-item %zu", I % Width, Item);
    OCL_ASSERT_MATCHES(Written[I], successor(In[I]), "element %zu", I);
  }
}

/// The blocks overhang the image on the side that \p At gives, and on the
/// other.
static void checkImage(Test &T, const Type &Of, unsigned Width, cl_int2 At) {
  const int RowBytes = (GroupSize - 16) * Of.bytes(), Rows = 6,
            Size = Of.bytes();
  Array In(UChar, RowBytes * Rows, T.random()), Written = In, Expected = In;
  cl_image_format Format{CL_R, CL_UNSIGNED_INT32};
  cl_image_desc Description{CL_MEM_OBJECT_IMAGE2D, size_t(RowBytes / 4), Rows};
  auto Create = [&] {
    return OwnedMemory(OCL_CREATE(clCreateImage, T.device().context(),
                                  CL_MEM_COPY_HOST_PTR, &Format, &Description,
                                  In.data()));
  };
  OwnedMemory Source = Create(), Target = Create();
  Buffer Kept = T.output(Of, GroupSize * Width);
  T.kernel().run({{GroupSize}, {GroupSize}}, Source.get(), Target.get(), Kept,
                 At);
  Array Seen = T.read(Kept, Of);
  const size_t Origin[3] = {}, Region[] = {Description.image_width, Rows, 1};
  OCL_CALL(clEnqueueReadImage, T.device().queue(), Target.get(), CL_TRUE,
           Origin, Region, 0, 0, Written.data(), 0, nullptr, nullptr);

  for (size_t I = 0; I < Seen.size(); ++I)
    for (int Byte = 0; Byte < Size; ++Byte) {
      int X = At.s[0] + int(I / Width) * Size + Byte, Y = At.s[1] + I % Width;
      int NearX = std::clamp(X & ~3, 0, RowBytes - 4) + (X & 3),
          NearY = std::clamp(Y, 0, Rows - 1);
      OCL_ASSERT_MATCHES(UChar.wrap(Seen[I].bits() >> 8 * Byte),
                         In[NearY * RowBytes + NearX],
                         "the byte that was read at (%d, %d)", X, Y);
      if (X == NearX && Y == NearY)
        Expected.set(Y * RowBytes + X,
                     UChar.wrap(successor(Seen[I]).bits() >> 8 * Byte));
    }
  for (size_t I = 0; I < Written.size(); ++I)
    OCL_ASSERT_MATCHES(Written[I], Expected[I], "byte %zu of the written image",
                       I);
}

static void addBlocks(const Type &Of, const std::string &Suffix,
                      const std::string &Needs) {
  auto Kernels = [&](const char *More) {
    return KernelSet({.File = "compiler_block.cl",
                      .Needs = "cl_intel_subgroups " + Needs + More,
                      .RunsOnGPUs = false});
  };
  auto Add = [&](KernelSet Set, const char *Place, const char *Macro,
                 void (*Body)(Test &, const Type &, unsigned)) {
    for (unsigned Width = 1; Width <= (Of.Bits < 32 ? 16 : 8); Width *= 2) {
      std::string Ending = Suffix + (Width > 1 ? std::to_string(Width) : "");
      Set.add(
          format("compiler_intel_sub_group_block%s_%s", Ending.c_str(), Place),
          Macro, {Of.name(Width), Of.Name, std::to_string(Width), Ending},
          [=, &Of](Test &T) { Body(T, Of, Width); });
    }
  };
  Add(Kernels(""), "global", "BUFFER_TEST", testMemory);
  Add(Kernels(" cl_intel_subgroup_local_block_io"), "local", "LOCAL_TEST",
      testMemory);
  Add(Kernels(""), "image", "IMAGE_TEST",
      [](Test &T, const Type &Of, unsigned Width) {
        checkImage(T, Of, Width, {{4, 1}});
        checkImage(T, Of, Width, {{-8, -1}});
      });
}

MAKE_UTESTS(block) {
  addBlocks(UInt, "", "");
  addBlocks(UInt, "_ui", "cl_intel_subgroups_short");
  addBlocks(UChar, "_uc", "cl_intel_subgroups_char");
  addBlocks(UShort, "_us", "cl_intel_subgroups_short");
  addBlocks(ULong, "_ul", "cl_intel_subgroups_long");
}
