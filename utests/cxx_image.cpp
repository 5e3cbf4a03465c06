// The image and sampler classes of OpenCL C++.

#include "Framework/Image.h"

#include <algorithm>

using namespace utest;

static void testCopy(Test &T, const ImageKind &Kind, const Type &Element) {
  // Such a format keeps every value.
  std::vector<ImageFormat> Formats =
      imageFormats(T, Kind, Element, CL_MEM_READ_WRITE);
  auto Format = std::ranges::find_if(Formats, [&](const ImageFormat &Each) {
    return *Each.Stored == (Kind.Depth ? Float : Element) &&
           Each.Channels == (Kind.Depth ? "r" : "rgba");
  });
  if (Format == Formats.end())
    Test::skip("the device has no image format for this");
  Image Source(T, Kind, *Format, CL_MEM_READ_ONLY);
  Image Target(T, Kind, *Format, CL_MEM_WRITE_ONLY);
  Buffer Reported = T.output(Int, 8);
  const Texel &Extent = Source.extent();
  T.kernel().run({{Extent.begin(), Extent.end()}}, Source.get(), Target.get(),
                 Reported);

  Array Expected = Source.download(), Actual = Target.download();
  for (size_t I = 0; I < Actual.size(); ++I)
    if (!Kind.Depth || Element == Float)
      OCL_ASSERT_MATCHES(Actual[I], Expected[I], "channel %zu of the copy", I);
    else
      OCL_ASSERT_MATCHES(Actual[I],
                         Float.from(Half.round(Expected[I].real()).real()),
                         "texel %zu of the copy", I);
  std::vector<cl_int> Facts = Reported.read<cl_int>();
  for (unsigned D = 0; D < Kind.coordinates(); ++D) {
    OCL_ASSERT_EQUAL(Facts[D], Extent[D], "the extent in coordinate %u", D);
    OCL_ASSERT_EQUAL(Facts[3 + D], Extent[D], "component %u of size()", D);
  }
  OCL_ASSERT_EQUAL(Facts[6], Format->Id.image_channel_data_type, "data_type()");
  OCL_ASSERT_EQUAL(Facts[7], Format->Id.image_channel_order, "order()");
}

/// Two texels, whose first channels are 2 and 6.
static OwnedMemory smallImage(Test &T) {
  cl_float Texels[] = {2, 0, 0, 0, 6, 0, 0, 0};
  cl_image_format Format{CL_RGBA, CL_FLOAT};
  cl_image_desc Description{CL_MEM_OBJECT_IMAGE2D, 2, 1};
  return OwnedMemory(OCL_CREATE(clCreateImage, T.device().context(),
                                CL_MEM_COPY_HOST_PTR, &Format, &Description,
                                Texels));
}

static void testSample(Test &T) {
  OwnedSampler Clamping(OCL_CREATE(clCreateSampler, T.device().context(),
                                   CL_FALSE, CL_ADDRESS_CLAMP,
                                   CL_FILTER_NEAREST));
  constexpr int Expected[] = {6, 0, 2, 6, 4, 2};
  Buffer Out = T.output(Float, std::size(Expected));
  T.kernel().run({{1}}, smallImage(T).get(), Clamping.get(), Out);
  Array Actual = Test::read(Out, Float);
  for (size_t I = 0; I < Actual.size(); ++I)
    OCL_ASSERT_MATCHES(Actual[I], Float.from(Expected[I]), "Out[%zu]", I);
}

static void testReadWrite(Test &T) {
  OwnedMemory Both = smallImage(T);
  T.kernel().run({{2}}, Both.get());
  Array Texels(Float, 8);
  const size_t Origin[3] = {}, Region[] = {2, 1, 1};
  OCL_CALL(clEnqueueReadImage, T.device().queue(), Both.get(), CL_TRUE, Origin,
           Region, 0, 0, Texels.data(), 0, nullptr, nullptr);
  OCL_ASSERT_MATCHES(Texels[0], Float.from(6), "the first texel");
  OCL_ASSERT_MATCHES(Texels[4], Float.from(18), "the second texel");
}

MAKE_UTESTS(cxx_image) {
  KernelSet Set({.File = "cxx/image.clcpp",
                 .Standard = OpenCLCXX,
                 .Needs = "__opencl_c_images __opencl_c_read_write_images "
                          "cl_khr_3d_image_writes cl_khr_depth_images "
                          "cl_khr_fp16"});
  auto Add = [&](const ImageKind &Kind, const Type &Element) {
    std::string Color = Element.name(Kind.Depth ? 1 : 4);
    Set.add(format("cxx_%s_%s", Kind.Name, Color.c_str()), "COPY_TEST",
            {Kind.Name, Color}, [&](Test &T) { testCopy(T, Kind, Element); });
  };
  for (const ImageKind &Kind : ImageKinds) {
    Add(Kind, Float);
    if (Kind.Id != CL_MEM_OBJECT_IMAGE2D)
      continue;
    Add(Kind, Half);
    if (!Kind.Depth)
      for (const Type *Element : {&Int, &UInt})
        Add(Kind, *Element);
  }
  addTest("cxx_image_sample", &Set.Kernels, testSample);
  addTest("cxx_image_read_write", &Set.Kernels, testReadWrite);
}
