// Pipes and device-side enqueue become the calls that Clang makes for them.

#include "Frontend/SPIRV/Step.h"
#include "Program/KernelInfo.h"
#include "SPIRV/EnqueueTable.h"

using namespace llvm;

namespace oclc::spirv {

static Value *callPlain(const Step &S, const Twine &Name,
                        ArrayRef<Value *> Arguments) {
  auto Types = map_to_vector(Arguments, std::mem_fn(&Value::getType));
  return S.callSymbol(Name.str(), FunctionType::get(S.Result, Types, false),
                      Arguments);
}

/// Operand \p N, with integers as `uint` and pointers generic.
static Value *operand(const Step &S, size_t N) {
  Value *V = S.value(N);
  if (V->getType()->isPointerTy())
    return S.B.CreateAddrSpaceCast(V, S.B.getPtrTy(GenericSpace));
  return V->getType()->isIntegerTy() ? S.word(N).Value : V;
}

static SmallVector<Value *> operands(const Step &S, size_t First) {
  SmallVector<Value *> All;
  for (size_t N = First; N < S.I.Operands.size(); ++N)
    All.push_back(operand(S, N));
  return All;
}

Value *readPipe(const Step &S) {
  if (S.I.Op == spv::OpIsValidReserveId)
    return S.call("is_valid_reserve_id", {S.value(0)});
  for (const PipeFunction &Row : PipeFunctions) {
    if (S.I.Op == Row.InGroup && Row.InGroup != spv::OpNop)
      return callPlain(S, "__" + groupPrefix(S) + Row.Name, operands(S, 1));
    if (S.I.Op != Row.Alone)
      continue;
    auto *Pipe = dyn_cast<TargetExtType>(S.value(0)->getType());
    bool Writes =
        Pipe && is_contained(Pipe->int_params(), spv::AccessQualifierWriteOnly);
    if (!Writes || !Row.Name.ends_with("_ro"))
      return callPlain(S, "__" + Row.Name, operands(S, 0));
  }
  return nullptr;
}

/// The layout is ndrange_t's: the dimensions, then offsets, global sizes and
/// local sizes.
static Value *readRange(const Step &S) {
  Builder &B = S.B;
  Type *Size = B.getIntPtrTy(S.Reader.M.getDataLayout());
  AllocaInst *Range = S.Reader.temporary(ArrayType::get(Size, 10));
  B.CreateStore(Constant::getNullValue(Range->getAllocatedType()), Range);
  auto *Array = dyn_cast<ArrayType>(S.value(0)->getType());
  B.CreateStore(B.getInt32(Array ? Array->getNumElements() : 1), Range);
  if ((Array && Array->getNumElements() > 3) || !S.Result->isSized() ||
      S.Reader.M.getDataLayout().getTypeAllocSize(S.Result) !=
          *Range->getAllocationSize(S.Reader.M.getDataLayout()))
    return S.Reader.fail("invalid SPIR-V: OpBuildNDRange makes no ndrange_t");
  for (auto [Operand, Place] : {std::pair(2, 1), {0, 4}, {1, 7}})
    B.CreateStore(S.value(Operand), B.CreateConstGEP1_32(Size, Range, Place));
  return B.CreateAlignedLoad(S.Result, Range, Range->getAlign());
}

/// Some producers give the range's address, and not its value.
static Value *rangeAt(const Step &S, size_t N) {
  Value *Range = S.value(N);
  if (Range->getType()->isPointerTy())
    Range = S.B.CreateLoad(S.Reader.pointee(S.I[N]), Range);
  AllocaInst *Copy = S.Reader.temporary(Range->getType());
  S.B.CreateStore(Range, Copy);
  return Copy;
}

/// Appends the function and the captures, from the four operands at \p N. The
/// captures become a variable, from which later steps learn their size.
static void appendBlock(const Step &S, size_t N,
                        SmallVectorImpl<Value *> &Arguments) {
  Builder &B = S.B;
  uint64_t Size = S.Reader.integer(S.I[N + 2]);
  MaybeAlign Alignment = alignmentOf(S.Reader.integer(S.I[N + 3]));
  AllocaInst *Copy = S.Reader.temporary(ArrayType::get(B.getInt8Ty(), Size));
  Copy->setAlignment(Alignment.valueOrOne());
  B.CreateMemCpy(Copy, Alignment, S.value(N + 1), Alignment, Size);
  Arguments.append(
      {operand(S, N), B.CreateAddrSpaceCast(Copy, B.getPtrTy(GenericSpace))});
}

static Value *readEnqueueKernel(const Step &S) {
  constexpr size_t BlockAt = 6, FirstSize = BlockAt + 4;
  SmallVector<Value *> Arguments = {operand(S, 0), operand(S, 1),
                                    rangeAt(S, 2), operand(S, 3),
                                    operand(S, 4), operand(S, 5)};
  appendBlock(S, BlockAt, Arguments);
  Type *Size = S.B.getIntPtrTy(S.Reader.M.getDataLayout());
  size_t Count = S.I.Operands.size() - FirstSize;
  auto *Block = dyn_cast<Function>(S.value(BlockAt));
  if (!Block || Block->arg_size() != Count + 1)
    return S.Reader.fail(
        "invalid SPIR-V: OpEnqueueKernel needs a size for each local argument");
  AllocaInst *Sizes =
      S.Reader.temporary(ArrayType::get(Size, std::max<size_t>(Count, 1)));
  for (size_t I = 0; I < Count; ++I) {
    Value *Bytes = S.value(FirstSize + I);
    // Khronos's translator gives the size's address.
    if (Bytes->getType()->isPointerTy())
      Bytes = S.B.CreateLoad(Size, Bytes);
    S.B.CreateStore(S.B.CreateZExtOrTrunc(Bytes, Size),
                    S.B.CreateConstGEP1_32(Size, Sizes, I));
  }
  Arguments.append({S.B.getInt32(Count), Sizes});
  return callPlain(S, "__enqueue_kernel_events_varargs", Arguments);
}

Value *readEnqueue(const Step &S) {
  switch (S.I.Op) {
  case spv::OpBuildNDRange:
    return readRange(S);
  case spv::OpEnqueueKernel:
    return readEnqueueKernel(S);
  case spv::OpEnqueueMarker:
    return callPlain(
        S, "_Z14enqueue_marker9ocl_queuejPU3AS4K12ocl_clkeventPU3AS4S0_",
        operands(S, 0));
  case spv::OpCaptureEventProfilingInfo:
    return S.call(
        "capture_event_profiling_info",
        {S.value(0), S.word(1).Value, {S.value(2), S.B.getVoidTy(), false}});
  default:
    break;
  }
  if (const auto *Row =
          findRow(EventFunctions, &EnqueueFunction::Instruction, S.I.Op))
    return S.call(Row->Name, to_vector_of<BuiltinArgument>(operands(S, 0)));
  const auto *Row =
      findRow(BlockQueries, &EnqueueFunction::Instruction, S.I.Op);
  if (!Row)
    return nullptr;
  SmallVector<Value *> Arguments;
  if (Row->Name.contains("ndrange"))
    Arguments.push_back(rangeAt(S, 0));
  appendBlock(S, Arguments.size(), Arguments);
  return callPlain(S, Row->Name, Arguments);
}

} // namespace oclc::spirv
