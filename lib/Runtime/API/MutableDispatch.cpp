// Entry points that change and describe the launches in a command buffer.

#include "Runtime/API/Recording.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace oclc::runtime {

static void updateKernel(Checks &Call, const DispatchUpdate &Change,
                         Kernel &Target) {
  Call.check(checkList(Change.Arguments, Change.ArgumentCount, "arguments"));
  Call.check(checkList(Change.Pointers, Change.PointerCount, "SVM arguments"));
  if (!Call.check(checkList(Change.Settings, Change.SettingCount, "settings")))
    return;
  for (auto [Index, Size, Value] :
       ArrayRef(Change.Arguments, Change.ArgumentCount))
    Call.check(Target.setArgument(Index, Size, Value));
  for (auto [Index, Size, Value] :
       ArrayRef(Change.Pointers, Change.PointerCount))
    Call.check(Target.setSharedPointer(Index, Value));
  for (auto [Name, Size, Value] :
       ArrayRef(Change.Settings, Change.SettingCount))
    Call.check(Target.setExecutionInfo(Name, Size, Value));
}

static LaunchState updated(Checks &Call, const DispatchUpdate &Change,
                           cl_mutable_dispatch_fields_khr Fields,
                           const LaunchState &Old) {
  auto Allow = [&](bool Changes, cl_mutable_dispatch_fields_khr Field,
                   const char *Name) {
    Call.require(!Changes || (Fields & Field), CL_INVALID_OPERATION,
                 "the launch was not recorded with an updatable {}", Name);
  };
  Allow(Change.Offset, CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR, "global offset");
  Allow(Change.Global, CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR, "global size");
  Allow(Change.Local, CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR, "local size");
  Allow(Change.ArgumentCount || Change.PointerCount,
        CL_MUTABLE_DISPATCH_ARGUMENTS_KHR, "list of arguments");
  Allow(Change.SettingCount, CL_MUTABLE_DISPATCH_EXEC_INFO_KHR,
        "list of settings");
  const NDRange &Range = Old.Range;
  Call.require(Change.Dimensions == 0 || Change.Dimensions == Range.Dimensions,
               CL_INVALID_OPERATION, "the launch has {} dimensions, not {}",
               Range.Dimensions, Change.Dimensions);

  Ref<Kernel> Copy = Old.Frozen->clone();
  updateKernel(Call, Change, *Copy);
  const size_t *OldLocal = Range.Local ? Range.Local->data() : nullptr;
  return {Copy, readRange(Call, Range.Dimensions,
                          Change.Offset ? Change.Offset : Range.Offset.data(),
                          Change.Global ? Change.Global : Range.Global.data(),
                          Change.Local ? Change.Local : OldLocal)};
}

/// All updates take effect, or none.
static cl_int clUpdateMutableCommandsKHR(cl_command_buffer_khr Handle,
                                         cl_uint Count, const cl_uint *Types,
                                         const void **Configurations) {
  BufferCall Call(Handle);
  if (Call.failed())
    return Call.finish();
  CommandBuffer &Self = *Call.Buffer;
  Call.require(Self.state() != CL_COMMAND_BUFFER_STATE_RECORDING_KHR,
               CL_INVALID_OPERATION,
               "the command buffer cannot be updated until it is finalized");
  Call.require(Self.IsMutable, CL_INVALID_OPERATION,
               "the command buffer lacks CL_COMMAND_BUFFER_MUTABLE_KHR");
  Call.check(checkList(Types, Count, "types"));
  Call.check(checkList(Configurations, Count, "updates"));

  std::vector<CommandBuffer::Update> Changes;
  DenseMap<MutableCommand *, size_t> Places;
  for (cl_uint I = 0; I < Count && !Call.failed(); ++I) {
    Call.require(Types[I] == CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR,
                 CL_INVALID_VALUE, "the type {} of update {} is unknown",
                 Types[I], I);
    const auto *Change = static_cast<const DispatchUpdate *>(Configurations[I]);
    if (!Call.given(Change, "an update"))
      break;
    MutableCommand *Target = MutableCommand::from(Change->Command);
    if (!Call.require(
            Target && &Target->Home == &Self, MutableCommand::Invalid,
            "the command of update {} is none of this command buffer's", I))
      break;
    auto [Place, IsFirst] = Places.try_emplace(Target, Changes.size());
    if (IsFirst)
      Changes.push_back({Target, Self.current(*Target)});
    LaunchState &Next = Changes[Place->second].Next;
    Next = updated(Call, *Change, Target->Fields, Next);
  }
  for (CommandBuffer::Update &Change : Changes)
    Change.Work = Change.Next.check(Call, /*MayLackArguments=*/true);
  if (!Call.failed())
    Self.update(Changes);
  return Call.finish();
}

static Status describeMutableCommand(MutableCommand &Self, Reply R) {
  NDRange Range = Self.Home.current(Self).Range;
  auto Sizes = [&](const Size3 &All) {
    return R.list<size_t>(ArrayRef(All).take_front(Range.Dimensions));
  };
  switch (R.Name) {
  case CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR:
    return R.value<cl_command_queue>(Self.Home.Home->handle());
  case CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR:
    return R.value<cl_command_buffer_khr>(Self.Home.handle());
  case CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR:
    return R.value<cl_command_type>(CL_COMMAND_NDRANGE_KERNEL);
  case CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR:
    return R.list<cl_properties>(Self.Properties);
  case CL_MUTABLE_DISPATCH_KERNEL_KHR:
    return R.value<cl_kernel>(Self.Original->handle());
  case CL_MUTABLE_DISPATCH_DIMENSIONS_KHR:
    return R.value<cl_uint>(Range.Dimensions);
  case CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR:
    return Sizes(Range.Offset);
  case CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR:
    return Sizes(Range.Global);
  case CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR:
    return Sizes(Range.Local.value_or(Size3{}));
  default:
    return R.unknown();
  }
}

static cl_int clGetMutableCommandInfoKHR(cl_mutable_command_khr Handle,
                                         cl_uint Name, size_t Capacity,
                                         void *Out, size_t *SizeOut) {
  return answer<MutableCommand>(Handle, {Name, Capacity, Out, SizeOut},
                                describeMutableCommand);
}

ExtensionFunctions mutableDispatchFunctions() {
  return {OCLC_EXTENSION(clUpdateMutableCommandsKHR),
          OCLC_EXTENSION(clGetMutableCommandInfoKHR)};
}

} // namespace oclc::runtime
