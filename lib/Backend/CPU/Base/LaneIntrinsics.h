// SIMD instructions that LLVM has no portable name for. The library declares
// the processor's intrinsic with a scalar wherever each lane has its own value:
//
//   float @__oclc_lanes.x86.avx512.rsqrt14.ps.512(float %x, float 0.0, i16 -1)
//
// Such a call has no effect but its result. It becomes one call of the
// intrinsic for each register of lanes.

#ifndef OCLC_BACKEND_CPU_BASE_LANEINTRINSICS_H
#define OCLC_BACKEND_CPU_BASE_LANEINTRINSICS_H

#include "llvm/IR/IRBuilder.h"

namespace oclc {

bool isLaneIntrinsic(const llvm::Value &V);
/// \p Widen gives the \p Width lanes of an operand. The other operands are
/// constants.
llvm::Value *
emitLaneIntrinsic(llvm::IRBuilderBase &B, llvm::CallInst &Call, unsigned Width,
                  llvm::function_ref<llvm::Value *(llvm::Value *)> Widen);
/// Replaces the calls that vectorising has left scalar.
void lowerLaneIntrinsics(llvm::Function &F);

} // namespace oclc

#endif
