// The host's side of images and samplers. The utests cover sampling.

#include "Fixture.h"

using namespace utest;

static constexpr cl_image_format OneInt = {CL_R, CL_SIGNED_INT32};
static constexpr size_t Corner[3] = {};

static OwnedMemory createImage(cl_image_format Format, cl_image_desc Shape,
                               cl_mem_flags Flags = 0, void *Data = nullptr) {
  return OwnedMemory(
      OCL_CREATE(clCreateImage, context(), Flags, &Format, &Shape, Data));
}

TEST(Images, EveryTypeIsWrittenByTheHostAndReadByAKernel) {
  Buffer Storage = bufferOf(Ints(24));
  struct {
    const char *Type, *Position;
    cl_image_desc Shape;
    size_t Region[3];
  } Cases[] = {
      {"1d", "X", {CL_MEM_OBJECT_IMAGE1D, 24}, {24, 1, 1}},
      {"1d_buffer",
       "X",
       {CL_MEM_OBJECT_IMAGE1D_BUFFER, 24, 0, 0, 0, 0, 0, 0, 0, {Storage.get()}},
       {24, 1, 1}},
      {"1d_array",
       "(int2)(X % 4, X / 4)",
       {CL_MEM_OBJECT_IMAGE1D_ARRAY, 4, 0, 0, 6},
       {4, 6, 1}},
      {"2d", "(int2)(X % 4, X / 4)", {CL_MEM_OBJECT_IMAGE2D, 4, 6}, {4, 6, 1}},
      {"2d_array",
       "(int4)(X % 4, X / 4 % 3, X / 12, 0)",
       {CL_MEM_OBJECT_IMAGE2D_ARRAY, 4, 3, 0, 2},
       {4, 3, 2}},
      {"3d",
       "(int4)(X % 4, X / 4 % 3, X / 12, 0)",
       {CL_MEM_OBJECT_IMAGE3D, 4, 3, 2},
       {4, 3, 2}}};
  Ints Texels = sequence(24);
  for (const auto &[Type, Position, Shape, Region] : Cases) {
    OwnedMemory Image = createImage(OneInt, Shape);
    OCL_CALL(clEnqueueWriteImage, queue(), Image.get(), CL_TRUE, Corner, Region,
             0, 0, Texels.data(), NO_EVENTS);
    Buffer Out = bufferOf(Ints(24));
    kernelOf(format("kernel void k(image%s_t In, global int *Out) {"
                    "  int X = get_global_id(0);"
                    "  Out[X] = read_imagei(In, %s).x; }",
                    Type, Position))
        .run({{24}}, Image.get(), Out);
    EXPECT_EQ(Out.read<int>(), Texels) << Type;
  }
}

/// The host packs the colour of a fill, and kernels unpack it.
TEST(Images, FillAgreesWithKernelsInEveryFormat) {
  cl_image_format Formats[256];
  cl_uint Count = 0;
  OCL_CALL(clGetSupportedImageFormats, context(), CL_MEM_READ_ONLY,
           CL_MEM_OBJECT_IMAGE1D, std::size(Formats), Formats, &Count);
  EXPECT_GT(Count, 80U);
  Kernel Reader = kernelOf(R"(
    kernel void k(image1d_t In, global float *Out) {
      int Type = get_image_channel_data_type(In);
      int Order = get_image_channel_order(In);
      float4 C = Type < CLK_SIGNED_INT8 || Type > CLK_UNSIGNED_INT32
                     ? read_imagef(In, 0) * 100
                 : Type > CLK_SIGNED_INT32 ? convert_float4(read_imageui(In, 0))
                                           : convert_float4(read_imagei(In, 0));
      *Out = Order == CLK_A ? C.w - 55 : C.x;
    })");
  for (cl_image_format Format : std::span(Formats, Count)) {
    cl_channel_type Type = Format.image_channel_data_type;
    const float Fractions[] = {0.25, 0.4, 0.6, 0.8};
    const int Numbers[] = {25, 40, 60, 80};
    bool HasFiveBits = Type == CL_UNORM_SHORT_555 || Type == CL_UNORM_SHORT_565;
    bool IsInteger = Type >= CL_SIGNED_INT8 && Type <= CL_UNSIGNED_INT32;
    OwnedMemory Image =
        createImage(Format, {CL_MEM_OBJECT_IMAGE1D, 1}, CL_MEM_READ_ONLY);
    const size_t Region[] = {1, 1, 1};
    OCL_CALL(clEnqueueFillImage, queue(), Image.get(),
             IsInteger ? static_cast<const void *>(Numbers) : Fractions, Corner,
             Region, NO_EVENTS);
    Buffer Out = bufferOf({0});
    Reader.run({{1}}, Image.get(), Out);
    EXPECT_NEAR(Out.read<float>()[0], 25, HasFiveBits ? 1.7 : 0.4)
        << std::hex << Format.image_channel_order << ' ' << Type;
  }
}

TEST(Images, HostMemoryKeepsItsPitch) {
  Ints Host = sequence(15);
  OwnedMemory Image =
      createImage(OneInt, {CL_MEM_OBJECT_IMAGE2D, 2, 3, 0, 0, 5 * sizeof(int)},
                  CL_MEM_USE_HOST_PTR, Host.data());
  size_t Origin[] = {1, 1, 0}, Region[] = {1, 2, 1}, Pitch = 0;
  EXPECT_EQ(OCL_CREATE(clEnqueueMapImage, queue(), Image.get(), CL_TRUE,
                       CL_MAP_READ, Origin, Region, &Pitch, nullptr, NO_EVENTS),
            &Host[6]);
  EXPECT_EQ(Pitch, 5 * sizeof(int));
  Buffer Out = bufferOf(Ints(3));
  OCL_CALL(clEnqueueCopyImageToBuffer, queue(), Image.get(), Out.get(), Origin,
           Region, sizeof(int), NO_EVENTS);
  EXPECT_EQ(Out.read<int>(), Ints({0, 6, 11}));
}

TEST(Images, CreationChecksItsArguments) {
  constexpr cl_image_desc Square = {CL_MEM_OBJECT_IMAGE2D, 4, 4};
  struct {
    cl_image_format Format;
    cl_image_desc Shape;
    cl_int Status;
  } Cases[] = {
      {{CL_RGB, CL_FLOAT}, Square, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR},
      {{CL_RGx, CL_FLOAT}, Square, CL_IMAGE_FORMAT_NOT_SUPPORTED},
      // Kernels cannot write it.
      {{CL_sRGBA, CL_UNORM_INT8}, Square, CL_IMAGE_FORMAT_NOT_SUPPORTED},
      {OneInt, {CL_MEM_OBJECT_BUFFER, 4, 4}, CL_INVALID_IMAGE_DESCRIPTOR},
      {OneInt, {CL_MEM_OBJECT_IMAGE1D_BUFFER, 4}, CL_INVALID_IMAGE_DESCRIPTOR},
      {OneInt, {CL_MEM_OBJECT_IMAGE2D, 1ULL << 32, 1}, CL_INVALID_IMAGE_SIZE}};
  for (const auto &[Format, Shape, Status] : Cases)
    EXPECT_REFUSED(Status, clCreateImage, context(), 0, &Format, &Shape,
                   nullptr);
}

TEST(Images, SamplersReachKernels) {
  Ints Texels = {10, 20, 30, 40};
  OwnedMemory Image = createImage(OneInt, {CL_MEM_OBJECT_IMAGE1D, 4},
                                  CL_MEM_COPY_HOST_PTR, Texels.data());
  Kernel Reader =
      kernelOf("kernel void k(image1d_t In, sampler_t S, global int *Out) {"
               "  *Out = read_imagei(In, S, 1.4f).x; }");
  struct {
    cl_bool Normalised;
    cl_addressing_mode Mode;
    int Expected;
  } Cases[] = {{CL_FALSE, CL_ADDRESS_NONE, 20},
               {CL_TRUE, CL_ADDRESS_CLAMP, 0},
               {CL_TRUE, CL_ADDRESS_CLAMP_TO_EDGE, 40},
               {CL_TRUE, CL_ADDRESS_REPEAT, 20},
               {CL_TRUE, CL_ADDRESS_MIRRORED_REPEAT, 30}};
  for (auto [Normalised, Mode, Expected] : Cases) {
    OwnedSampler Sampler(OCL_CREATE(clCreateSampler, context(), Normalised,
                                    Mode, CL_FILTER_NEAREST));
    Buffer Out = bufferOf({-1});
    Reader.run({{1}}, Image.get(), Sampler.get(), Out);
    EXPECT_EQ(Out.read<int>()[0], Expected) << std::hex << Mode;
  }
  EXPECT_EQ(clSetKernelArg(Reader.get(), 1, sizeof(void *), nullptr),
            CL_INVALID_SAMPLER);
}
