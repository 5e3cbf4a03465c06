// What the source says, noted before builtins are linked. Their code has the
// location of its call from then on, and cannot be told from the program's.

#ifndef OCLC_BACKEND_CPU_REPORT_ASWRITTEN_H
#define OCLC_BACKEND_CPU_REPORT_ASWRITTEN_H

#include "Backend/CPU/Report/KernelReport.h"
#include "llvm/IR/Module.h"

#include <map>

namespace oclc {

class AsWritten {
public:
  explicit AsWritten(const llvm::Module &M);

  /// The remark for what is written where \p I comes from, if that may be
  /// costly: a builtin, or arithmetic that a constant has made double.
  const Remark *remarkAt(const llvm::Instruction &I) const;
  /// Where \p Variable is declared. Arrays are known by their function and
  /// size.
  SourceLocation declarationOf(const llvm::AllocaInst &Variable) const;

private:
  using Place = std::tuple<const llvm::DIFile *, unsigned, unsigned>;
  static Place placeOf(const llvm::Instruction &I);

  void noteDouble(const llvm::Instruction &Operation);
  void noteBuiltin(const llvm::CallInst &Call);

  std::map<Place, Remark> Remarks;
  /// By the name of the function, and the size.
  std::map<std::pair<std::string, uint64_t>, SourceLocation> Arrays;
};

} // namespace oclc

#endif
