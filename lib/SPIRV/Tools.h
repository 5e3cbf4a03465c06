// SPIRV-Tools: the validator and the disassembler.

#ifndef OCLC_SPIRV_TOOLS_H
#define OCLC_SPIRV_TOOLS_H

#include "SPIRV/Words.h"
#include "llvm/Support/Error.h"

namespace oclc::spirv {

llvm::Error validate(Words Module);
llvm::Expected<std::string> disassemble(Words Module);
/// "OpIAdd", for one.
std::string opcodeName(spv::Op Op);

} // namespace oclc::spirv

#endif
