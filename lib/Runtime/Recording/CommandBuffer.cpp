#include "Runtime/Recording/CommandBuffer.h"

using namespace llvm;

namespace oclc::runtime {

bool LaunchState::hasAllArguments() const {
  return all_of(Frozen->Arguments.Bindings,
                [](const Kernel::Binding &Entry) { return Entry.IsSet; });
}

Action LaunchState::check(Checks &Call, bool MayLackArguments) const {
  if (Call.failed())
    return nullptr;
  if (MayLackArguments && !hasAllArguments()) {
    Call.check(checkGroupSize(*Frozen, Range));
    return nullptr;
  }
  // The trial launch holds the memory objects. Each replay prepares its own, as
  // a launch adapts to how the earlier ones went.
  Command Trial =
      launchKernel(Call, CL_COMMAND_NDRANGE_KERNEL, Frozen.get(), Range);
  if (!Trial.Work)
    return nullptr;
  return [Self = *this, Target = &Call.device(), Held = std::move(Trial.Work)] {
    Command Launch{};
    if (Status Error = prepareLaunch(*Self.Frozen, Self.Range, *Target, Launch))
      return Error;
    return Launch.Work();
  };
}

cl_command_buffer_state_khr CommandBuffer::state() {
  std::lock_guard Guard(Lock);
  if (!IsFinal)
    return CL_COMMAND_BUFFER_STATE_RECORDING_KHR;
  return Incomplete ? CL_COMMAND_BUFFER_STATE_FINALIZED_KHR
                    : CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR;
}

static Status requireRecording(bool IsFinal) {
  return require(!IsFinal, CL_INVALID_OPERATION,
                 "the command buffer has been finalized");
}

Status CommandBuffer::checkRecording() {
  std::lock_guard Guard(Lock);
  return requireRecording(IsFinal);
}

cl_sync_point_khr CommandBuffer::lastSyncPoint() {
  std::lock_guard Guard(Lock);
  return Recorded->size();
}

Status CommandBuffer::record(Action Work, Ref<MutableCommand> Launch,
                             cl_sync_point_khr *PointOut) {
  std::lock_guard Guard(Lock);
  if (Status Error = requireRecording(IsFinal))
    return Error;
  if (Launch) {
    Launch->Index = Recorded->size();
    Incomplete += !Launch->Current.hasAllArguments();
    Launches.push_back(std::move(Launch));
  }
  Recorded->push_back(std::make_shared<Action>(std::move(Work)));
  if (PointOut)
    *PointOut = Recorded->size();
  return {};
}

Status CommandBuffer::finalize() {
  std::lock_guard Guard(Lock);
  return requireRecording(std::exchange(IsFinal, true));
}

LaunchState CommandBuffer::current(const MutableCommand &Launch) {
  std::lock_guard Guard(Lock);
  return Launch.Current;
}

void CommandBuffer::update(MutableArrayRef<Update> Changes) {
  // The old steps may hold the last references to objects that have callbacks,
  // so they go after the lock.
  std::shared_ptr<Steps> Old;
  std::lock_guard Guard(Lock);
  Old = std::exchange(Recorded, std::make_shared<Steps>(*Recorded));
  for (auto &[Target, Next, Work] : Changes) {
    Incomplete -= Next.hasAllArguments() && !Target->Current.hasAllArguments();
    std::swap(Target->Current, Next);
    (*Recorded)[Target->Index] = std::make_shared<Action>(std::move(Work));
  }
}

Status CommandBuffer::replay(Command &Out) {
  std::lock_guard Guard(Lock);
  if (!IsFinal)
    return refuse(CL_INVALID_OPERATION,
                  "the command buffer has not been finalized");
  if (Incomplete)
    return refuse(CL_INVALID_OPERATION,
                  "{} launches in the command buffer still lack arguments",
                  Incomplete);
  auto Work = [All = Recorded] {
    for (const std::shared_ptr<Action> &Step : *All)
      if (Status Error = *Step ? (*Step)() : Status())
        return Error;
    return Status();
  };
  Out = {CL_COMMAND_COMMAND_BUFFER_KHR, std::move(Work), /*Brief=*/false};
  return {};
}

} // namespace oclc::runtime
