#include "Runtime/API/Enqueue.h"

using namespace llvm;

namespace oclc::runtime {

Enqueue::Enqueue(cl_command_queue QueueHandle, cl_uint WaitCount,
                 const cl_event *WaitHandles, cl_event *EventOut,
                 const char *Function)
    : Checks(Function, QueueHandle), EventOut(EventOut) {
  Target = Queue::from(QueueHandle);
  check(Target ? Target->checkOnHost() : Queue::invalid(QueueHandle));
  if (check(checkList(WaitHandles, WaitCount, "events",
                      CL_INVALID_EVENT_WAIT_LIST)))
    waitFor({WaitHandles, WaitCount}, CL_INVALID_EVENT_WAIT_LIST);
}

void Enqueue::waitFor(ArrayRef<cl_event> Handles, cl_int Code) {
  for (size_t I = 0; I < Handles.size() && !failed(); ++I)
    WaitList.push_back(object<Event>(Handles[I], Code));
}

cl_int Enqueue::submit(Command New, bool Blocking) {
  if (failed())
    return finish();
  Ref<Event> Submitted = Target->submit(std::move(New), WaitList, Blocking);
  cl_int Result = Blocking ? Submitted->status() : CL_COMPLETE;
  if ((!Blocking || check(Target->takeFailure())) &&
      require(Result >= 0, Result,
              "an event in the wait list ended with an error") &&
      EventOut)
    *EventOut = Submitted.leak()->handle();
  return finish();
}

void *Enqueue::map(cl_command_type Type, const Operand &Mapped, bool Blocking,
                   cl_int *ErrorOut, Action Work) {
  setIfWanted(ErrorOut, submit({Type, std::move(Work)}, Blocking));
  if (failed())
    return nullptr;
  Mapped.Holder->addMapping(Mapped.Box.Start);
  return Mapped.Box.Start;
}

} // namespace oclc::runtime
