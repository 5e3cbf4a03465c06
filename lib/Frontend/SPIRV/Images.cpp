// Images and samplers.

#include "Frontend/SPIRV/Step.h"
#include "SPIRV/MemoryTable.h"
#include "SPIRV/Types.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace oclc::spirv {

Value *readSampler(const Step &S) {
  constexpr uint32_t Nearest = 0x10;
  Value *Bits = S.B.getInt32(S.I[0] << 1 | S.I[1] | Nearest << S.I[2]);
  return S.callSymbol("__translate_sampler_initializer",
                      FunctionType::get(S.Result, Bits->getType(), false),
                      Bits);
}

/// The image and the sampler in the first operand.
static BuiltinArguments partsOf(const Step &S) {
  const ParsedInstruction &Pair = S.Reader.In.definition(S.I[0]);
  if (Pair.Op != spv::OpSampledImage)
    return {S.value(0)};
  return {S.Reader.value(Pair[0]), S.Reader.value(Pair[1])};
}

/// \p V with as many elements as \p Shape has.
static Value *reshape(Builder &B, Value *V, Type *Shape) {
  auto *From = dyn_cast<FixedVectorType>(V->getType());
  auto *To = dyn_cast<FixedVectorType>(Shape);
  if (!To)
    return From ? B.CreateExtractElement(V, uint64_t(0)) : V;
  if (!From)
    return B.CreateVectorSplat(To->getNumElements(), V);
  if (From->getNumElements() == To->getNumElements())
    return V;
  auto Mask = to_vector(seq<int>(To->getNumElements()));
  return B.CreateShuffleVector(V, Constant::getNullValue(From), Mask);
}

static Type *withWidth(Type *Type, unsigned Width) {
  Type = Type->getScalarType();
  return Width == 1 ? Type : FixedVectorType::get(Type, Width);
}

/// Reads or writes a texel, which is the third operand of a write.
static Value *readAccess(const Step &S, BuiltinArguments Arguments,
                         const ImageType &Image) {
  Builder &B = S.B;
  bool Writes = S.I.Op == spv::OpImageWrite;
  unsigned Count = PowerOf2Ceil(Image.dimensions() + Image.IsArray);
  Arguments.push_back(
      reshape(B, S.value(1), withWidth(S.value(1)->getType(), Count)));

  // A level, a gradient or a sample. OpenCL C has a level of 0 without asking.
  for (Id Extra : S.I.from(3 + Writes))
    if (Value *V = S.Reader.value(Extra);
        !(S.I[2 + Writes] & spv::ImageOperandsLodMask) ||
        !PatternMatch::match(V, PatternMatch::m_Zero()))
      Arguments.push_back(V);

  // Unless an operand gives the sign, the image's format does.
  bool IsSigned = !(S.I[2 + Writes] & spv::ImageOperandsZeroExtendMask);
  Type *Texel = withWidth(Writes ? S.value(2)->getType() : S.Result,
                          Image.IsDepth ? 1 : 4);
  StringRef Suffix = Texel->getScalarType()->isHalfTy() ? "h"
                     : Texel->isFPOrFPVectorTy()        ? "f"
                     : IsSigned                         ? "i"
                                                        : "ui";
  if (!Writes)
    return reshape(B, S.call("read_image" + Suffix, Texel, Arguments),
                   S.Result);
  Arguments.emplace_back(reshape(B, S.value(2), Texel), IsSigned);
  return S.call("write_image" + Suffix, Arguments);
}

static Value *readSize(const Step &S, const ImageType &Image) {
  Builder &B = S.B;
  Value *Result = PoisonValue::get(S.Result);
  for (unsigned N = 0; N < Image.dimensions() + Image.IsArray; ++N) {
    Value *Size =
        N < Image.dimensions()
            ? S.call("get_image_" + ImageAxes[N], B.getInt32Ty(), {S.value(0)})
            : S.call("get_image_array_size",
                     B.getIntPtrTy(S.Reader.M.getDataLayout()), {S.value(0)});
    Size = B.CreateZExtOrTrunc(Size, S.Result->getScalarType());
    Result =
        S.Result->isVectorTy() ? B.CreateInsertElement(Result, Size, N) : Size;
  }
  return Result;
}

Value *readImage(const Step &S) {
  if (const auto *Row = findRow(ImageProperties, &ImageProperty::Op, S.I.Op)) {
    Value *Number =
        S.call("get_image_" + Row->Name, S.B.getInt32Ty(), {S.value(0)});
    return S.B.CreateZExtOrTrunc(
        S.B.CreateSub(Number, S.B.getInt32(Row->First)), S.Result);
  }
  bool IsSize =
      S.I.Op == spv::OpImageQuerySize || S.I.Op == spv::OpImageQuerySizeLod;
  if (!IsSize && !is_contained({spv::OpImage, spv::OpImageSampleExplicitLod,
                                spv::OpImageRead, spv::OpImageWrite},
                               S.I.Op))
    return nullptr;
  BuiltinArguments Parts = partsOf(S);
  auto *Type = dyn_cast<TargetExtType>(Parts[0].Value->getType());
  if (!Type || Type->getName() != "spirv.Image")
    return S.Reader.fail("invalid SPIR-V: %" + Twine(S.I[0]) +
                         " is not an image");
  if (S.I.Op == spv::OpImage)
    return Parts[0].Value;
  return IsSize ? readSize(S, ImageType(*Type))
                : readAccess(S, Parts, ImageType(*Type));
}

} // namespace oclc::spirv
