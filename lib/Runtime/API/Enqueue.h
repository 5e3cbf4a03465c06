// One call of a clEnqueue function: it checks the queue and the wait list, and
// submits the command that Commands/ makes of the other arguments.

#ifndef OCLC_RUNTIME_API_ENQUEUE_H
#define OCLC_RUNTIME_API_ENQUEUE_H

#include "Runtime/API/Boundary.h"
#include "Runtime/Commands/Transfers.h"

namespace oclc::runtime {

class Enqueue : public Checks {
public:
  Enqueue(cl_command_queue QueueHandle, cl_uint WaitCount,
          const cl_event *WaitHandles, cl_event *EventOut,
          const char *Function = __builtin_FUNCTION());

  /// Adds to the wait list. \p Code is the error for what is no event.
  void waitFor(llvm::ArrayRef<cl_event> Handles, cl_int Code);

  /// These submit a command unless there was a failure, and return the result
  /// of the entry point.
  cl_int submit(Command New, bool Blocking = false);
  void *map(cl_command_type Type, const Operand &Mapped, bool Blocking,
            cl_int *ErrorOut, Action Work = nullptr);

private:
  llvm::SmallVector<Event *, 4> WaitList;
  cl_event *EventOut;
};

} // namespace oclc::runtime

#endif
