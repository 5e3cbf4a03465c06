// write_image for every kind of image and format, and the image queries.

#include "Framework/Image.h"

#include <algorithm>
#include <cmath>

using namespace utest;

static Scalar chooseComponent(Random &Source, const Type &Element) {
  if (!Element.isFloat())
    return Element.random(Source);
  constexpr double Specials[] = {0, 1, -1, 0.5, 1000.3, -7e4, INFINITY, NAN};
  double Value = Source.between(-1.25, 1.25);
  // A device may flush a half that is denormal.
  return Element.from(Source.below(4) && std::fabs(Value) > 1e-3
                          ? Value
                          : Specials[Source.below(std::size(Specials))]);
}

/// Returns the best value if Actual is not an allowed one.
static Scalar acceptable(const ImageFormat &Format, Scalar Input,
                         Scalar Actual) {
  const Type &Stored = *Format.Stored;
  if (Stored.isFloat())
    return Actual.matches(Stored.round(Input.real(), Rounding::TowardZero))
               ? Actual
               : Stored.round(Input.real());
  if (!Format.Normalized)
    return Stored.saturate(Input.integer());
  // The specification only prefers a conversion that takes a NaN to 0.
  if (Input.isNaN())
    return Actual;
  Real Scaled =
      std::clamp<Real>(Input.real() * Stored.max(), Stored.min(), Stored.max());
  // Both of the two lowest signed values stand for -1.
  bool MinusOne =
      Stored.Signed && Input.real() <= -1 && Actual.integer() <= -Stored.max();
  return MinusOne || std::fabs(Actual.real() - Scaled) <= 0.6
             ? Actual
             : Stored.from(std::rint(Scaled));
}

static void checkWrites(Test &T, const ImageKind &Kind, const Type &Element,
                        const ImageFormat &Format, cl_mem_flags Access) {
  Image Target(T, Kind, Format, Access);
  // Work-items go backwards, and leave the first texel alone.
  size_t Count = Target.texelCount() - 1;
  std::vector<cl_int4> Where(Count);
  Array Before = Target.download(), Colors(Element, 4 * Count);
  for (size_t I = 0; I < Count; ++I)
    std::copy_n(Target.texel(Count - I).begin(), 3, Where[I].s);
  for (size_t I = 0; I < Colors.size(); ++I)
    Colors.set(I, chooseComponent(T.random(), Element));
  T.kernel().run({{Count}}, Target.get(), T.buffer(Where), T.buffer(Colors));

  Array After = Target.download();
  size_t Channels = Format.Channels.size();
  for (size_t C = 0; C < Channels; ++C)
    OCL_ASSERT_MATCHES(After[C], Before[C], "an unwritten texel of a %s image",
                       Format.Name.c_str());
  for (size_t I = Channels; I < After.size(); ++I) {
    // Intensity and luminance take the red component.
    size_t Component =
        std::string_view("gba").find(Format.Channels[I % Channels]) + 1;
    Scalar Input = Colors[4 * (Count - I / Channels) + Component];
    OCL_ASSERT_MATCHES(After[I], acceptable(Format, Input, After[I]),
                       "%s written to channel %zu of texel %zu of a %s image",
                       Input.str().c_str(), I % Channels, I / Channels,
                       Format.Name.c_str());
  }
}

static void addWrites(const ImageKind &Kind, const ColorType &Color,
                      bool ReadWrite) {
  cl_mem_flags Access =
      ReadWrite ? CL_MEM_KERNEL_READ_AND_WRITE : CL_MEM_WRITE_ONLY;
  Kind.kernels(Color.Element,
               format("%s %s", ReadWrite ? "__opencl_c_read_write_images" : "",
                      Kind.Dimensions == 3 ? "cl_khr_3d_image_writes" : ""))
      .add(format("compiler_write_image%s%s_%s", Color.Suffix,
                  ReadWrite ? "_read_write" : "", Kind.Name),
           "WRITE_TEST",
           {format("%s %s_t", ReadWrite ? "read_write" : "write_only",
                   Kind.Name),
            Color.Element.name(4),
            format("write_image%s(image, texel%s, color%s)", Color.Suffix,
                   Kind.swizzle(), Kind.Depth ? ".x" : "")},
           [&, Access](Test &T) {
             for (const ImageFormat &Format :
                  imageFormats(T, Kind, Color.Element, Access))
               for (int Round = 0; Round < (T.thorough() ? 100 : 1); ++Round)
                 checkWrites(T, Kind, Color.Element, Format, Access);
           });
}

MAKE_UTESTS(image_write) {
  for (const ImageKind &Kind : ImageKinds)
    for (const ColorType &Color : ColorTypes)
      for (bool ReadWrite : {false, true})
        if (!Kind.Depth || Color.Element == Float)
          addWrites(Kind, Color, ReadWrite);
}

namespace {
struct Query {
  const char *Name;
  bool (*Applies)(const ImageKind &);
  /// A scalar result fills all four components.
  int (*Expected)(const ImageKind &, Texel Extent, cl_image_format, unsigned C);
};
} // namespace

#define WHEN(EXPRESSION) [](const ImageKind &Kind) { return EXPRESSION; }
#define GIVES(EXPRESSION)                                                      \
  [](const ImageKind &Kind, Texel Extent, cl_image_format Format,              \
     unsigned C) -> int { return EXPRESSION; }

static constexpr Query Queries[] = {
    {"width", WHEN(true), GIVES(Extent[0])},
    {"height", WHEN(Kind.Dimensions > 1), GIVES(Extent[1])},
    {"depth", WHEN(Kind.Dimensions > 2), GIVES(Extent[2])},
    {"array_size", WHEN(Kind.Arrayed), GIVES(Extent[Kind.Dimensions])},
    {"dim", WHEN(Kind.Dimensions > 1),
     GIVES(C < Kind.Dimensions ? Extent[C] : 0)},
    {"channel_order", WHEN(true), GIVES(Format.image_channel_order)},
    {"channel_data_type", WHEN(true), GIVES(Format.image_channel_data_type)},
};

static void testQuery(Test &T, const ImageKind &Kind, const Query &Q) {
  for (const ImageFormat &Format :
       imageFormats(T, Kind, Float, CL_MEM_READ_ONLY)) {
    Image Source(T, Kind, Format, CL_MEM_READ_ONLY);
    Buffer Out = T.output(Int, 4);
    T.kernel().run({{1}}, Source.get(), Out);
    std::vector<cl_int> Result = Out.read<cl_int>();
    for (unsigned C = 0; C < 4; ++C)
      OCL_ASSERT_EQUAL(Result[C],
                       Q.Expected(Kind, Source.extent(), Format.Id, C),
                       "component %u for a %s image", C, Format.Name.c_str());
  }
}

MAKE_UTESTS(image_query) {
  for (const ImageKind &Kind : ImageKinds) {
    KernelSet Set = Kind.kernels(Float);
    for (const Query &Q : Queries) {
      std::string Call = format("get_image_%s(image)", Q.Name);
      if (Call == "get_image_dim(image)" && Kind.Dimensions == 2)
        Call = "(int4)(" + Call + ", 0, 0)";
      if (Q.Applies(Kind))
        Set.add(format("compiler_get_image_%s_%s", Q.Name, Kind.Name),
                "QUERY_TEST", {format("read_only %s_t", Kind.Name), Call},
                [&](Test &T) { testQuery(T, Kind, Q); });
    }
  }
}
