// Images and samplers.

#include "Backend/SPIRV/Builtins/BuiltinCall.h"
#include "SPIRV/MemoryTable.h"

using namespace llvm;

namespace oclc::spirv {

static Id writeSampler(const BuiltinCall &Call) {
  std::optional<uint64_t> Bits = Call.constant(0);
  if (!Bits)
    return Call.Writer.fail("a sampler's value must be a constant");
  Call.require(spv::CapabilityLiteralSampler);
  // CLK_ADDRESS_* count in the order of spv::SamplerAddressingMode.
  uint32_t Addressing = std::min<uint32_t>(
      *Bits >> 1 & 7, spv::SamplerAddressingModeRepeatMirrored);
  uint32_t IsNormalized = *Bits & 1, IsLinear = *Bits >> 5 & 1;
  ModuleWriter &Module = Call.Writer.Module;
  return Module.Out.intern(spv::OpConstantSampler,
                           Module.Types.get(Call.Result),
                           {Addressing, IsNormalized, IsLinear});
}

/// OpenCL C pads the gradient of a 3D image to four elements.
static Id levelOrGradient(const BuiltinCall &Call, unsigned N) {
  auto *Vector = dyn_cast<FixedVectorType>(Call.type(N));
  if (!Vector || Vector->getNumElements() != 4)
    return Call.value(N);
  return Call.Writer.emit(spv::OpVectorShuffle,
                          FixedVectorType::get(Vector->getElementType(), 3),
                          {Call.value(N), Call.value(N), 0, 1, 2});
}

static Id writeSampledRead(const BuiltinCall &Call) {
  FunctionWriter &Writer = Call.Writer;
  Id SampledType = Writer.Module.Out.intern(
      spv::OpTypeSampledImage, 0, {Writer.Module.Types.get(Call.type(0))});
  WordList Operands = {Writer.emit(spv::OpSampledImage, SampledType,
                                   {Call.value(0), Call.value(1)}),
                       Call.value(2),
                       Call.size() == 5 ? spv::ImageOperandsGradMask
                                        : spv::ImageOperandsLodMask};
  if (Call.size() == 3) {
    Operands.push_back(Writer.value(
        ConstantFP::getZero(Type::getFloatTy(Call.Call.getContext()))));
  } else {
    Call.require(spv::CapabilityImageMipmap);
    for (unsigned N = 3; N < Call.size(); ++N)
      Operands.push_back(levelOrGradient(Call, N));
  }
  // Sampling gives four elements, even from a depth image.
  Id Texel = Writer.emit(spv::OpImageSampleExplicitLod,
                         FixedVectorType::get(Call.Result->getScalarType(), 4),
                         Operands);
  return Call.Result->isVectorTy()
             ? Texel
             : Call.emit(spv::OpCompositeExtract, {Texel, 0});
}

static Id writeRead(const BuiltinCall &Call, const ImageType &Image) {
  if (Call.type(1)->isTargetExtTy())
    return writeSampledRead(Call);
  WordList Operands = {Call.value(0), Call.value(1)};
  if (Image.IsMultisampled)
    Operands.append({spv::ImageOperandsSampleMask, Call.value(2)});
  return Call.emit(spv::OpImageRead, Operands);
}

static Id writeWrite(const BuiltinCall &Call) {
  if (Call.size() == 3)
    return Call.emit(spv::OpImageWrite, Call.values());
  // OpenCL's environment has a Lod operand here, but the validator refuses it.
  return Call.Writer.fail("valid SPIR-V cannot write to a level of a mipmap");
}

/// The width, height, depth and layers, of those that the image has.
static Id querySize(const BuiltinCall &Call, const ImageType &Image) {
  FunctionWriter &Writer = Call.Writer;
  unsigned Count = Image.dimensions() + Image.IsArray;
  Type *Sizes = Count == 1 ? Writer.WordType
                           : FixedVectorType::get(Writer.WordType, Count);
  if (Image.Dim == spv::DimBuffer || Image.IsMultisampled)
    return Writer.emit(spv::OpImageQuerySize, Sizes, {Call.value(0)});
  return Writer.emit(spv::OpImageQuerySizeLod, Sizes,
                     {Call.value(0), Writer.word(0)});
}

static Id writeSize(const BuiltinCall &Call, const ImageType &Image,
                    uint32_t Index) {
  FunctionWriter &Writer = Call.Writer;
  Id Size = querySize(Call, Image);
  if (Image.dimensions() + Image.IsArray > 1)
    Size = Writer.emit(spv::OpCompositeExtract, Writer.WordType, {Size, Index});
  return Writer.resize(Size, Writer.WordType, Call.Result, /*IsSigned=*/false);
}

static Id writeDimensions(const BuiltinCall &Call, const ImageType &Image) {
  Id Sizes = querySize(Call, Image);
  if (Image.IsArray)
    return Call.emit(spv::OpVectorShuffle, {Sizes, Sizes, 0, 1});
  if (Image.Dim != spv::Dim3D)
    return Sizes;
  FunctionWriter &Writer = Call.Writer;
  Id Zeros = Writer.integer(FixedVectorType::get(Writer.WordType, 3), 0);
  return Call.emit(spv::OpVectorShuffle, {Sizes, Zeros, 0, 1, 2, 3});
}

static std::optional<Id> writeQuery(const BuiltinCall &Call,
                                    const ImageType &Image, StringRef What) {
  if (const auto *Row = findRow(ImageProperties, What)) {
    Id Result = Call.emit(Row->Op, {Call.value(0)});
    return Row->First
               ? Call.emit(spv::OpIAdd, {Result, Call.Writer.word(Row->First)})
               : Result;
  }
  if (const auto *Axis = find(ImageAxes, What); Axis != std::end(ImageAxes))
    return writeSize(Call, Image, Axis - ImageAxes);
  if (What == "array_size")
    return writeSize(Call, Image, Image.dimensions());
  if (What == "dim")
    return writeDimensions(Call, Image);
  return std::nullopt;
}

std::optional<Id> writeImageBuiltin(const BuiltinCall &Call) {
  if (Call.Name == "__translate_sampler_initializer")
    return writeSampler(Call);
  auto *First = Call.size() ? dyn_cast<TargetExtType>(Call.type(0)) : nullptr;
  if (!First || First->getName() != "spirv.Image")
    return std::nullopt;
  ImageType Image(*First);
  StringRef Rest = Call.Name;
  if (Rest.consume_front("get_image_"))
    return writeQuery(Call, Image, Rest);
  if (Rest.starts_with("read_image"))
    return writeRead(Call, Image);
  if (Rest.starts_with("write_image"))
    return writeWrite(Call);
  return std::nullopt;
}

} // namespace oclc::spirv
