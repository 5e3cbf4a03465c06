// A command buffer: checked commands that run again and again as one.
//
// They run in the order in which they were recorded, which satisfies any sync
// points, and each still spreads over the device's threads. An enqueued replay
// keeps the steps that it started with, so updates never reach it.

#ifndef OCLC_RUNTIME_RECORDING_COMMANDBUFFER_H
#define OCLC_RUNTIME_RECORDING_COMMANDBUFFER_H

#include "Runtime/Commands/Kernels.h"

namespace oclc::runtime {

class CommandBuffer;

inline constexpr cl_mutable_dispatch_fields_khr AllMutableFields =
    CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR |
    CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR | CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR |
    CL_MUTABLE_DISPATCH_ARGUMENTS_KHR | CL_MUTABLE_DISPATCH_EXEC_INFO_KHR;

/// A kernel with its arguments and its range, as they were at one time.
struct LaunchState {
  /// A clone that nothing changes any more.
  Ref<Kernel> Frozen;
  NDRange Range;

  bool hasAllArguments() const;
  /// Checks the launch, and gives the work of making it any number of times. If
  /// \p MayLackArguments and it does, there is no work yet.
  Action check(Checks &Call, bool MayLackArguments) const;
};

/// A recorded launch, as the host program's handle sees it.
class MutableCommand
    : public Object<MutableCommand, cl_mutable_command_khr, Tag::MutableCommand,
                    CL_INVALID_MUTABLE_COMMAND_KHR> {
public:
  MutableCommand(CommandBuffer &Home, Kernel &Original, LaunchState Current,
                 cl_mutable_dispatch_fields_khr Fields,
                 std::vector<cl_properties> Properties)
      : Object(&Original.context()), Home(Home), Original(&Original),
        Fields(Fields), Properties(std::move(Properties)),
        Current(std::move(Current)) {}

  /// It owns the command.
  CommandBuffer &Home;
  const Ref<Kernel> Original;
  /// What an update may change.
  const cl_mutable_dispatch_fields_khr Fields;
  const std::vector<cl_properties> Properties;

private:
  friend CommandBuffer;
  LaunchState Current;
  size_t Index = 0;
};

class CommandBuffer
    : public Object<CommandBuffer, cl_command_buffer_khr, Tag::CommandBuffer,
                    CL_INVALID_COMMAND_BUFFER_KHR> {
public:
  struct Update {
    MutableCommand *Target;
    LaunchState Next;
    Action Work;
  };

  CommandBuffer(Queue &Home, bool IsMutable,
                std::vector<cl_properties> Properties)
      : Object(&Home.context()), Home(&Home), IsMutable(IsMutable),
        Properties(std::move(Properties)) {}

  cl_command_buffer_state_khr state();
  Status checkRecording();
  /// Sync points are the numbers from 1 to this.
  cl_sync_point_khr lastSyncPoint();
  /// \p Launch is null for other commands.
  Status record(Action Work, Ref<MutableCommand> Launch,
                cl_sync_point_khr *PointOut);
  Status finalize();

  LaunchState current(const MutableCommand &Launch);
  void update(llvm::MutableArrayRef<Update> Changes);

  /// Makes \p Out the command that runs all steps as they are now.
  Status replay(Command &Out);

  /// The queue that it is recorded for.
  const Ref<Queue> Home;
  const bool IsMutable;
  const std::vector<cl_properties> Properties;

private:
  /// An empty action only orders others.
  using Steps = std::vector<std::shared_ptr<Action>>;

  std::mutex Lock;
  bool IsFinal = false;
  std::shared_ptr<Steps> Recorded = std::make_shared<Steps>();
  std::vector<Ref<MutableCommand>> Launches;
  /// The launches that lack arguments.
  size_t Incomplete = 0;
};

} // namespace oclc::runtime

#endif
