// SPIRV-Tools: the validator and the disassembler.

#ifndef OCLC_SPIRV_TOOLS_H
#define OCLC_SPIRV_TOOLS_H

#include "SPIRV/Words.h"
#include "llvm/Support/Error.h"

namespace oclc::spirv {

llvm::Error validate(Words Module);
/// \p Module, which oclc wrote, with each function of more than \p MaxBlocks
/// blocks made into one. The validator takes the square of their number to
/// check control flow, and can still check every other instruction of this.
std::vector<uint32_t> withoutBranches(Words Module, unsigned MaxBlocks);
llvm::Expected<std::string> disassemble(Words Module);
/// "OpIAdd", for one.
std::string opcodeName(spv::Op Op);

} // namespace oclc::spirv

#endif
