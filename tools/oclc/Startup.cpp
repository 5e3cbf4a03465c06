// LLVM's constructors build some two thousand options before main() begins. The
// linker sends two of their calls here, as oclc has no use for what they do.

#include "llvm/Support/CommandLine.h"

#include <vector>

using namespace llvm;

#define ADD_OPTION "_ZN4llvm2cl6Option11addArgumentEv"
#define LIST_OPTIONS "_ZN4llvm2cl20getRegisteredOptionsERNS0_10SubCommandE"

using OptionsByName = decltype(cl::getRegisteredOptions());

void addOption(cl::Option *) asm("__real_" ADD_OPTION);
void postponeOption(cl::Option *) asm("__wrap_" ADD_OPTION);
OptionsByName listOptions(cl::SubCommand &) asm("__real_" LIST_OPTIONS);
OptionsByName listAllOptions(cl::SubCommand &) asm("__wrap_" LIST_OPTIONS);
int skipExitHandler(void (*)(void *), void *,
                    void *) asm("__wrap___cxa_atexit");

static std::vector<cl::Option *> &postponed() {
  static std::vector<cl::Option *> Options;
  return Options;
}

/// An option has its default value without being in the table of names.
void postponeOption(cl::Option *Option) { postponed().push_back(Option); }

OptionsByName listAllOptions(cl::SubCommand &Command) {
  for (cl::Option *Option : std::exchange(postponed(), {}))
    addOption(Option);
  return listOptions(Command);
}

/// The process ends by _Exit().
int skipExitHandler(void (*)(void *), void *, void *) { return 0; }
