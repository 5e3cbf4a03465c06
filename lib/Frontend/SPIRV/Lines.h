// Turns OpLine into LLVM's line tables.

#ifndef OCLC_FRONTEND_SPIRV_LINES_H
#define OCLC_FRONTEND_SPIRV_LINES_H

#include "Frontend/SPIRV/ParsedModule.h"
#include "llvm/IR/DIBuilder.h"

namespace oclc::spirv {

class LineTables {
public:
  LineTables(const ParsedModule &In, llvm::Module &M);
  ~LineTables() { Builder.finalize(); }

  /// \p Code runs from the OpFunction of \p F on.
  void startFunction(llvm::Function &F, llvm::ArrayRef<ParsedInstruction> Code);
  /// For an instruction of that function.
  llvm::DebugLoc locationOf(const ParsedInstruction &I);

private:
  llvm::DIFile *fileOf(const ParsedInstruction &I);

  const ParsedModule &In;
  llvm::DIBuilder Builder;
  llvm::DISubprogram *Function = nullptr;
};

} // namespace oclc::spirv

#endif
