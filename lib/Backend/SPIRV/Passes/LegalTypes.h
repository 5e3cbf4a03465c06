// The types that OpenCL's SPIR-V has.

#ifndef OCLC_BACKEND_SPIRV_PASSES_LEGALTYPES_H
#define OCLC_BACKEND_SPIRV_PASSES_LEGALTYPES_H

namespace llvm {
class Function;
class Type;
} // namespace llvm

namespace oclc::spirv {

/// Limits from the specification's "Universal Limits".
inline constexpr unsigned MaxStructMembers = 16383;
inline constexpr unsigned MaxParameters = 255;

bool isLegal(llvm::Type *Type);

/// Computes with 64-bit pieces in place of integers of any other odd width.
/// Leaves alone what it does not know, such as calls.
void splitIntegers(llvm::Function &F);

} // namespace oclc::spirv

#endif
