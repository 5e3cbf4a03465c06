// SPIR's mangling leaves out the private address space, so f<T> and
// f<__private T> would be one function. C++ is therefore compiled with names
// for the address spaces, and only what crosses to other modules gets SPIR's.

#ifndef OCLC_FRONTEND_SPIRMANGLING_H
#define OCLC_FRONTEND_SPIRMANGLING_H

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

void restoreSPIRMangling(llvm::Module &M);

} // namespace oclc

#endif
