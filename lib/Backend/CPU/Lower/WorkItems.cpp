// Expresses ids through the work-item's position in its row, so that shape
// analysis has one source of strides. In the linear layout they are quotients
// and remainders of that position, which the guarded rules see through.

#include "Backend/CPU/Lower/Lower.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Program/KernelInfo.h"
#include "Program/LaunchABI.h"

using namespace llvm;

namespace oclc {

void foldGroupSize(Function &F, const KernelInfo &Kernel) {
  if (!Kernel.RequiredGroupSize[0])
    return;
  for (const PrimitiveCall &Each : primitiveCalls(F)) {
    Type *T = Each.Call->getType();
    if (Each.Which == Primitive::EnqueuedLocalSize ||
        (Each.Which == Primitive::LocalSize && Kernel.NeedsUniformGroups))
      Each.replaceWith(
          ConstantInt::get(T, Kernel.RequiredGroupSize[Each.dimension()]));
    else if (Each.Which == Primitive::LocalId &&
             Kernel.RequiredGroupSize[Each.dimension()] == 1)
      Each.replaceWith(ConstantInt::get(T, 0));
  }
}

GroupUse findGroupUse(Function &F, Effects AsWritten) {
  // Both forms must lay out the work-items of a sum alike.
  GroupUse Use = {.SubGroups = AsWritten.SumsGroup && AsWritten.UsesSubGroups,
                  .SumsGroup = AsWritten.SumsGroup};
  for (const PrimitiveCall &Each : primitiveCalls(F)) {
    switch (Each.Which) {
    case Primitive::GlobalId:
      Use.Rows |= Each.dimension() > 0;
      break;
    case Primitive::LocalId:
      Use.LocalIds[Each.dimension()] = Use.Any = true;
      break;
    case Primitive::GroupId:
      Use.Rows |= Each.dimension() > 0;
      Use.Any = true;
      break;
    case Primitive::SubGroupWidth:
    case Primitive::SubGroupLane:
    case Primitive::SubGroupBarrier:
    case Primitive::Ballot:
    case Primitive::Shuffle:
    case Primitive::LaneReduce:
      Use.SubGroups = Use.Any = true;
      break;
    case Primitive::LocalSize:
    case Primitive::EnqueuedLocalSize:
    case Primitive::NumGroups:
    case Primitive::Barrier:
      Use.Any = true;
      break;
    case Primitive::GroupReduce:
    case Primitive::GroupScan:
      Use.Collectives = Use.Any = true;
      break;
    default:
      break;
    }
  }
  return Use;
}

unsigned narrowWidth(const KernelInfo &Kernel, const GroupUse &Use,
                     const SIMDTarget &Target, unsigned Forced) {
  if (Use.SubGroups)
    return Kernel.SubGroupSize;
  return Forced ? std::min(Forced, Target.lanes()) : Target.lanes();
}

static Value *localId(IRBuilderBase &B, unsigned Dimension, bool IsLinear) {
  if (!IsLinear)
    return Dimension == 0 ? createQuery(B, Primitive::Position)
                          : createQuery(B, Primitive::RowId, Dimension);
  auto Narrow = [&](Value *V) { return B.CreateTrunc(V, B.getInt32Ty()); };
  Value *Id = Narrow(createQuery(B, Primitive::Position));
  for (unsigned Below = 0; Below < Dimension; ++Below)
    Id = B.CreateUDiv(Id, Narrow(createQuery(B, Primitive::LocalSize, Below)));
  if (Dimension < 2)
    Id = B.CreateURem(Id,
                      Narrow(createQuery(B, Primitive::LocalSize, Dimension)));
  return B.CreateZExt(Id, B.getInt64Ty());
}

/// Whether \p Pointer is less than the Launch's field at \p SizeField past
/// \p Base.
static Value *isWithin(IRBuilderBase &B, Value *Pointer, Primitive Base,
                       size_t SizeField) {
  Type *T = B.getInt64Ty();
  Value *Address = B.CreatePtrToInt(Pointer, T);
  Value *Distance =
      B.CreateSub(Address, B.CreatePtrToInt(createQuery(B, Base), T));
  return B.CreateICmpULT(
      Distance,
      loadLaunchField(B, createQuery(B, Primitive::LaunchBase), T, SizeField));
}

void lowerPointerTests(Function &F) {
  for (const PrimitiveCall &Each : primitiveCalls(F)) {
    if (Each.Which != Primitive::IsLocal && Each.Which != Primitive::IsPrivate)
      continue;
    IRBuilder<> B(Each.Call);
    Value *Pointer = Each.Call->getArgOperand(0);
    Value *Result = isWithin(B, Pointer, Primitive::LocalBase,
                             offsetof(Launch, PrivateOffset));
    if (Each.Which == Primitive::IsPrivate) {
      Value *InScratch = isWithin(B, Pointer, Primitive::ScratchBase,
                                  offsetof(Launch, ScratchSize));
      Result = B.CreateAnd(InScratch, B.CreateNot(Result));
    }
    Each.replaceWith(Result);
  }
}

void lowerWorkItems(Function &F, bool IsLinear, unsigned SubGroupSize) {
  for (const PrimitiveCall &Each : primitiveCalls(F)) {
    IRBuilder<> B(Each.Call);
    switch (Each.Which) {
    case Primitive::LocalId:
      Each.replaceWith(localId(B, Each.dimension(), IsLinear));
      break;
    case Primitive::GlobalId: {
      Value *Origin = createQuery(B, Primitive::GroupOrigin, Each.dimension());
      Each.replaceWith(
          B.CreateAdd(Origin, localId(B, Each.dimension(), IsLinear)));
      break;
    }
    case Primitive::SubGroupWidth:
      Each.replaceWith(B.getInt32(SubGroupSize));
      break;
    case Primitive::SubGroupLane:
      Each.replaceWith(
          B.CreateTrunc(createQuery(B, Primitive::Lane), B.getInt32Ty()));
      break;
    default:
      break;
    }
  }
}

} // namespace oclc
