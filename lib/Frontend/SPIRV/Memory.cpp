// Variables, pointers, loads, stores and copies.

#include "Frontend/SPIRV/Step.h"
#include "Program/KernelInfo.h"

using namespace llvm;

namespace oclc::spirv {
namespace {

struct MemoryAccess {
  /// Takes one set of memory operands off the front of \p Operands.
  MemoryAccess(const Step &S, Id Pointer, Words &Operands) {
    uint32_t Mask = Operands.empty() ? 0 : Operands.consume_front();
    IsVolatile = Mask & spv::MemoryAccessVolatileMask ||
                 S.Reader.In.has(Pointer, spv::DecorationVolatile);
    if (Mask & spv::MemoryAccessAlignedMask)
      Alignment = alignmentOf(Operands.consume_front());
  }

  bool IsVolatile;
  MaybeAlign Alignment;
};

} // namespace

static Value *readVariable(const Step &S) {
  AllocaInst *Variable =
      S.B.CreateAlloca(S.Reader.pointee(S.I.Result), nullptr,
                       S.Reader.Lines ? S.Reader.In.name(S.I.Result) : "");
  if (MaybeAlign Alignment = S.Reader.alignment(S.I.Result))
    Variable->setAlignment(*Alignment);
  if (S.I[1])
    S.B.CreateAlignedStore(S.value(1), Variable, Variable->getAlign());
  return Variable;
}

static Value *readLoad(const Step &S) {
  if (S.Reader.In.has(S.I[0], spv::DecorationBuiltIn))
    return readBuiltinVariable({S.Reader, S.Reader.In.definition(S.I[0])});
  Words Rest = S.I.from(1);
  MemoryAccess Access(S, S.I[0], Rest);
  return S.B.CreateAlignedLoad(S.Result, S.value(0), Access.Alignment,
                               Access.IsVolatile);
}

static Value *readStore(const Step &S) {
  Words Rest = S.I.from(2);
  MemoryAccess Access(S, S.I[0], Rest);
  return S.B.CreateAlignedStore(S.value(1), S.value(0), Access.Alignment,
                                Access.IsVolatile);
}

static Value *sizeOfPointee(const Step &S) {
  return S.B.getInt64(
      S.Reader.M.getDataLayout().getTypeAllocSize(S.Reader.pointee(S.I[0])));
}

static Value *readCopy(const Step &S) {
  bool IsSized = S.I.Op == spv::OpCopyMemorySized;
  Words Rest = S.I.from(2 + IsSized);
  MemoryAccess Target(S, S.I[0], Rest);
  MemoryAccess Source = Rest.empty() ? Target : MemoryAccess(S, S.I[1], Rest);
  return S.B.CreateMemCpy(S.value(0), Target.Alignment, S.value(1),
                          Source.Alignment,
                          IsSized ? S.size(2).Value : sizeOfPointee(S),
                          Target.IsVolatile || Source.IsVolatile);
}

static Value *readAccessChain(const Step &S, bool HasElement, bool InBounds) {
  Type *Pointee = S.Reader.pointee(S.I[0]), *Reached = Pointee;
  // In a constant, the translator leaves out the cast to a pointer to bytes.
  if (HasElement && S.I.Operands.size() == 2 &&
      S.Reader.pointee(S.I.Result)->isIntegerTy(8))
    Pointee = S.B.getInt8Ty();
  SmallVector<Value *> Indices = {HasElement ? S.value(1) : S.B.getInt32(0)};
  for (Id Index : S.I.from(1 + HasElement)) {
    Indices.push_back(Reached->isStructTy()
                          ? S.B.getInt32(S.Reader.integer(Index))
                          : S.Reader.value(Index));
    Reached = GetElementPtrInst::getTypeAtIndex(Reached, Indices.back());
    if (!Reached)
      return S.Reader.fail("invalid SPIR-V: %" + Twine(S.I.Result) +
                           " has an index that selects nothing");
  }
  return S.B.CreateGEP(Pointee, S.value(0), Indices, "", InBounds);
}

/// Either side may be a pointer, and the other side then a vector.
static Value *readBitcast(const Step &S) {
  Value *Source = S.value(0);
  if (Source->getType()->isPointerTy() && S.Result->isPointerTy())
    return S.B.CreateAddrSpaceCast(Source, S.Result);
  Type *Address = S.B.getIntPtrTy(S.Reader.M.getDataLayout());
  if (Source->getType()->isPointerTy())
    Source = S.B.CreatePtrToInt(Source, Address);
  if (S.Result->isPointerTy())
    return S.B.CreateIntToPtr(S.B.CreateBitCast(Source, Address), S.Result);
  return S.B.CreateBitCast(Source, S.Result);
}

/// The bits of an event or a queue can only be read from a variable.
static Value *readAddress(const Step &S) {
  Builder &B = S.B;
  Value *Source = S.value(0);
  if (!Source->getType()->isTargetExtTy())
    return B.CreatePtrToInt(Source, S.Result);
  Value *Variable = S.Reader.temporary(Source->getType());
  B.CreateStore(Source, Variable);
  return B.CreateZExtOrTrunc(
      B.CreateLoad(B.getIntPtrTy(S.Reader.M.getDataLayout()), Variable),
      S.Result);
}

static Value *readCheckedCast(const Step &S) {
  Value *Pointer = S.value(0);
  return S.callSymbol(S.I[1] == spv::StorageClassFunction    ? "__to_private"
                      : S.I[1] == spv::StorageClassWorkgroup ? "__to_local"
                                                             : "__to_global",
                      FunctionType::get(S.Result, Pointer->getType(), false),
                      Pointer);
}

static Value *readDifference(const Step &S) {
  Builder &B = S.B;
  Value *Left = S.value(0);
  return B.CreateSExtOrTrunc(
      B.CreatePtrDiff(S.Reader.pointee(S.I[0]), Left, S.value(1)), S.Result);
}

static Value *readWait(const Step &S) {
  // Only the generic overload is declared in every version of OpenCL C.
  Value *Events =
      S.B.CreateAddrSpaceCast(S.value(2), S.B.getPtrTy(GenericSpace));
  Type *Event = TargetExtType::get(S.B.getContext(), "spirv.Event");
  return S.call("wait_group_events", {S.word(1).Value, {Events, Event, true}});
}

Value *readMemory(const Step &S) {
  Builder &B = S.B;
  switch (S.I.Op) {
  case spv::OpVariable:
    return readVariable(S);
  case spv::OpLoad:
    return readLoad(S);
  case spv::OpStore:
    return readStore(S);
  case spv::OpCopyMemory:
  case spv::OpCopyMemorySized:
    return readCopy(S);
  case spv::OpAccessChain:
  case spv::OpInBoundsAccessChain:
    return readAccessChain(S, false, S.I.Op == spv::OpInBoundsAccessChain);
  case spv::OpPtrAccessChain:
  case spv::OpInBoundsPtrAccessChain:
    return readAccessChain(S, true, S.I.Op == spv::OpInBoundsPtrAccessChain);
  case spv::OpBitcast:
    return readBitcast(S);
  case spv::OpConvertPtrToU:
    return readAddress(S);
  case spv::OpConvertUToPtr:
    return B.CreateIntToPtr(S.value(0), S.Result);
  case spv::OpCrossWorkgroupCastToPtrINTEL:
  case spv::OpPtrCastToCrossWorkgroupINTEL:
  case spv::OpPtrCastToGeneric:
  case spv::OpGenericCastToPtr:
    return B.CreateAddrSpaceCast(S.value(0), S.Result);
  case spv::OpGenericCastToPtrExplicit:
    return readCheckedCast(S);
  case spv::OpGenericPtrMemSemantics:
    return B.CreateShl(S.call("get_fence", {{S.value(0), B.getVoidTy(), true}}),
                       spv::MemorySemanticsWorkgroupMemoryShift);
  case spv::OpPtrDiff:
    return readDifference(S);
  case spv::OpSizeOf:
    return B.CreateZExtOrTrunc(sizeOfPointee(S), S.Result);
  case spv::OpGroupAsyncCopy:
    return S.call("async_work_group_strided_copy",
                  {S.argument(1), S.argument(2).toConst(), S.size(3), S.size(4),
                   S.value(5)});
  case spv::OpGroupWaitEvents:
    return readWait(S);
  default:
    return nullptr;
  }
}

} // namespace oclc::spirv
