// Code for standalone objects, which the user's linker puts beside others.
//
// No compiler is there at run time, and the caller's pointers come without a
// size. So the last form of a kernel is optimised and assumes nothing. Before
// it come those that help some calls:
//
//   near     narrow indices, for calls that are long enough to check the reach
//   few      a few work-items with loops, which would leave most lanes empty
//   single   groups of one work-item, which would too

#ifndef OCLC_BACKEND_CPU_LINKABLE_H
#define OCLC_BACKEND_CPU_LINKABLE_H

#include "Backend/CPU/Processor.h"
#include "llvm/ADT/ArrayRef.h"

namespace oclc {

/// Completes \p Code, which describes the kernels of \p M.
llvm::Expected<CPUCode> compileLinkable(llvm::Module &M,
                                        llvm::StringRef Bitcode, CPUCode Code,
                                        const BackendOptions &Common,
                                        const CPUOptions &Options,
                                        const Processor &CPU);

/// Renames what one part of such code shows to the linker. Its constructors
/// become an ordinary function, as only one processor's are to run.
void hideSymbols(llvm::Module &M, llvm::MutableArrayRef<KernelCode> Forms,
                 const CPUOptions &Options);

} // namespace oclc

#endif
