#include "Backend/Check/Calls.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Backend/Check/Atomics.h"
#include "Backend/Check/Flatten.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace oclc::check {

/// Only the sub-group functions that the whole sub-group must reach.
static std::optional<SiteKind> meetingKind(StringRef Name) {
  if (Name == "wait_group_events")
    return SiteKind::Wait;
  if (Name.ends_with("_pipe"))
    Name.consume_front("__");
  Name.consume_front("intel_");
  if (Name == "barrier" || Name.starts_with("work_group_"))
    return SiteKind::GroupMeeting;
  if (Name.consume_front("sub_group_") &&
      (is_contained({"barrier", "all", "any", "broadcast"}, Name) ||
       Name.starts_with("reduce_") || Name.starts_with("scan_") ||
       Name.starts_with("block_") || Name.ends_with("_pipe")))
    return SiteKind::SubGroupMeeting;
  return std::nullopt;
}

bool isMeeting(const Instruction &I) { return bool(meetingKind(builtinOf(I))); }

/// Those that must be the same for all, as far as they are numbers or
/// addresses.
static Values uniformArguments(CallInst &Call, StringRef Name) {
  Values All(Call.args());
  if (Name == "wait_group_events" || Name.contains("_block_write"))
    All.pop_back();
  else if (!Name.ends_with("barrier") && !Name.contains("_block_read"))
    // The first argument of a collective is the work-item's own.
    All.erase(All.begin());
  erase_if(All, [](Value *V) { return !V->getType()->isIntOrPtrTy(); });
  return All;
}

static void reportCopy(Emitter &E, CallInst &Call, StringRef Name) {
  Value *Event =
      E.callForItem(offsetof(Thread, Copy),
                    E.addSite({.Kind = SiteKind::Copy, .Builtin = Name.str()}),
                    {E.hash(Values(drop_end(Call.args()))),
                     Call.getArgOperand(Call.arg_size() - 1)},
                    Call.getType());
  Call.replaceAllUsesWith(Event);
}

static void reportEvents(Emitter &E, CallInst &Wait, Value *At) {
  IRBuilder<> &B = E.B;
  Value *Count = Wait.getArgOperand(0);
  E.when(B.CreateICmpSGT(Count, B.getInt32(0)), [&] {
    Instruction *After = &*B.GetInsertPoint();
    auto [Body, Index] =
        SplitBlockAndInsertSimpleForLoop(Count, After->getIterator());
    B.SetInsertPoint(Body);
    B.SetCurrentDebugLocation(Wait.getDebugLoc());
    Type *Event = TargetExtType::get(B.getContext(), "spirv.Event");
    E.callForItem(
        offsetof(Thread, Await), At,
        B.CreateLoad(
            Event, B.CreateGEP(B.getInt64Ty(), Wait.getArgOperand(1), Index)));
    B.SetInsertPoint(After);
  });
  B.SetInsertPoint(&Wait);
}

static void reportMeeting(Emitter &E, CallInst &Call, StringRef Name,
                          SiteKind Kind) {
  IRBuilder<> &B = E.B;
  Value *At = E.addSite({.Kind = Kind, .Builtin = Name.ltrim('_').str()});
  bool IsBarrier = Name.ends_with("barrier");
  Value *Flags = IsBarrier ? Call.getArgOperand(0) : B.getInt32(0);
  auto Fence = [&](MemoryOrder Order) {
    if (!IsBarrier || Call.arg_size() < 2)
      return;
    Value *Scope = Call.getArgOperand(1);
    // What a narrower scope adds to a barrier, the barrier does itself.
    E.when(B.CreateICmpULT(B.CreateSub(Scope, B.getInt32(DeviceScope)),
                           B.getInt32(2)),
           [&] { emitFence(E, Flags, B.getInt32(Order), Scope); });
  };
  if (Kind == SiteKind::Wait)
    reportEvents(E, Call, At);
  Fence(Acquire);
  Value *Hash = E.hash(uniformArguments(Call, Name));
  Value *Arrival = B.CreateInBoundsGEP(
      B.getInt64Ty(),
      E.constant(offsetof(Thread, Arrivals) +
                     (Kind == SiteKind::SubGroupMeeting) * sizeof(void *),
                 B.getPtrTy(GlobalSpace)),
      E.item());
  B.CreateStore(
      B.CreateOr(B.CreateAnd(Hash, ~SiteMask), B.CreateAdd(At, B.getInt64(1))),
      Arrival);
  // The library's functions for blocks wait for nobody.
  if (Name.contains("_block_"))
    createStop(B, Primitive::SubGroupBarrier);
  B.SetInsertPoint(Call.getNextNode());
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  E.when(
      B.CreateIsNotNull(B.CreateLoad(B.getInt64Ty(), Arrival)),
      [&] { E.callForItem(offsetof(Thread, Leave), At, Flags); },
      /*IsRare=*/true);
  Fence(AcquireRelease);
}

void reportMeetings(Emitter &E) {
  for (Instruction *I : E.instructions()) {
    StringRef Name = builtinOf(*I);
    E.B.SetInsertPoint(I);
    if (Name.starts_with("async_work_group_") && I->getType()->isTargetExtTy())
      reportCopy(E, *cast<CallInst>(I), Name);
    else if (std::optional<SiteKind> Kind = meetingKind(Name))
      reportMeeting(E, *cast<CallInst>(I), Name, *Kind);
  }
}

} // namespace oclc::check
