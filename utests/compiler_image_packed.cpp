// The image formats whose channels share one integer.

#include "Framework/UTest.h"

#include <algorithm>
#include <cmath>

using namespace utest;

namespace {
struct PackedFormat {
  const char *Name;
  cl_image_format Id;
  const Type &Word;
  /// The lowest bit and the greatest value of each channel.
  unsigned Shifts[4], Greatest[4];
};
} // namespace

static constexpr PackedFormat Formats[] = {
    {"rgb_565", {CL_RGB, CL_UNORM_SHORT_565}, UShort, {11, 5}, {31, 63, 31}},
    {"rgb_555", {CL_RGB, CL_UNORM_SHORT_555}, UShort, {10, 5}, {31, 31, 31}},
    {"rgbx_565", {CL_RGBx, CL_UNORM_SHORT_565}, UShort, {11, 5}, {31, 63, 31}},
    {"rgb_101010",
     {CL_RGB, CL_UNORM_INT_101010},
     UInt,
     {20, 10},
     {1023, 1023, 1023}},
    {"rgba_101010_2",
     {CL_RGBA, CL_UNORM_INT_101010_2},
     UInt,
     {22, 12, 2},
     {1023, 1023, 1023, 3}},
};

static OwnedMemory createRow(Test &T, const PackedFormat &Format,
                             Array &Words) {
  cl_image_desc Description{CL_MEM_OBJECT_IMAGE2D, Words.size(), 1};
  cl_int Status = CL_SUCCESS;
  OwnedMemory Row(clCreateImage(T.device().context(), CL_MEM_COPY_HOST_PTR,
                                &Format.Id, &Description, Words.data(),
                                &Status));
  if (Status == CL_IMAGE_FORMAT_NOT_SUPPORTED)
    Test::skip("the device lacks this format");
  checkStatus(Status, "clCreateImage");
  return Row;
}

static void testPacked(Test &T, const PackedFormat &Format) {
  constexpr size_t Width = 500;
  Array Words(Format.Word, Width, T.random()), Written = Words;
  std::vector<float> Colors(4 * (Width + 1));
  for (float &Component : Colors)
    Component = T.random().between(-0.25, 1.25);
  OwnedMemory Source = createRow(T, Format, Words),
              Target = createRow(T, Format, Words);
  Buffer Exchanged = T.buffer(Colors);
  T.kernel().run({{Width + 1}}, Source.get(), Target.get(), Exchanged);
  // The host packs the first texel.
  cl_command_queue Queue = T.device().queue();
  const size_t Origin[3] = {}, First[] = {1, 1, 1}, All[] = {Width, 1, 1};
  std::copy_n(&Colors[4 * Width], 4, Colors.begin());
  OCL_CALL(clEnqueueFillImage, Queue, Target.get(), Colors.data(), Origin,
           First, 0, nullptr, nullptr);
  OCL_CALL(clEnqueueReadImage, Queue, Target.get(), CL_TRUE, Origin, All, 0, 0,
           Written.data(), 0, nullptr, nullptr);

  std::vector<float> Read = Exchanged.read<float>();
  for (size_t I = 0; I < 4 * Width; ++I) {
    unsigned Greatest = Format.Greatest[I % 4];
    auto FieldOf = [&](const Array &Row) -> double {
      return Row[I / 4].bits() >> Format.Shifts[I % 4] & Greatest;
    };
    Real Exact = Greatest ? FieldOf(Words) / Greatest : 1;
    if (std::fabs(Read[I] - Exact) > 1.5 * Float.ulp(Exact))
      fail("channel %zu of %s reads as %a", I % 4, Words[I / 4].str().c_str(),
           Read[I]);
    if (std::fabs(FieldOf(Written) -
                  std::clamp<double>(Colors[I], 0, 1) * Greatest) > 0.6)
      fail("%a in channel %zu is written as %s", Colors[I], I % 4,
           Written[I / 4].str().c_str());
  }
  OCL_ASSERT(Read[4 * Width] == 0 &&
             Read.back() == (Format.Id.image_channel_order == CL_RGB));
}

MAKE_UTESTS(image_packed) {
  KernelSet Set({.File = "compiler_image.cl"});
  for (const PackedFormat &Format : Formats)
    Set.add(format("compiler_packed_image_%s", Format.Name), "PACKED_TEST", {},
            [&](Test &T) { testPacked(T, Format); });
}
