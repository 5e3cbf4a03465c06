// What a debugger or a profiler needs to know of CPU code.
//
// Optimised code has lines only, so that -g cannot change it. Unoptimised code
// has its variables too, each of which stays in memory.

#ifndef OCLC_BACKEND_CPU_DEBUG_DEBUG_H
#define OCLC_BACKEND_CPU_DEBUG_DEBUG_H

#include "Backend/Passes/LocalMemory.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace oclc {

/// Puts the text of each source that is on no disk, as \p Main may be, into \p
/// M.
void keepSources(llvm::Module &M, llvm::MemoryBufferRef Main,
                 llvm::vfs::FileSystem &Files);
/// Those files, each with its text.
llvm::SmallVector<std::pair<llvm::DIFile *, llvm::StringRef>>
keptSources(const llvm::Module &M);
/// Puts those files where the runtime looks; see Program/DebugSources.h.
void exportSources(llvm::Module &M);

bool describesVariables(const llvm::Module &M);
/// Before any inlining: describes the variables as they are on a CPU, and adds
/// the work-item's ids to those of each function.
void prepareVariables(llvm::Module &M);
/// Goes with placeLocalVariables.
void describeLocalVariables(const LocalLayout &Layout, llvm::Instruction &Base);
/// After all other changes: lets the variables that have left the stack be
/// found from anywhere in \p F.
void anchorVariables(llvm::Function &F);

/// Makes each stop of a resumable kernel a call, which a debugger can step
/// over. Each case of \p Dispatch follows a stop, and is still reached from it.
void stopInCalls(llvm::SwitchInst &Dispatch);
/// Emits what goes before a call of such a kernel, in GroupState::Resume.
void separateFrames(llvm::IRBuilderBase &B);

/// The last step before machine code.
void finishDebugInfo(llvm::Module &M);

} // namespace oclc

#endif
