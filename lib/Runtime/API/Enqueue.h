// One call of a clEnqueue function: it gathers the checks, then submits.
//
// The first error sticks, and after it the checks do nothing. So an entry point
// states its operands one after another, and asks for the result at the end.

#ifndef OCLC_RUNTIME_API_ENQUEUE_H
#define OCLC_RUNTIME_API_ENQUEUE_H

#include "Runtime/API/Boundary.h"
#include "Runtime/Core/Memory.h"
#include "Runtime/Core/Queue.h"
#include "Runtime/Core/Transfer.h"

namespace oclc::runtime {

/// What a command lets the host do with a memory object. A cl_map_flags.
enum HostAccess : cl_map_flags {
  NoHostAccess = 0,
  HostReads = CL_MAP_READ,
  HostWrites = CL_MAP_WRITE,
};

/// The source or the destination of a transfer.
struct Operand {
  /// Null for the host's own memory.
  Ref<Memory> Holder;
  Placement Box;
};

class Enqueue {
public:
  Enqueue(cl_command_queue QueueHandle, cl_uint WaitCount,
          const cl_event *WaitHandles, cl_event *EventOut);

  cl_int error() const { return Error; }
  /// Both return whether all is well so far.
  bool check(cl_int Result) {
    Error = Error ? Error : Result;
    return !Error;
  }
  bool require(bool Condition, cl_int Otherwise = CL_INVALID_VALUE) {
    return check(Condition ? CL_SUCCESS : Otherwise);
  }

  /// An object of the queue's context. These give null after any error.
  template <class T> T *object(typename T::Handle Handle) {
    T *Found = T::from(Handle);
    if (!require(Found, T::Invalid) ||
        !require(&Found->context() == &context(), CL_INVALID_CONTEXT))
      return nullptr;
    return Found;
  }
  Memory *buffer(cl_mem Handle, cl_map_flags Access);
  Memory *image(cl_mem Handle, cl_map_flags Access);

  Operand bufferRange(cl_mem Handle, size_t Offset, size_t Size,
                      cl_map_flags Access);
  Operand hostRange(const void *Pointer);

  /// Only while there is no error.
  Context &context() const { return *Target->Owner; }

  /// These submit a command unless there was an error, and return the result of
  /// the entry point.
  cl_int submit(Command New);
  cl_int copy(cl_command_type Type, Operand To, Operand From, Extent Size,
              bool Blocking = false);
  cl_int fill(cl_command_type Type, Operand To, Extent Size,
              std::string Pattern);
  /// Checks the pattern of a buffer fill that starts at \p Position.
  cl_int fillRange(cl_command_type Type, Operand To, size_t Position,
                   size_t Size, const void *Pattern, size_t PatternSize);
  void *map(cl_command_type Type, const Operand &Mapped, cl_map_flags Flags,
            bool Blocking, cl_int *ErrorOut);

private:
  Memory *accessible(Memory *Object, bool IsBuffer, cl_map_flags Access);

  Queue *Target;
  llvm::SmallVector<Event *, 4> WaitList;
  cl_event *EventOut;
  cl_int Error = CL_SUCCESS;
};

bool areValidMapFlags(cl_map_flags Flags);
bool areValidMigrationFlags(cl_mem_migration_flags Flags);

} // namespace oclc::runtime

#endif
