// The one place that decides whether an index can wrap around.
//
// A *root* is a pointer with a known *reach*: whatever a valid program accesses
// through it, by any arithmetic, is nearer to it than that. Variables are roots
// by the device's limits, and a kernel's arguments because the launch checks
// them. Counted from a root, the index of such an access fits 32 bits, so it
// can be computed in 32 bits, and lanes that both access cannot be a wrap
// apart.

#ifndef OCLC_BACKEND_CPU_ANALYSIS_INDICES_H
#define OCLC_BACKEND_CPU_ANALYSIS_INDICES_H

#include "llvm/IR/Instructions.h"

namespace oclc {

struct KernelInfo;

inline constexpr uint64_t UnknownReach = UINT64_MAX;
/// That of local and private memory, and of program-scope variables.
inline constexpr uint64_t VariableReach = 1 << 30;
/// The lanes of a chunk may be this many elements apart, each from the next.
inline constexpr int64_t MaxIndexStride = 1024;
/// A constant offset of fewer bytes leaves an address as good as it was.
inline constexpr unsigned NearOffsetBits = 16;

void markReach(llvm::Argument &Parameter, uint64_t Reach);
/// Marks the arguments of a kernel whose buffers have \p Reach. Returns whether
/// any depends on that.
bool markReaches(llvm::Function &F, const KernelInfo &Kernel, uint64_t Reach);
/// UnknownReach unless \p Pointer is a root, or near one.
uint64_t reachOf(const llvm::Value &Pointer);

/// Whether the distance from \p Base to anything that is accessed through it
/// fits an int, in units of \p Unit bytes.
bool indexFitsInt(const llvm::Value &Base, uint64_t Unit);

/// Whether \p Address has one variable index, and serves for nothing but
/// accesses at or near it. Only then does the above hold of that index.
bool isDirect(const llvm::GetElementPtrInst &Address);

/// Whether \p Term may be the distance from one buffer to another. C does not
/// allow that index, but programs use it, and it costs little to keep it whole.
bool mayLeaveObject(const llvm::Value &Term);
/// The argument or variable that all values of \p Pointer come from, or null.
const llvm::Value *objectOf(const llvm::Value &Pointer);

} // namespace oclc

#endif
