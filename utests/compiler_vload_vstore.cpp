// vloadn, vstoren and their half forms.

#include "Framework/Conversion.h"

using namespace utest;

namespace {

/// A family of loads or stores, over all its widths.
struct Access {
  /// "vload_half" with "" or "vstorea_half" with "_rtz", for example.
  std::string Stem, Suffix;
  const Type &InMemory, &InRegisters;
  Rounding Mode = Rounding::NearestEven;
  /// Pointers are generic, as they are by default in OpenCL C 3.0.
  bool Generic = false;

  bool loads() const { return Stem.starts_with("vload"); }
  bool aligned() const { return Stem.ends_with("a_half"); }
  bool converts() const { return InMemory != InRegisters; }
  unsigned step(unsigned Width) const {
    return aligned() ? paddedWidth(Width) : Width;
  }
  unsigned skew(unsigned Width) const { return aligned() ? step(Width) : 1; }
};

} // namespace

// The widest vectors of a launch fit the smallest allowed constant buffer.
static constexpr size_t GroupSize = 24, Items = 10 * GroupSize;

static void checkLoads(Test &T, const Access &A, unsigned Width,
                       const Array &Memory) {
  static constexpr const char *Spaces[] = {"global", "constant", "local",
                                           "private"};
  Buffer In = T.buffer(Memory),
         Out = T.output(A.InRegisters, 4 * Items * paddedWidth(Width));
  T.kernel().run({{Items}, {GroupSize}}, In, In, Out);
  Array Loaded = T.read(Out, A.InRegisters);
  for (size_t I = 0; I < 4 * Items; ++I)
    for (unsigned L = 0; L < Width; ++L) {
      Scalar Stored = Memory[A.skew(Width) + I / 4 * A.step(Width) + L];
      OCL_ASSERT_MATCHES(Loaded[I * paddedWidth(Width) + L],
                         A.converts() ? A.InRegisters.round(Stored.real())
                                      : Stored,
                         "lane %u at offset %zu in %s memory, which holds %s",
                         L, I / 4, Spaces[I % 4], Stored.str().c_str());
    }
}

static void testLoad(Test &T, const Access &A, unsigned Width) {
  size_t Size = A.skew(Width) + Items * A.step(Width);
  Array Memory(A.InMemory, Size, T.random());
  checkLoads(T, A, Width, Memory);
  // Then every half, or every 17th.
  for (unsigned Next = 0; A.converts() && Next < 1 << 16;) {
    for (size_t I = A.skew(Width); I < Size; ++I, Next += T.thorough() ? 1 : 17)
      Memory.set(I, Half.wrap(Next));
    checkLoads(T, A, Width, Memory);
  }
}

static void checkStores(const Access &A, unsigned Width, const Array &Vectors,
                        const Array &Memory, const char *Space) {
  size_t Count = Vectors.size() / paddedWidth(Width);
  for (size_t At = 0; At < Memory.size(); ++At) {
    size_t I = (At - A.skew(Width)) / A.step(Width);
    unsigned L = (At - A.skew(Width)) % A.step(Width);
    if (At < A.skew(Width) || I >= Count) {
      OCL_ASSERT_MATCHES(Memory[At], Array::unwritten(A.InMemory),
                         "element %zu, outside all vectors", At);
    } else if (L < Width) {
      Scalar Value = Vectors[I * paddedWidth(Width) + L];
      OCL_ASSERT_MATCHES(Memory[At],
                         A.converts() ? A.InMemory.round(Value.real(), A.Mode)
                                      : Value,
                         "%s, stored from lane %u at offset %zu in %s memory",
                         Value.str().c_str(), L, I, Space);
    }
  }
}

static void testStore(Test &T, const Access &A, unsigned Width) {
  size_t Count = Items * (T.thorough() ? 1000 : A.converts() ? 16 / Width : 1);
  Operand Inputs = conversionInputs(A.InRegisters, A.InMemory);
  Array Vectors(A.InRegisters, Count * paddedWidth(Width));
  for (size_t I = 0; I < Count * Width; ++I)
    Vectors.set(I / Width * paddedWidth(Width) + I % Width,
                I < Inputs.Edges.size() ? Inputs.Edges[I]
                                        : Inputs.Generate(T.random()));
  size_t Size = A.skew(Width) + (Count + 1) * A.step(Width);
  Buffer Direct = T.output(A.InMemory, Size),
         ViaLocal = T.output(A.InMemory, Size),
         ViaPrivate = T.output(A.InMemory, Size);
  T.kernel().run({{Count}, {GroupSize}}, T.buffer(Vectors), Direct, ViaLocal,
                 ViaPrivate);
  checkStores(A, Width, Vectors, T.read(Direct, A.InMemory), "global");
  checkStores(A, Width, Vectors, T.read(ViaLocal, A.InMemory), "local");
  checkStores(A, Width, Vectors, T.read(ViaPrivate, A.InMemory), "private");
}

static void addAccess(const Access &A) {
  KernelSet Set({.File = "compiler_vload_vstore.cl"});
  Set.Kernels.uses(A.InRegisters);
  if (A.Generic) {
    Set.Kernels.Standard = OpenCLC3;
    Set.Kernels.Needs += " __opencl_c_generic_address_space";
  }
  for (unsigned Width : AllWidths) {
    if (Width == 1 && (!A.converts() || A.aligned()))
      continue;
    std::string Name =
        testName(A.Stem + A.Suffix + (A.Generic ? "_generic" : ""),
                 A.InRegisters, Width);
    Set.add(Name, A.loads() ? "LOAD_TEST" : "STORE_TEST",
            {A.Stem + widthSuffix(Width) + A.Suffix,
             A.converts() ? UShort.Name : A.InMemory.Name, A.InMemory.Name,
             A.InRegisters.name(Width), std::to_string(Width),
             std::to_string(A.step(Width)), std::to_string(A.skew(Width))},
            [A, Width](Test &T) {
              (A.loads() ? testLoad : testStore)(T, A, Width);
            });
  }
}

MAKE_UTESTS(vload_vstore) {
  for (const char *Stem : {"vload", "vstore"}) {
    for (const Type *T : AllTypes)
      addAccess({Stem, "", *T, *T});
    addAccess({Stem, "", Short, Short, {}, /*Generic=*/true});
  }
  for (const char *Stem : {"vload_half", "vloada_half"})
    addAccess({Stem, "", Half, Float});
  for (const char *Stem : {"vstore_half", "vstorea_half"})
    for (const Type *T : {&Float, &Double}) {
      addAccess({Stem, "", Half, *T});
      for (RoundingSuffix Suffix : RoundingSuffixes)
        addAccess({Stem, Suffix.Text, Half, *T, Suffix.Mode});
    }
  for (const char *Stem : {"vload_half", "vstorea_half"})
    addAccess({Stem, "", Half, Float, Rounding::NearestEven, /*Generic=*/true});
}
