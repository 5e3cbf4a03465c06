// The extensions and optional features of the device that is compiled for.

#ifndef OCLC_FRONTEND_EXTENSIONS_H
#define OCLC_FRONTEND_EXTENSIONS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace oclc {

/// Whether \p Name is an ASCII identifier of C.
bool isIdentifier(llvm::StringRef Name);
/// Whether \p Name is a keyword of C or C++.
bool isHostKeyword(llvm::StringRef Name);

/// Stays consistent: names that mean the same go together, and a feature comes
/// with those that it needs.
class ExtensionSet {
public:
  /// What the CPU device reports.
  static ExtensionSet forCPU();
  /// What the builtin library implements for GPUs too.
  static ExtensionSet forGPU();
  /// What a driver may have without a vendor's extensions.
  static ExtensionSet forSPIRV();

  void enable(llvm::StringRef Name);
  void disable(llvm::StringRef Name);

  /// Applies one item of -cl-ext: "+name", "-name", "-prefix*", "+all" or
  /// "-all".
  llvm::Error apply(llvm::StringRef Item);
  /// Some extensions declare nothing without features. If the set has
  /// \p Extension but none of those, it gets all that need nothing else.
  void fillIfEmpty(llvm::StringRef Extension);

  bool has(llvm::StringRef Name) const;
  const std::vector<std::string> &names() const { return Names; }

private:
  std::vector<std::string> Names;
};

} // namespace oclc

#endif
