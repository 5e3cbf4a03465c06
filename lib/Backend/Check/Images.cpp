// A texel outside an image is undefined unless a sampler says how to address
// it. A sampler always clamps the layer of an array. Of the texels that a
// filter mixes, only the nearest is checked.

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

static Value *hashOf(Emitter &E, Value *Color) {
  Value *Bits = E.B.CreateBitCast(Color, shadowType(Color->getType()));
  auto *Vector = dyn_cast<FixedVectorType>(Bits->getType());
  if (!Vector)
    return Bits;
  Values Channels;
  for (unsigned Index = 0; Index < Vector->getNumElements(); ++Index)
    Channels.push_back(E.B.CreateExtractElement(Bits, Index));
  return E.hash(Channels);
}

/// The index of the texel that covers \p At, which is a float.
static Value *floorOf(IRBuilderBase &B, Value *At, Value *IfHuge) {
  Type *T = At->getType();
  At = B.CreateSelect(
      B.CreateFCmpOLT(B.CreateUnaryIntrinsic(Intrinsic::fabs, At),
                      ConstantFP::get(T, 0x1p30)),
      At, IfHuge);
  Value *Cut = B.CreateFPToSI(At, B.getInt32Ty());
  return B.CreateSub(Cut,
                     B.CreateZExt(B.CreateFCmpOLT(At, B.CreateSIToFP(Cut, T)),
                                  B.getInt32Ty()));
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
    bool IsLayer = D == Dimensions;
    unsigned Axis = IsLayer ? 2 : D;
    Value *Size = B.CreateLoad(
        B.getInt32Ty(),
        B.CreatePtrAdd(Descriptor, B.getInt64(offsetof(ImageDescriptor, Width) +
                                              Axis * sizeof(int))));
    if (At->getType()->isFloatTy()) {
      auto Real = [&](double X) { return ConstantFP::get(At->getType(), X); };
      Value *End = B.CreateSIToFP(Size, At->getType());
      // 1 is the far edge, at which programs commonly end.
      Value *Scaled =
          B.CreateSelect(B.CreateFCmpOEQ(At, Real(1)),
                         B.CreateFSub(End, Real(1)), B.CreateFMul(At, End));
      At = IsLayer ? B.CreateFAdd(At, Real(0.5))
                   : B.CreateSelect(B.CreateIsNotNull(B.CreateAnd(
                                        Sampler, NormalizedCoordinates)),
                                    Scaled, At);
      At = floorOf(B, At, End);
    }
    if (IsLayer && Sampler)
      At = B.CreateBinaryIntrinsic(
          Intrinsic::smin,
          B.CreateBinaryIntrinsic(Intrinsic::smax, At, B.getInt32(0)),
          B.CreateSub(Size, B.getInt32(1)));
    Texel[Axis] = B.CreateSExt(At, B.getInt64Ty());
    IsOutside = E.either(IsOutside, B.CreateICmpUGE(At, Size));
  }
  Bits.faultIf(IsUnset, SiteKind::UninitializedAddress, Coordinates);
  SmallVector<uint32_t, 2> Objects = Pointers.objectsOf(Image);
  E.faultIf(Sampler ? E.both(IsOutside,
                             B.CreateIsNull(B.CreateAnd(Sampler, AddressMode)))
                    : IsOutside,
            {.Kind = SiteKind::Texel,
             .Builtin = Name.str(),
             .Objects = {Objects.begin(), Objects.end()}},
            Texel);

  Value *Color = Call.getArgOperand(Call.arg_size() - 1);
  Value *IsWatched = B.CreateIsNotNull(E.constant(
      offsetof(Thread, WatchesTexels) + Writes * sizeof(Thread::Word)));
  E.when(
      E.both(IsWatched, B.CreateNot(IsOutside)),
      [&] {
        E.callForItem(
            offsetof(Thread, Texel),
            E.addSite({.Kind = Writes ? SiteKind::Write : SiteKind::Read}),
            {Descriptor, Texel[0], Texel[1], Texel[2],
             Writes ? hashOf(E, Color) : B.getInt64(0)});
      },
      /*IsRare=*/true);
  // An image may have no other channel.
  if (Writes)
    Bits.faultIf(Bits.any(Element(Bits.of(Color), 0)),
                 SiteKind::UninitializedStore, Color);
}

} // namespace oclc::check
