// read_image for every kind of image, format, addressing mode and filter.

#include "Framework/Image.h"

#include <algorithm>
#include <cmath>

using namespace utest;

namespace {

struct Addressing {
  cl_addressing_mode Id;
  const char *Name;
};

struct Sampler {
  bool Normalized;
  Addressing Mode;
  bool Linear;

  std::string flags() const {
    return format("CLK_NORMALIZED_COORDS_%s | CLK_ADDRESS_%s | CLK_FILTER_%s",
                  Normalized ? "TRUE" : "FALSE", Mode.Name,
                  Linear ? "LINEAR" : "NEAREST");
  }
};

struct Read {
  const ImageKind &Kind;
  const Type &Element;
  std::vector<Sampler> Samplers;
  bool WholeCoordinates = false;
  cl_mem_flags Access = CL_MEM_READ_ONLY;
};

struct Sample {
  Color Value{};
  /// The largest magnitude among the texels that were blended.
  Real Scale = 0;
};

} // namespace

static constexpr Addressing Modes[] = {
    {CL_ADDRESS_NONE, "NONE"},
    {CL_ADDRESS_CLAMP_TO_EDGE, "CLAMP_TO_EDGE"},
    {CL_ADDRESS_CLAMP, "CLAMP"},
    {CL_ADDRESS_REPEAT, "REPEAT"},
    {CL_ADDRESS_MIRRORED_REPEAT, "MIRRORED_REPEAT"}};

static std::vector<Sampler> validSamplers(bool Normalizes, bool Filters) {
  std::vector<Sampler> Samplers;
  for (Addressing Mode : Modes)
    for (int Normalized = 0; Normalized <= Normalizes; ++Normalized)
      for (int Linear = 0; Linear <= Filters; ++Linear)
        if (Normalized || (Mode.Id != CL_ADDRESS_REPEAT &&
                           Mode.Id != CL_ADDRESS_MIRRORED_REPEAT))
          Samplers.push_back({Normalized != 0, Mode, Linear != 0});
  return Samplers;
}

static int address(cl_addressing_mode Mode, int Index, int Size) {
  auto Modulo = [&](int Period) { return (Index % Period + Period) % Period; };
  switch (Mode) {
  case CL_ADDRESS_CLAMP_TO_EDGE:
    return std::clamp(Index, 0, Size - 1);
  case CL_ADDRESS_REPEAT:
    return Modulo(Size);
  case CL_ADDRESS_MIRRORED_REPEAT:
    return std::min(Modulo(2 * Size), 2 * Size - 1 - Modulo(2 * Size));
  default:
    return Index;
  }
}

static Sample sample(const Image &Source, const ImageKind &Kind, Sampler S,
                     const cl_float4 &At) {
  Sample Result;
  for (unsigned Corner = 0; Corner < 1u << Kind.Dimensions * S.Linear;
       ++Corner) {
    Texel Index{};
    double Weight = 1;
    for (unsigned D = 0; D < Kind.Dimensions; ++D) {
      int Size = Source.extent()[D], Upper = Corner >> D & 1;
      double U = double(At.s[D]) * (S.Normalized ? Size : 1) - 0.5 * S.Linear;
      Index[D] = address(S.Mode.Id, int(std::floor(U)) + Upper, Size);
      if (S.Linear)
        Weight *= Upper ? U - std::floor(U) : 1 - (U - std::floor(U));
    }
    if (unsigned D = Kind.Dimensions; Kind.Arrayed)
      Index[D] = std::clamp<int>(std::rint(At.s[D]), 0, Source.extent()[D] - 1);
    Color Part = Source.color(Index);
    for (unsigned C = 0; C < 4; ++C) {
      Result.Value[C] += Weight * Part[C];
      Result.Scale = std::max(Result.Scale, std::fabs(Part[C]));
    }
  }
  return Result;
}

/// In texels. Only an exact coordinate may lie on the line between two.
static double chooseCoordinate(Random &Source, Sampler S, int Size) {
  bool Inside = S.Mode.Id == CL_ADDRESS_NONE;
  double U = Inside ? Source.between(0.5, Size - 0.5)
                    : Source.between(-1.5 * Size, 2.5 * Size);
  if (!Inside && Source.below(2))
    U = Source.between(-1.5, 1.5) + Size * Source.below(2);
  return std::floor(8 * U) / 8 + (S.Normalized || S.Linear ? 1.0 / 16 : 0);
}

static cl_float4 chooseCoordinates(Random &Source, const Read &R, Sampler S,
                                   const Texel &Extent) {
  cl_float4 At{};
  for (unsigned D = 0; D < R.Kind.coordinates(); ++D) {
    bool Layer = D == R.Kind.Dimensions;
    double U =
        chooseCoordinate(Source, Layer ? Sampler{false, S.Mode} : S, Extent[D]);
    At.s[D] = R.WholeCoordinates       ? std::floor(U)
              : S.Normalized && !Layer ? U / Extent[D]
                                       : U;
  }
  return At;
}

static void checkReads(Test &T, const Read &R, const ImageFormat &Format,
                       const Image &Source, Sampler S) {
  std::vector<cl_float4> Where(T.thorough() ? 4096 : 72);
  for (cl_float4 &At : Where)
    At = chooseCoordinates(T.random(), R, S, Source.extent());
  OwnedSampler Handle(
      OCL_CREATE(clCreateSampler, T.device().context(), S.Normalized, S.Mode.Id,
                 S.Linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST));
  Buffer Out = T.output(R.Element, 4 * Where.size());
  T.kernel().run({{Where.size()}}, Source.get(), Handle.get(), T.buffer(Where),
                 Out);
  Array Colors = T.read(Out, R.Element);

  for (size_t I = 0; I < Where.size(); ++I) {
    const cl_float *At = Where[I].s;
    Sample Expected = sample(Source, R.Kind, S, Where[I]);
    for (unsigned C = 0; C < (R.Kind.Depth ? 1 : 4); ++C) {
      // Hardware filters have weights of 8 bits, and blend normalised channels
      // as numbers of 16 bits.
      Real Tolerance =
          S.Linear ? Expected.Scale / 64 + Format.Normalized * 0x1p-15 : 0;
      if (Format.Normalized || R.Element == Half)
        Tolerance += 1.5 * R.Element.ulp(Expected.Value[C]);
      Scalar Actual = Colors[4 * I + C];
      if (!(std::fabs(Actual.real() - Expected.Value[C]) <= Tolerance))
        failUnequal(format("component %u at (%g, %g, %g) of a %s image of "
                           "%dx%dx%d, with %s",
                           C, At[0], At[1], At[2], Format.Name.c_str(),
                           Source.extent()[0], Source.extent()[1],
                           Source.extent()[2], S.flags().c_str()),
                    Actual.str(), R.Element.from(Expected.Value[C]).str());
    }
  }
}

static void testRead(Test &T, const Read &R) {
  std::vector<ImageFormat> Formats =
      imageFormats(T, R.Kind, R.Element, R.Access);
  // Each format takes its turn with some samplers, so that all are used.
  size_t PerFormat =
      std::min(R.Samplers.size(),
               3 + R.Samplers.size() / (T.thorough() ? 1 : Formats.size()));
  size_t Next = 0;
  for (const ImageFormat &Format : Formats) {
    Image Source(T, R.Kind, Format, R.Access);
    for (size_t I = 0; I < PerFormat; ++I)
      checkReads(T, R, Format, Source, R.Samplers[Next++ % R.Samplers.size()]);
  }
  T.Note = format("%zu formats", Formats.size());
}

static void addReads(const ImageKind &Kind, const ColorType &Color) {
  auto Add = [&](KernelSet &Set, const char *Form, const char *Arguments,
                 const Read &R) {
    Set.add(format("compiler_read_image%s%s_%s", Color.Suffix, Form, Kind.Name),
            "READ_TEST",
            {format("%s %s_t",
                    R.Access == CL_MEM_READ_ONLY ? "read_only" : "read_write",
                    Kind.Name),
             Color.Element.name(4),
             format("read_image%s(image, %s%s)", Color.Suffix, Arguments,
                    Kind.swizzle())},
            [R](Test &T) { testRead(T, R); });
  };
  const Type &Element = Color.Element;
  KernelSet Set = Kind.kernels(Element);
  if (Kind.Id != CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    Add(Set, "", "sampler, at",
        {Kind, Element, validSamplers(true, Element.isFloat())});
    Add(Set, "_int", "sampler, texel",
        {Kind, Element, validSamplers(false, false), true});
  }
  Read Direct{Kind, Element, {{false, Modes[0], false}}, true};
  Add(Set, "_samplerless", "texel", Direct);
  KernelSet ReadWrite = Kind.kernels(Element, "__opencl_c_read_write_images");
  Direct.Access = CL_MEM_KERNEL_READ_AND_WRITE;
  Add(ReadWrite, "_read_write", "texel", Direct);
}

MAKE_UTESTS(image_read) {
  for (const ImageKind &Kind : ImageKinds)
    for (const ColorType &Color : ColorTypes)
      if (!Kind.Depth || Color.Element == Float)
        addReads(Kind, Color);

  static const ImageKind &Plane = ImageKinds[0];
  KernelSet Set = Plane.kernels(Float);
  for (Sampler S : validSamplers(true, true)) {
    std::string Name = format("compiler_sampler_%s_%s_%s",
                              S.Normalized ? "normalized" : "unnormalized",
                              S.Mode.Name, S.Linear ? "linear" : "nearest");
    std::transform(Name.begin(), Name.end(), Name.begin(), tolower);
    Set.add(Name, "CONSTANT_SAMPLER_TEST", {S.flags()},
            [S](Test &T) { testRead(T, {Plane, Float, {S}}); });
  }
}
