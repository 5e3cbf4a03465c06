#include "Framework/Image.h"

#include <cmath>

namespace utest {

#define NAMED(CONSTANT) CONSTANT, #CONSTANT

static constexpr struct {
  cl_channel_order Id;
  const char *Name, *Channels;
} Orders[] = {{NAMED(CL_R), "r"},         {NAMED(CL_A), "a"},
              {NAMED(CL_RG), "rg"},       {NAMED(CL_RA), "ra"},
              {NAMED(CL_RGBA), "rgba"},   {NAMED(CL_BGRA), "bgra"},
              {NAMED(CL_ARGB), "argb"},   {NAMED(CL_ABGR), "abgr"},
              {NAMED(CL_INTENSITY), "i"}, {NAMED(CL_LUMINANCE), "l"},
              {NAMED(CL_DEPTH), "r"}};

static constexpr struct {
  cl_channel_type Id;
  const char *Name;
  const Type &Stored;
  bool Normalized = false;
} ChannelTypes[] = {
    {NAMED(CL_UNORM_INT8), UChar, true}, {NAMED(CL_UNORM_INT16), UShort, true},
    {NAMED(CL_SNORM_INT8), Char, true},  {NAMED(CL_SNORM_INT16), Short, true},
    {NAMED(CL_UNSIGNED_INT8), UChar},    {NAMED(CL_UNSIGNED_INT16), UShort},
    {NAMED(CL_UNSIGNED_INT32), UInt},    {NAMED(CL_SIGNED_INT8), Char},
    {NAMED(CL_SIGNED_INT16), Short},     {NAMED(CL_SIGNED_INT32), Int},
    {NAMED(CL_HALF_FLOAT), Half},        {NAMED(CL_FLOAT), Float}};

KernelSet ImageKind::kernels(const Type &Color,
                             const std::string &Needs) const {
  KernelSet Set({.File = "compiler_image.cl",
                 .Standard = OpenCLC3,
                 .Needs = "__opencl_c_images " + Needs +
                          (Depth ? " cl_khr_depth_images" : "")});
  Set.Kernels.uses(Color);
  return Set;
}

static bool isReadAs(const ImageFormat &Format, const Type &Color) {
  if (Format.Normalized || Format.Stored->isFloat())
    return Color.isFloat();
  return !Color.isFloat() && Color.Signed == Format.Stored->Signed;
}

std::vector<ImageFormat> imageFormats(Test &T, const ImageKind &Kind,
                                      const Type &Color, cl_mem_flags Access) {
  // A driver whose own compiler lacks read_write images lists no format for
  // them, but runs our PTX on any image that may be both read and written.
  if (Access == CL_MEM_KERNEL_READ_AND_WRITE &&
      !T.device().supports("__opencl_c_read_write_images"))
    Access = CL_MEM_WRITE_ONLY;
  cl_uint Count = 0;
  OCL_CALL(clGetSupportedImageFormats, T.device().context(), Access, Kind.Id, 0,
           nullptr, &Count);
  std::vector<cl_image_format> Supported(Count + 1);
  OCL_CALL(clGetSupportedImageFormats, T.device().context(), Access, Kind.Id,
           Count + 1, Supported.data(), nullptr);

  std::vector<ImageFormat> Formats;
  for (cl_image_format Id : Supported)
    for (const auto &Order : Orders)
      for (const auto &Channel : ChannelTypes) {
        if (Id.image_channel_order != Order.Id ||
            Id.image_channel_data_type != Channel.Id)
          continue;
        ImageFormat Format{Id, format("%s/%s", Order.Name, Channel.Name),
                           Order.Channels, &Channel.Stored, Channel.Normalized};
        if (isReadAs(Format, Color) && Kind.Depth == (Order.Id == CL_DEPTH))
          Formats.push_back(std::move(Format));
      }
  if (Formats.empty())
    Test::skip("the device has no image format for this");
  return Formats;
}

Image::Image(Test &T, const ImageKind &Kind, const ImageFormat &Format,
             cl_mem_flags Access)
    : Queue(T.device().queue()), Format(Format),
      Extent{Kind.coordinates() == 1 ? 37 : 11, Kind.coordinates() > 1 ? 5 : 1,
             Kind.coordinates() > 2 ? 3 : 1},
      Channels(*Format.Stored, texelCount() * Format.Channels.size(),
               T.random()) {
  // Filtering does not define infinities and NaNs, and may flush denormals.
  for (size_t I = 0; Format.Stored->isFloat() && I < Channels.size(); ++I)
    Channels.set(I, Format.Stored->from(T.random().between(-100, 100)));

  cl_image_desc Description{};
  Description.image_type = Kind.Id;
  Description.image_width = Extent[0];
  Description.image_height = Kind.Dimensions > 1 ? Extent[1] : 0;
  Description.image_depth = Kind.Dimensions > 2 ? Extent[2] : 0;
  Description.image_array_size = Kind.Arrayed ? Extent[Kind.Dimensions] : 0;
  cl_context Context = T.device().context();
  void *Content = Channels.data();
  if (Kind.Id == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    Storage = OwnedMemory(OCL_CREATE(clCreateBuffer, Context,
                                     CL_MEM_COPY_HOST_PTR, Channels.byteSize(),
                                     std::exchange(Content, nullptr)));
    Description.buffer = Storage.get();
  }
  // This flag is for queries alone.
  if (Access == CL_MEM_KERNEL_READ_AND_WRITE)
    Access = CL_MEM_READ_WRITE;
  Memory = OwnedMemory(OCL_CREATE(clCreateImage, Context,
                                  Access | (Content ? CL_MEM_COPY_HOST_PTR : 0),
                                  &Format.Id, &Description, Content));
}

Texel Image::texel(size_t Index) const {
  int I = static_cast<int>(Index);
  return {I % Extent[0], I / Extent[0] % Extent[1], I / Extent[0] / Extent[1]};
}

Color Image::color(Texel At) const {
  bool Inside = true;
  for (unsigned D = 0; D < 3; ++D)
    Inside &= At[D] >= 0 && At[D] < Extent[D];
  size_t Next = (At[0] + Extent[0] * (At[1] + Extent[1] * At[2])) *
                Format.Channels.size();
  Color Result{0, 0, 0, 1};
  for (char Channel : Format.Channels) {
    Real Value = Inside ? Channels[Next++].real() : 0;
    if (Format.Normalized)
      Value = std::fmax(-1, Value / static_cast<int>(Format.Stored->max()));
    for (unsigned C = 0; C < 4; ++C)
      if (Channel == "rgba"[C] || Channel == 'i' || (Channel == 'l' && C < 3))
        Result[C] = Value;
  }
  return Result;
}

Array Image::download() const {
  Array Now(*Format.Stored, Channels.size());
  const size_t Origin[3] = {}, Region[] = {size_t(Extent[0]), size_t(Extent[1]),
                                           size_t(Extent[2])};
  OCL_CALL(clEnqueueReadImage, Queue, get(), CL_TRUE, Origin, Region, 0, 0,
           Now.data(), 0, nullptr, nullptr);
  return Now;
}

} // namespace utest
