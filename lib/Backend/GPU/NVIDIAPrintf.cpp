// printf becomes the driver's vprintf, which takes its arguments packed in
// memory. That misreads vectors and narrow integers, so each element becomes a
// conversion of its own, of a 64-bit value:
//
//   printf("%v2hhd", c)   =>   vprintf("%ld,%ld", {(long)c.x, (long)c.y})
//
// A format that does not fit its arguments prints nothing and gives -1.

#include "Backend/GPU/Stages.h"

#include "Program/PrintfFormat.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace oclc::nvidia {
namespace {

/// One call of vprintf.
struct Piece {
  static constexpr size_t MaxArguments = 32;

  std::string Format;
  SmallVector<Value *> Arguments;
};

class Translator {
public:
  explicit Translator(CallInst &Call)
      : B(&Call), Rest(drop_begin(Call.args())) {}

  bool translate(StringRef Format) {
    for (ArrayRef Arguments(Rest); !Format.empty();) {
      if (Format.consume_front("%%")) {
        Pieces.back().Format += "%%";
      } else if (Format.front() != '%') {
        Pieces.back().Format += Format.front();
        Format = Format.drop_front();
      } else {
        std::optional<PrintfConversion> Spec = takeConversion(Format);
        if (!Spec || Arguments.empty() ||
            !add(*Spec, Arguments.consume_front()))
          return false;
      }
    }
    return true;
  }

  /// Returns what printf would.
  Value *print() {
    Value *Results = B.getInt32(0);
    for (const Piece &Each : Pieces)
      Results = B.CreateOr(print(Each), Results);
    return B.CreateAShr(Results, 31);
  }

private:
  bool add(const PrintfConversion &Spec, Value *Argument) {
    const auto *Vector = dyn_cast<FixedVectorType>(Argument->getType());
    if ((Vector ? Vector->getNumElements() : 1) < Spec.Elements)
      return false;
    for (unsigned I = 0; I < Spec.Elements; ++I) {
      Value *Element =
          widen(Spec, Vector ? B.CreateExtractElement(Argument, I) : Argument);
      if (!Element)
        return false;
      if (Pieces.back().Arguments.size() == Piece::MaxArguments)
        Pieces.emplace_back();
      Pieces.back().Arguments.push_back(Element);
      Pieces.back().Format +=
          ((I ? "," : "") + Spec.Prefix +
           (Element->getType()->isIntegerTy(64) ? "l" : "") +
           Twine(Spec.Specifier))
              .str();
    }
    return true;
  }

  Value *widen(const PrintfConversion &Spec, Value *Element) {
    Type *T = Element->getType();
    if (Spec.isFloat())
      return T->isFloatingPointTy() ? B.CreateFPExt(Element, B.getDoubleTy())
                                    : nullptr;
    if (Spec.Specifier == 's' || Spec.Specifier == 'p')
      return T->isIntOrPtrTy() ? toPointer(Element) : nullptr;
    if (!T->isIntOrPtrTy() || !StringRef("cdiouxX").contains(Spec.Specifier))
      return nullptr;
    if (T->isPointerTy())
      Element = B.CreatePtrToInt(Element, B.getInt64Ty());
    if (Spec.Specifier == 'c')
      return B.CreateZExtOrTrunc(Element, B.getInt32Ty());
    unsigned Size = Element->getType()->getIntegerBitWidth() / 8;
    return B.CreateIntCast(
        B.CreateTrunc(Element, B.getIntNTy(Spec.integerBits(Size))),
        B.getInt64Ty(), Spec.Specifier == 'd' || Spec.Specifier == 'i');
  }

  Value *toPointer(Value *V) {
    Type *Generic = B.getPtrTy(GenericSpace);
    return V->getType()->isPointerTy() ? B.CreateAddrSpaceCast(V, Generic)
                                       : B.CreateIntToPtr(V, Generic);
  }

  Value *print(const Piece &What) {
    Function &F = *B.GetInsertBlock()->getParent();
    auto *Packed = StructType::get(
        F.getContext(),
        to_vector(map_range(What.Arguments, std::mem_fn(&Value::getType))));
    AllocaInst *Data =
        IRBuilder<>(&F.getEntryBlock().front()).CreateAlloca(Packed);
    Data->setAlignment(Align(8));
    for (auto [Index, Argument] : enumerate(What.Arguments))
      B.CreateStore(Argument, B.CreateStructGEP(Packed, Data, Index));
    Value *Format =
        toPointer(B.CreateGlobalString(What.Format, "format", GlobalSpace));
    return B.CreateCall(
        F.getParent()->getOrInsertFunction("__oclc_vprintf", B.getInt32Ty(),
                                           Format->getType(), Data->getType()),
        {Format, Data});
  }

  IRBuilder<> B;
  SmallVector<Value *> Rest;
  SmallVector<Piece, 1> Pieces{1};
};

} // namespace

void lowerPrintf(Module &M) {
  for (CallInst *Call : callsTo(M, "printf")) {
    StringRef Format;
    getConstantStringInfo(Call->getArgOperand(0), Format);
    Translator Printer(*Call);
    replaceInstruction(*Call, Printer.translate(Format)
                                  ? Printer.print()
                                  : Constant::getAllOnesValue(Call->getType()));
  }
}

} // namespace oclc::nvidia
