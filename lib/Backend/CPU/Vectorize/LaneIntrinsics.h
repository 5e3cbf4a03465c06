// SIMD instructions that LLVM has no portable name for. The library declares
// the processor's intrinsic with a scalar wherever each lane has its own value:
//
//   float @__oclc_lanes.x86.avx512.rsqrt14.ps.512(float %x, float 0.0, i16 -1)
//
// Such a call has no effect but its result. It becomes one call of the
// intrinsic for each register of lanes.

#ifndef OCLC_BACKEND_CPU_VECTORIZE_LANEINTRINSICS_H
#define OCLC_BACKEND_CPU_VECTORIZE_LANEINTRINSICS_H

namespace llvm {
class CallInst;
class Function;
class Value;
} // namespace llvm

namespace oclc {

class Lanes;

bool isLaneIntrinsic(const llvm::Value &V);
llvm::Value *widenLaneIntrinsic(Lanes &L, llvm::CallInst &Call);
/// Replaces the calls that vectorising has left scalar.
void lowerLaneIntrinsics(llvm::Function &F);

} // namespace oclc

#endif
