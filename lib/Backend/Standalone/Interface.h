// The C functions of a program's kernels, and the header that declares them.

#ifndef OCLC_BACKEND_STANDALONE_INTERFACE_H
#define OCLC_BACKEND_STANDALONE_INTERFACE_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace oclc {

struct CFunction {
  std::string Name;
  /// Without a semicolon.
  std::string Prototype;
  /// The first is the range.
  std::vector<std::string> Parameters;
};

struct CInterface {
  /// One for each kernel, in the module's order.
  std::vector<CFunction> Functions;
  /// For C11 and C++11.
  std::string Header;
};

/// \p M has kernels. Fails if one cannot have its name.
llvm::Expected<CInterface> describeInC(llvm::Module &M, llvm::StringRef Prefix);

} // namespace oclc

#endif
