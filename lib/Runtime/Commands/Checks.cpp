#include "Runtime/Commands/Checks.h"

namespace oclc::runtime {

Status checkList(const void *List, size_t Count, const char *What,
                 cl_int Code) {
  return require((List == nullptr) == (Count == 0), Code,
                 "the list of {} is {}, but its length is {}", What,
                 List ? "given" : "null", Count);
}

Status checkFilledList(const void *List, size_t Count, const char *What) {
  if (Count == 0)
    return refuse(CL_INVALID_VALUE, "the list of {} is empty", What);
  return checkList(List, Count, What);
}

Status checkGiven(const void *Pointer, const char *What) {
  return require(Pointer, CL_INVALID_VALUE, "{} is null", What);
}

bool Checks::sameContext(const Context &Other, Tag Kind) {
  return require(&Other == &context(), CL_INVALID_CONTEXT,
                 "the {} is of another context than the command queue",
                 nounOf(Kind));
}

} // namespace oclc::runtime
