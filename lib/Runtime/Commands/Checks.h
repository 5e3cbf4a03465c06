// The checks of one command, whether it is then submitted or recorded.
//
// The first failure sticks, and after it the checks do nothing. So a command
// states its operands one after another, and its caller asks for the result at
// the end. What a function returns after a failure is empty, and is never run.

#ifndef OCLC_RUNTIME_COMMANDS_CHECKS_H
#define OCLC_RUNTIME_COMMANDS_CHECKS_H

#include "Runtime/Core/Queue.h"

namespace oclc::runtime {

/// Whether [Offset, Offset + Size) lies within [0, Limit), without overflow.
inline bool fitsWithin(size_t Offset, size_t Size, size_t Limit) {
  return Offset <= Limit && Size <= Limit - Offset;
}

/// A list and its length are either both given or both absent. \p What is a
/// plural, as in "devices".
Status checkList(const void *List, size_t Count, const char *What,
                 cl_int Code = CL_INVALID_VALUE);
/// The same for a list that must not be empty.
Status checkFilledList(const void *List, size_t Count, const char *What);
Status checkGiven(const void *Pointer, const char *What);

class Checks {
public:
  Checks(const Checks &) = delete;

  bool failed() const { return bool(Failure); }
  /// These return whether all is well so far.
  bool check(Status Result) {
    if (!Failure)
      Failure = std::move(Result);
    return !Failure;
  }
  template <class... Types>
  bool require(bool Condition, cl_int Code, Sentence<sizeof...(Types)> Reason,
               const Types &...Values) {
    return !Failure && (Condition || check(refuse(Code, Reason, Values...)));
  }
  bool given(const void *Pointer, const char *What) {
    return check(checkGiven(Pointer, What));
  }

  /// An object of the queue's context, or null after any failure.
  template <class T>
  T *object(typename T::Handle Handle, cl_int Code = T::Invalid) {
    T *Found = T::from(Handle);
    if (!Found)
      check(T::invalid(Handle, Code));
    return !failed() && sameContext(Found->context(), T::TypeTag) ? Found
                                                                  : nullptr;
  }

  /// These only while there is no failure.
  Context &context() const { return Target->context(); }
  const Device &device() const { return *Target->Target; }

  /// Ends the call, and returns the result of the entry point.
  cl_int finish() const { return conclude(Function, Told, Failure); }

protected:
  /// \p Subject is the first handle that the entry point \p Function takes.
  Checks(const char *Function, const void *Subject)
      : Function(Function), Told(contextOf(Subject)) {}

  /// The queue that the command is for.
  Queue *Target = nullptr;

private:
  bool sameContext(const Context &Other, Tag Kind);

  const char *Function;
  const Context *Told;
  Status Failure;
};

} // namespace oclc::runtime

#endif
