// Images on the host: their kinds and formats, and what their texels mean.

#ifndef OCLC_UTESTS_FRAMEWORK_IMAGE_H
#define OCLC_UTESTS_FRAMEWORK_IMAGE_H

#include "Framework/UTest.h"

#include <array>

namespace utest {

struct ImageKind {
  /// The type in OpenCL C, without "_t".
  const char *Name;
  cl_mem_object_type Id;
  /// Without the layer of an array, which is the next coordinate.
  unsigned Dimensions;
  bool Arrayed = false, Depth = false;

  unsigned coordinates() const { return Dimensions + Arrayed; }
  /// Takes the coordinates from a vector of four.
  const char *swizzle() const {
    return coordinates() == 1 ? ".x" : coordinates() == 2 ? ".xy" : "";
  }
  /// A program from compiler_image.cl.
  KernelSet kernels(const Type &Color, const std::string &Needs = "") const;
};

inline constexpr ImageKind ImageKinds[] = {
    {"image2d", CL_MEM_OBJECT_IMAGE2D, 2},
    {"image1d", CL_MEM_OBJECT_IMAGE1D, 1},
    {"image1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, 1},
    {"image1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, true},
    {"image2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true},
    {"image3d", CL_MEM_OBJECT_IMAGE3D, 3},
    {"image2d_depth", CL_MEM_OBJECT_IMAGE2D, 2, false, true},
    {"image2d_array_depth", CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true, true}};

/// The type of a colour's components, and its suffix in read_image.
struct ColorType {
  const char *Suffix;
  const Type &Element;
};

inline constexpr ColorType ColorTypes[] = {
    {"f", Float}, {"i", Int}, {"ui", UInt}, {"h", Half}};

struct ImageFormat {
  cl_image_format Id;
  std::string Name;
  /// The stored channels: r, g, b, a, i for intensity or l for luminance.
  std::string Channels;
  const Type *Stored;
  bool Normalized;
};

/// The device's formats that are read or written as Color. Skips the test if
/// there are none.
std::vector<ImageFormat> imageFormats(Test &T, const ImageKind &Kind,
                                      const Type &Color, cl_mem_flags Access);

using Color = std::array<Real, 4>;
using Texel = std::array<int, 3>;

/// A small image with odd sizes and random content.
class Image {
public:
  Image(Test &T, const ImageKind &Kind, const ImageFormat &Format,
        cl_mem_flags Access);

  cl_mem get() const { return Memory.get(); }
  /// By coordinate; 1 for those that the kind lacks.
  const Texel &extent() const { return Extent; }
  size_t texelCount() const { return Extent[0] * Extent[1] * Extent[2]; }
  Texel texel(size_t Index) const;

  /// The initial colour, or outside the image the border's.
  Color color(Texel At) const;
  /// The channels as they are on the device now.
  Array download() const;

private:
  cl_command_queue Queue;
  const ImageFormat &Format;
  Texel Extent;
  Array Channels;
  OwnedMemory Storage, Memory;
};

} // namespace utest

#endif
