#include "Launch/ImageFormat.h"

#include "Launch/FloatMode.h"
#include "System/Khronos.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <CL/cl_half.h>
#include <cmath>

using namespace llvm;

namespace oclc::runtime {
namespace {

enum class Encoding { UNorm, SNorm, Unsigned, Signed, Float };

struct ChannelType {
  cl_channel_type Name;
  Encoding Stored;
  unsigned Size;
};

/// The channel types that go with an order.
enum class TypeRule { Any, Bytes, NotInteger, Depth, SRGB };

struct ChannelOrder {
  cl_channel_order Name;
  /// The components of a colour in the order in which they are stored.
  StringLiteral Channels;
  TypeRule Types;
  bool Supported;
};

constexpr ChannelType ChannelTypes[] = {
    {CL_UNORM_INT8, Encoding::UNorm, 1},
    {CL_UNORM_INT16, Encoding::UNorm, 2},
    {CL_SNORM_INT8, Encoding::SNorm, 1},
    {CL_SNORM_INT16, Encoding::SNorm, 2},
    {CL_UNSIGNED_INT8, Encoding::Unsigned, 1},
    {CL_UNSIGNED_INT16, Encoding::Unsigned, 2},
    {CL_UNSIGNED_INT32, Encoding::Unsigned, 4},
    {CL_SIGNED_INT8, Encoding::Signed, 1},
    {CL_SIGNED_INT16, Encoding::Signed, 2},
    {CL_SIGNED_INT32, Encoding::Signed, 4},
    {CL_HALF_FLOAT, Encoding::Float, 2},
    {CL_FLOAT, Encoding::Float, 4},
};

/// The channels share one integer, with red in its highest bits.
struct PackedType {
  cl_channel_type Name;
  unsigned Size;
  unsigned Widths[4];
};

constexpr PackedType PackedTypes[] = {
    {CL_UNORM_SHORT_555, 2, {5, 5, 5}},
    {CL_UNORM_SHORT_565, 2, {5, 6, 5}},
    {CL_UNORM_INT_101010, 4, {10, 10, 10}},
    {CL_UNORM_INT_101010_2, 4, {10, 10, 10, 2}},
};

constexpr ChannelOrder ChannelOrders[] = {
    {CL_R, "r", TypeRule::Any, true},
    {CL_A, "a", TypeRule::Any, true},
    {CL_RG, "rg", TypeRule::Any, true},
    {CL_RA, "ra", TypeRule::Any, true},
    {CL_RGBA, "rgba", TypeRule::Any, true},
    {CL_BGRA, "bgra", TypeRule::Bytes, true},
    {CL_ARGB, "argb", TypeRule::Bytes, true},
    {CL_ABGR, "abgr", TypeRule::Bytes, true},
    {CL_INTENSITY, "r", TypeRule::NotInteger, true},
    {CL_LUMINANCE, "r", TypeRule::NotInteger, true},
    {CL_DEPTH, "r", TypeRule::Depth, true},
    {CL_Rx, "rx", TypeRule::Any, false},
    {CL_RGx, "rgx", TypeRule::Any, false},
    {CL_sRGB, "rgb", TypeRule::SRGB, false},
    {CL_sRGBx, "rgbx", TypeRule::SRGB, false},
    {CL_sRGBA, "rgba", TypeRule::SRGB, true},
    {CL_sBGRA, "bgra", TypeRule::SRGB, true},
};

} // namespace

template <class Row, size_t N>
static const Row *lookUp(const Row (&Table)[N], cl_uint Name) {
  const Row *Found =
      find_if(Table, [&](const Row &R) { return R.Name == Name; });
  return Found == std::end(Table) ? nullptr : Found;
}

static bool allows(TypeRule Rule, const ChannelType &Type) {
  switch (Rule) {
  case TypeRule::Any:
    return true;
  case TypeRule::Bytes:
    return Type.Size == 1;
  case TypeRule::NotInteger:
    return Type.Stored != Encoding::Unsigned && Type.Stored != Encoding::Signed;
  case TypeRule::Depth:
    return Type.Name == CL_UNORM_INT16 || Type.Name == CL_FLOAT;
  case TypeRule::SRGB:
    return Type.Name == CL_UNORM_INT8;
  }
  return false;
}

/// Null unless \p Format is packed, and valid.
static const PackedType *packedTypeOf(cl_image_format Format) {
  auto [Order, Name] = Format;
  const PackedType *Type = lookUp(PackedTypes, Name);
  bool HasAlpha = Type && Type->Widths[3];
  return (HasAlpha ? Order == CL_RGBA : Order == CL_RGB || Order == CL_RGBx)
             ? Type
             : nullptr;
}

std::string describeFormat(cl_image_format Format) {
  return "channel order 0x" + utohexstr(Format.image_channel_order) +
         " with data type 0x" + utohexstr(Format.image_channel_data_type);
}

size_t texelSize(cl_image_format Format) {
  const auto *Order = lookUp(ChannelOrders, Format.image_channel_order);
  const auto *Type = lookUp(ChannelTypes, Format.image_channel_data_type);
  if (const PackedType *Packed = packedTypeOf(Format))
    return Packed->Size;
  if (!Order || !Type)
    return 0;
  return allows(Order->Types, *Type) ? Order->Channels.size() * Type->Size : 0;
}

bool isSupported(cl_image_format Format, cl_mem_object_type ImageType,
                 cl_mem_flags Flags) {
  const auto *Order = lookUp(ChannelOrders, Format.image_channel_order);
  const auto *Type = lookUp(ChannelTypes, Format.image_channel_data_type);
  if (packedTypeOf(Format))
    return true;
  if (!Order || !Type || !Order->Supported || !allows(Order->Types, *Type))
    return false;
  if (Order->Types == TypeRule::SRGB)
    return ImageType != CL_MEM_OBJECT_IMAGE1D_BUFFER &&
           (Flags & (CL_MEM_READ_ONLY | CL_MEM_IMMUTABLE_EXT)) &&
           !(Flags & CL_MEM_KERNEL_READ_AND_WRITE);
  return Order->Name != CL_DEPTH || ImageType == CL_MEM_OBJECT_IMAGE2D ||
         ImageType == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

std::vector<cl_image_format> supportedFormats(cl_mem_object_type ImageType,
                                              cl_mem_flags Flags) {
  std::vector<cl_image_format> Formats;
  for (const ChannelOrder &Order : ChannelOrders)
    for (const ChannelType &Type : ChannelTypes)
      if (isSupported({Order.Name, Type.Name}, ImageType, Flags))
        Formats.push_back({Order.Name, Type.Name});
  for (cl_channel_order Order : {CL_RGB, CL_RGBx, CL_RGBA})
    for (const PackedType &Type : PackedTypes)
      if (packedTypeOf({Order, Type.Name}))
        Formats.push_back({Order, Type.Name});
  return Formats;
}

bool areCompatible(cl_image_format A, cl_image_format B) {
  auto Plain = [](cl_image_format Format) -> cl_channel_order {
    switch (Format.image_channel_order) {
    case CL_DEPTH:
      return CL_R;
    case CL_sRGBA:
      return CL_RGBA;
    case CL_sBGRA:
      return CL_BGRA;
    default:
      return Format.image_channel_order;
    }
  };
  return Plain(A) == Plain(B) &&
         A.image_channel_data_type == B.image_channel_data_type;
}

static int64_t normalise(float Value, int64_t Min, int64_t Max) {
  float Scaled = Value * Max;
  return std::isnan(Scaled) ? 0 : lrintf(std::clamp<float>(Scaled, Min, Max));
}

static std::string packFields(const PackedType &Type, const void *Colour) {
  float Components[4];
  memcpy(Components, Colour, sizeof(Components));
  uint32_t Word = 0;
  for (auto [Width, Value] : zip(Type.Widths, Components))
    Word = Word << Width | normalise(Value, 0, (1 << Width) - 1);
  return {reinterpret_cast<const char *>(&Word), Type.Size};
}

/// The stored bits of one channel, in the low end of the result.
static int64_t packChannel(const ChannelType &Type, uint32_t Bits) {
  unsigned Width = Type.Size * 8;

  switch (Type.Stored) {
  case Encoding::UNorm:
    return normalise(bit_cast<float>(Bits), 0, maxUIntN(Width));
  case Encoding::SNorm:
    return normalise(bit_cast<float>(Bits), minIntN(Width), maxIntN(Width));
  case Encoding::Unsigned:
    return std::min<uint64_t>(Bits, maxUIntN(Width));
  case Encoding::Signed:
    return std::clamp<int64_t>(int32_t(Bits), minIntN(Width), maxIntN(Width));
  case Encoding::Float:
    break;
  }
  return Type.Size == 2 ? cl_half_from_float(bit_cast<float>(Bits), CL_HALF_RTE)
                        : Bits;
}

static float encodeSRGB(float Linear) {
  return Linear > 0.0031308f ? 1.055f * std::pow(Linear, 1 / 2.4f) - 0.055f
                             : 12.92f * Linear;
}

std::string packTexel(cl_image_format Format, const void *Colour) {
  DefaultFloatMode Mode;
  if (const PackedType *Packed = packedTypeOf(Format))
    return packFields(*Packed, Colour);
  const auto *Order = lookUp(ChannelOrders, Format.image_channel_order);
  const auto *Type = lookUp(ChannelTypes, Format.image_channel_data_type);
  std::string Texel;
  for (char Channel : Order->Channels) {
    uint32_t Bits;
    size_t Component = StringRef("rgba").find(Channel);
    memcpy(&Bits, static_cast<const char *>(Colour) + Component * sizeof(Bits),
           sizeof(Bits));
    if (Order->Types == TypeRule::SRGB && Channel != 'a')
      Bits = bit_cast<uint32_t>(encodeSRGB(bit_cast<float>(Bits)));
    int64_t Packed = packChannel(*Type, Bits);
    Texel.append(reinterpret_cast<const char *>(&Packed), Type->Size);
  }
  return Texel;
}

} // namespace oclc::runtime
