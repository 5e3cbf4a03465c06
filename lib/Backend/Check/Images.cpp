// A texel outside an image is undefined unless a sampler says how to address
// it. A sampler always clamps the layer of an array.

#include "Backend/Check/Calls.h"

#include "Backend/Check/Flatten.h"
#include "Builtins/Mangling.h"
#include "Program/ImageABI.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc::check {

// A sampler's bits.
static constexpr uint64_t NormalizedCoordinates = 1, AddressMode = 0xe;

static Value *bitsOf(IRBuilderBase &B, Value *Handle, const MangledType &Type) {
  FunctionCallee Bits = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      mangleBuiltin({"__oclc_opaque_bits", {Type}}), B.getInt64Ty(),
      Handle->getType());
  auto *Callee = cast<Function>(Bits.getCallee());
  Callee->setDoesNotAccessMemory();
  Callee->setDoesNotThrow();
  Callee->setWillReturn();
  CallInst *Call = B.CreateCall(Bits, Handle);
  Call->setCallingConv(Callee->getCallingConv());
  return Call;
}

void checkTexel(Emitter &E, Origins &Pointers, Shadows &Bits, CallInst &Call) {
  StringRef Name = builtinOf(Call);
  bool Writes = Name.starts_with("write_image");
  if (!Writes && !Name.starts_with("read_image"))
    return;
  std::optional<BuiltinSignature> Signature =
      demangleBuiltin(Call.getCalledFunction()->getName());
  if (!Signature)
    return;
  IRBuilder<> &B = E.B;
  ArrayRef<MangledType> Parameters = Signature->Parameters;
  StringRef Shape = Parameters[0].Name;
  Value *Image = Call.getArgOperand(0);
  Value *Sampler = Parameters[1].Name == "ocl_sampler"
                       ? bitsOf(B, Call.getArgOperand(1), Parameters[1])
                       : nullptr;
  Value *Coordinates = Call.getArgOperand(Sampler ? 2 : 1);
  Value *Descriptor = B.CreateIntToPtr(bitsOf(B, Image, Parameters[0]),
                                       B.getPtrTy(ConstantSpace));
  auto Element = [&](Value *V, unsigned Index) {
    return V->getType()->isVectorTy() ? B.CreateExtractElement(V, Index) : V;
  };

  unsigned Dimensions = Shape.contains("3d") ? 3 : Shape.contains("2d") ? 2 : 1;
  Value *IsOutside = B.getFalse(), *IsUnset = B.getFalse();
  Values Texel(3, B.getInt64(0));
  for (unsigned D = 0; D < Dimensions + Shape.contains("array"); ++D) {
    Value *At = Element(Coordinates, D);
    IsUnset = E.either(IsUnset, Bits.any(Element(Bits.of(Coordinates), D)));
    if (D == Dimensions && Sampler)
      break;
    unsigned Axis = D == Dimensions ? 2 : D;
    Value *Size = B.CreateLoad(
        B.getInt32Ty(),
        B.CreatePtrAdd(Descriptor, B.getInt64(offsetof(ImageDescriptor, Width) +
                                              Axis * sizeof(int))));
    if (At->getType()->isFloatTy()) {
      // 1 is the far edge, at which programs commonly end.
      Value *Last = B.CreateSIToFP(Size, At->getType());
      Value *Scaled = B.CreateSelect(
          B.CreateFCmpOEQ(At, ConstantFP::get(At->getType(), 1)),
          ConstantFP::get(At->getType(), 0), B.CreateFMul(At, Last));
      At = B.CreateSelect(
          B.CreateIsNotNull(B.CreateAnd(Sampler, NormalizedCoordinates)),
          Scaled, At);
      Value *Cut = B.CreateSelect(
          B.CreateFCmpOLT(B.CreateUnaryIntrinsic(Intrinsic::fabs, At),
                          ConstantFP::get(At->getType(), 0x1p30)),
          At, Last);
      At = B.CreateSub(
          B.CreateFPToSI(Cut, B.getInt32Ty()),
          B.CreateZExt(B.CreateFCmpOLT(Cut, ConstantFP::get(At->getType(), 0)),
                       B.getInt32Ty()));
    }
    Texel[Axis] = B.CreateSExt(At, B.getInt64Ty());
    IsOutside = E.either(IsOutside, B.CreateICmpUGE(At, Size));
  }
  if (Sampler)
    IsOutside =
        E.both(IsOutside, B.CreateIsNull(B.CreateAnd(Sampler, AddressMode)));
  Site Outside = {.Kind = SiteKind::Texel, .Builtin = Name.str()};
  if (isa<Argument>(Image))
    Outside.Objects = {Pointers.objectFor(Image)};
  Bits.faultIf(IsUnset, SiteKind::UninitializedAddress, Coordinates);
  E.faultIf(IsOutside, std::move(Outside), Texel);
  // An image may have no other channel.
  if (Value *Color = Call.getArgOperand(Call.arg_size() - 1); Writes)
    Bits.faultIf(Bits.any(Element(Bits.of(Color), 0)),
                 SiteKind::UninitializedStore, Color);
}

} // namespace oclc::check
