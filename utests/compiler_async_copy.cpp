// Copies between global and local memory, and prefetch.

#include "Framework/UTest.h"

using namespace utest;

static void checkCopy(Test &T, const Type &Element, unsigned Width,
                      size_t GroupSize, cl_uint Count, cl_uint Stride) {
  constexpr size_t Groups = 3;
  size_t Padded = paddedWidth(Width), Vectors = Groups * Count * Stride;
  Array In(Element, Vectors * Padded, T.random());
  Buffer Out = T.output(Element, (Vectors + 1) * Padded);
  T.kernel().run({{Groups * GroupSize}, {GroupSize}}, T.buffer(In), Out,
                 LocalBytes{2 * Count * Padded * Element.bytes()}, Count,
                 Stride);
  Array Copied = T.read(Out, Element);
  for (size_t V = 0; V <= Vectors; ++V) {
    size_t Group = V / Stride / Count, Index = V / Stride % Count;
    size_t From = (Group * Count + Count - 1 - Index) * Stride;
    bool Written = V % Stride == 0 && V < Vectors;
    for (unsigned L = 0; L < Width; ++L)
      OCL_ASSERT_MATCHES(Copied[V * Padded + L],
                         Written ? In[From * Padded + L]
                                 : Array::unwritten(Element),
                         "lane %u of element %zu, with %u elements %u apart "
                         "for a group of %zu",
                         L, V, Count, Stride, GroupSize);
  }
}

static void testPrefetch(Test &T, const Type &Element) {
  Array In(Element, 32, T.random());
  Buffer Out = T.output(Element, In.size());
  T.kernel().run({{In.size()}}, T.buffer(In), Out);
  Array Copied = T.read(Out, Element);
  for (size_t I = 0; I < In.size(); ++I)
    OCL_ASSERT_MATCHES(Copied[I], In[I], "element %zu", I);
}

MAKE_UTESTS(async_copy) {
  for (const Type *Element : AllTypes) {
    KernelSet Set({.File = "compiler_async_copy.cl"});
    Set.Kernels.uses(*Element);
    for (bool Strided : {false, true})
      for (unsigned Width : AllWidths)
        Set.add(testName(Strided ? "async_work_group_strided_copy"
                                 : "async_work_group_copy",
                         *Element, Width),
                "COPY_TEST",
                {Strided ? "STRIDED" : "PLAIN", Element->name(Width)},
                [=](Test &T) {
                  checkCopy(T, *Element, Width, 1, 2, 1);
                  checkCopy(T, *Element, Width, 19, 77, Strided ? 3 : 1);
                  checkCopy(T, *Element, Width, 64, 37, Strided ? 2 : 1);
                });
    Set.add(testName("prefetch", *Element), "PREFETCH_TEST", {Element->Name},
            [=](Test &T) { testPrefetch(T, *Element); });
  }
}

static void testBox(Test &T, cl_uint Planes) {
  constexpr cl_uint Width = 13, Lines = 5;
  constexpr cl_uint4 Pitches{{15, 80, 17, 90}};
  for (cl_uint Size : {1, 3, 4, 24}) {
    Array In(UChar, 300 * Size, T.random());
    Buffer Out = T.output(UChar, In.size());
    Array Expected = T.read(Out, UChar);
    T.kernel().run({{19}, {19}}, T.buffer(In), Out, LocalBytes{In.size()},
                   cl_uint4{{Size, Width, Lines, Planes}}, Pitches);
    for (size_t Z = 0; Z < Planes; ++Z)
      for (size_t Y = 0; Y < Lines; ++Y)
        for (size_t X = 0; X < Width * Size; ++X)
          Expected.set(
              (3 + Y * Pitches.s[2] + Z * Pitches.s[3]) * Size + X,
              In[(2 + Y * Pitches.s[0] + Z * Pitches.s[1]) * Size + X]);
    Array Copied = T.read(Out, UChar);
    for (size_t I = 0; I < Copied.size(); ++I)
      OCL_ASSERT_MATCHES(Copied[I], Expected[I],
                         "byte %zu, with elements of %u", I, Size);
  }
}

MAKE_UTESTS(async_box) {
  KernelSet Set({.File = "compiler_async_copy.cl",
                 .Needs = "cl_khr_extended_async_copies"});
  Set.add("compiler_async_work_group_copy_2D2D", "BOX_TEST", {"LINES"},
          [](Test &T) { testBox(T, 1); });
  Set.add("compiler_async_work_group_copy_3D3D", "BOX_TEST", {"PLANES"},
          [](Test &T) { testBox(T, 3); });
}
