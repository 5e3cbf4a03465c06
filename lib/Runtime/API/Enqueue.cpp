#include "Runtime/API/Enqueue.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace oclc::runtime {

bool areValidMapFlags(cl_map_flags Flags) {
  return Flags == CL_MAP_WRITE_INVALIDATE_REGION ||
         !(Flags & ~cl_map_flags(CL_MAP_READ | CL_MAP_WRITE));
}

bool areValidMigrationFlags(cl_mem_migration_flags Flags) {
  return !(Flags &
           ~cl_mem_migration_flags(CL_MIGRATE_MEM_OBJECT_HOST |
                                   CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED));
}

Enqueue::Enqueue(cl_command_queue QueueHandle, cl_uint WaitCount,
                 const cl_event *WaitHandles, cl_event *EventOut)
    : Target(Queue::from(QueueHandle)), EventOut(EventOut) {
  require(Target, Queue::Invalid);
  require(isValidList(WaitHandles, WaitCount), CL_INVALID_EVENT_WAIT_LIST);
  for (cl_uint I = 0; I < WaitCount && !Error; ++I) {
    require(Event::from(WaitHandles[I]), CL_INVALID_EVENT_WAIT_LIST);
    WaitList.push_back(object<Event>(WaitHandles[I]));
  }
}

Memory *Enqueue::accessible(Memory *Object, bool IsBuffer,
                            cl_map_flags Access) {
  if (!Object)
    return nullptr;
  cl_mem_flags Forbidding = 0;
  if (Access & CL_MAP_READ)
    Forbidding |= CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY;
  if (Access & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION))
    Forbidding |= CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY;
  require(Object->isBuffer() == IsBuffer, Memory::Invalid);
  require(!(Object->Flags & Forbidding), CL_INVALID_OPERATION);
  return Error ? nullptr : Object;
}

Memory *Enqueue::buffer(cl_mem Handle, cl_map_flags Access) {
  return accessible(object<Memory>(Handle), /*IsBuffer=*/true, Access);
}

Memory *Enqueue::image(cl_mem Handle, cl_map_flags Access) {
  return accessible(object<Memory>(Handle), /*IsBuffer=*/false, Access);
}

Operand Enqueue::bufferRange(cl_mem Handle, size_t Offset, size_t Size,
                             cl_map_flags Access) {
  Memory *Buffer = buffer(Handle, Access);
  if (!Buffer || !require(fitsWithin(Offset, Size, Buffer->Size)))
    return {};
  return {Buffer, {Buffer->data() + Offset}};
}

Operand Enqueue::hostRange(const void *Pointer) {
  require(Pointer);
  return {nullptr, {static_cast<char *>(const_cast<void *>(Pointer))}};
}

cl_int Enqueue::submit(Command New) {
  if (Error)
    return Error;
  bool Blocking = New.Blocking;
  Ref<Event> Submitted = Target->submit(std::move(New), WaitList);
  if (Blocking && Submitted->status() < 0)
    return Submitted->status();
  if (EventOut)
    *EventOut = Submitted.leak()->handle();
  return CL_SUCCESS;
}

cl_int Enqueue::copy(cl_command_type Type, Operand To, Operand From,
                     Extent Size, bool Blocking) {
  if (To.Holder && From.Holder)
    require(!overlaps(To.Box, From.Box, Size), CL_MEM_COPY_OVERLAP);
  auto Work = [To = std::move(To), From = std::move(From), Size] {
    copyBox(To.Box, From.Box, Size);
    return CL_COMPLETE;
  };
  return submit({Type, std::move(Work), Size.isSmall(), Blocking});
}

cl_int Enqueue::fill(cl_command_type Type, Operand To, Extent Size,
                     std::string Pattern) {
  auto Work = [To = std::move(To), Size, Pattern = std::move(Pattern)] {
    fillBox(To.Box, Size, Pattern);
    return CL_COMPLETE;
  };
  return submit({Type, std::move(Work), Size.isSmall()});
}

cl_int Enqueue::fillRange(cl_command_type Type, Operand To, size_t Position,
                          size_t Size, const void *Pattern,
                          size_t PatternSize) {
  if (!require(Pattern && isPowerOf2_64(PatternSize) &&
               PatternSize <= sizeof(cl_long16) &&
               Position % PatternSize == 0 && Size % PatternSize == 0))
    return Error;
  return fill(Type, std::move(To), {Size},
              std::string(static_cast<const char *>(Pattern), PatternSize));
}

void *Enqueue::map(cl_command_type Type, const Operand &Mapped,
                   cl_map_flags Flags, bool Blocking, cl_int *ErrorOut) {
  require(areValidMapFlags(Flags));
  cl_int Result = submit({.Type = Type, .Blocking = Blocking});
  setIfWanted(ErrorOut, Result);
  if (Result != CL_SUCCESS)
    return nullptr;
  Mapped.Holder->addMapping(Mapped.Box.Start);
  return Mapped.Box.Start;
}

} // namespace oclc::runtime
