// A valid OpenCL module, as a list of instructions with an index by id.

#ifndef OCLC_FRONTEND_SPIRV_PARSEDMODULE_H
#define OCLC_FRONTEND_SPIRV_PARSEDMODULE_H

#include "SPIRV/Words.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace oclc::spirv {

struct ParsedInstruction {
  /// An operand that is not there reads as 0, which is no id.
  uint32_t operator[](size_t N) const {
    return N < Operands.size() ? Operands[N] : 0;
  }
  /// The operands from the Nth on.
  Words from(size_t N) const {
    return Operands.drop_front(std::min(N, Operands.size()));
  }

  spv::Op Op = spv::OpNop;
  Id Type = 0;
  Id Result = 0;
  /// Without the type and the result.
  Words Operands;
  /// The three operands of the OpLine that applies to it, or null.
  const uint32_t *Line = nullptr;
};

/// The string that \p Operands start with.
llvm::StringRef textOf(Words Operands);

class ParsedModule {
public:
  /// Fails unless \p Bytes are SPIR-V for OpenCL, in either byte order, that is
  /// valid once it has been repaired.
  llvm::Error parse(llvm::StringRef Bytes);

  /// An OpNop if \p Result is not defined.
  const ParsedInstruction &definition(Id Result) const;
  llvm::StringRef name(Id Target) const { return Names.lookup(Target); }
  /// The operands of each such decoration of \p Target.
  llvm::SmallVector<Words, 2> decorations(Id Target, spv::Decoration) const;
  bool has(Id Target, spv::Decoration Decoration) const {
    return !decorations(Target, Decoration).empty();
  }
  /// The one operand of a decoration.
  std::optional<uint32_t> literal(Id Target, spv::Decoration) const;
  /// The LoopControl mask of the loop that starts at \p Label, or 0.
  uint32_t loopControl(Id Label) const { return LoopControls.lookup(Label); }

  std::vector<ParsedInstruction> Instructions;
  /// The instructions before the first function.
  llvm::ArrayRef<ParsedInstruction> Preamble;
  bool Is64Bit = false;

private:
  llvm::Error split();
  llvm::Error repairAndValidate();
  void index(const ParsedInstruction &I);

  std::vector<uint32_t> Data;
  /// Of the operands that repairs have replaced.
  llvm::BumpPtrAllocator Storage;
  llvm::DenseMap<uint64_t, uint32_t> LoopControls;
  llvm::DenseMap<Id, const ParsedInstruction *> Definitions;
  llvm::DenseMap<Id, llvm::StringRef> Names;
  /// Each starts with its kind.
  llvm::DenseMap<Id, llvm::SmallVector<Words, 2>> Decorations;
};

} // namespace oclc::spirv

#endif
