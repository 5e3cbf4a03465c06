// The calls and markers by which the stages of the CPU back end talk.
//
// A work-group runs as rows, and a row as chunks: the work-items that share one
// SIMD step. Normally a row is dimension 0 of the group. In the linear layout
// the whole group is a single row.

#ifndef OCLC_BACKEND_CPU_BASE_PRIMITIVES_H
#define OCLC_BACKEND_CPU_BASE_PRIMITIVES_H

#include "llvm/IR/IRBuilder.h"

#include <optional>

namespace oclc {

enum class Primitive {
#define PRIMITIVE(Enumerator, Name, Spread) Enumerator,
#include "Backend/CPU/Base/Primitives.def"
};

/// Which work-items get the same result from a primitive.
enum class Spread {
  Group,
  Chunk,
  Consecutive, ///< Each lane gets one more than the lane before.
  Item,
};

std::optional<Primitive> primitiveOf(const llvm::Value &V);
Spread spreadOf(Primitive Which);

/// Whether the result depends on the launch and the work-item alone.
bool isQuery(Primitive Which);
/// Whether work-items of a sub-group meet there.
bool joinsSubGroup(Primitive Which);
/// Whether those of a work-group do.
bool joinsGroup(Primitive Which);

struct PrimitiveCall {
  llvm::CallInst *Call;
  Primitive Which;

  /// 0 for a query that takes none.
  unsigned dimension() const;
  /// Erases the call. \p Result is null if it has none.
  void replaceWith(llvm::Value *Result) const;
};

llvm::SmallVector<PrimitiveCall> primitiveCalls(llvm::Function &F);

/// Calls a primitive that has no effect but its result.
llvm::Value *createQuery(llvm::IRBuilderBase &B, Primitive Which,
                         std::optional<unsigned> Dimension = std::nullopt);
/// Loads the field of the Launch that starts at byte \p Offset.
llvm::Value *loadLaunchField(llvm::IRBuilderBase &B, llvm::Value *Launch,
                             llvm::Type *T, size_t Offset);
/// Whether a field of 64 bits is not 0.
llvm::Value *loadLaunchFlag(llvm::IRBuilderBase &B, size_t Offset);
/// Calls a primitive that has neither operands nor a result.
void createStop(llvm::IRBuilderBase &B, Primitive Which);

/// A variable of which a work-group has one copy. It ends up in a register of
/// the entry point, so it may only be loaded, stored and updated whole.
llvm::GlobalVariable *createGroupVariable(llvm::Module &M, llvm::Type *T,
                                          const llvm::Twine &Name);
bool isGroupVariable(const llvm::Value &V);

inline constexpr unsigned MaxLanes = 64;

/// Bytes before and after local and private memory that belong to the running
/// thread, so that inactive lanes need no mask there.
inline constexpr uint64_t ScratchMargin = 4096;

/// Metadata on accesses. Each allows something, so code that has lost one to a
/// stock pass is slower but right.
namespace marker {
/// The access is to private memory.
inline constexpr llvm::StringLiteral Private = "oclc.private";
/// What inactive lanes store is never read.
inline constexpr llvm::StringLiteral Unmasked = "oclc.unmasked";
/// No other thread updates the memory of this atomic.
inline constexpr llvm::StringLiteral Unshared = "oclc.unshared";
/// The access runs only if Launch::BuffersAreDisjoint.
inline constexpr llvm::StringLiteral Disjoint = "oclc.disjoint";
/// The load may give chunks different values, though its address is the same.
/// This alone forbids something, and no pass runs while it is set.
inline constexpr llvm::StringLiteral Unstable = "oclc.unstable";
/// The loaded value has this constant difference from lane to lane.
inline constexpr llvm::StringLiteral Stride = "oclc.stride";
/// Not metadata but an attribute, of an entry point that has one.
inline constexpr llvm::StringLiteral ScalarRegion = "oclc-scalar-region";
/// An attribute too, of a function that runs a loop's iterations in lanes. It
/// is inlined once its caller is optimised.
inline constexpr llvm::StringLiteral Chunks = "oclc-chunks";
} // namespace marker

void mark(llvm::Instruction &I, llvm::StringRef Marker);

} // namespace oclc

#endif
