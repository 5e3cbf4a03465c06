// What all instrumentation of one kernel shares: its table, and the code that
// calls the runtime.

#ifndef OCLC_BACKEND_CHECK_EMITTER_H
#define OCLC_BACKEND_CHECK_EMITTER_H

#include "Program/CheckABI.h"

#include "llvm/IR/IRBuilder.h"

#include <map>

namespace oclc::check {

using Values = llvm::SmallVector<llvm::Value *, 4>;

/// The lines of the source files that a module holds.
using SourceLines =
    llvm::DenseMap<const llvm::DIFile *, llvm::SmallVector<llvm::StringRef, 0>>;

class Emitter {
public:
  /// \p Functions are as separateCallees() gives them.
  Emitter(llvm::ArrayRef<llvm::Function *> Functions, uint32_t Wanted,
          SourceLines &Lines);

  bool wants(Instrumentation Part) const { return Wanted & Part; }

  /// Adds a site at the builder's source location, and returns its number.
  llvm::Value *addSite(Site New);
  /// The same for a call. Returns the path in \p Callee.
  llvm::Value *addCall(llvm::Function &Callee);
  uint32_t addObject(Variable New);
  /// Those that all the functions have now.
  llvm::SmallVector<llvm::Instruction *> instructions() const;

  /// The address of the member of Thread at \p Offset.
  llvm::Value *field(size_t Offset);
  /// Loads that member where it may have changed.
  llvm::Value *load(size_t Offset);
  /// These are loaded once, in the prologue.
  llvm::Value *constant(size_t Offset, llvm::Type *T = nullptr);
  llvm::Value *lookout(uint32_t Object, size_t Offset, llvm::Type *T = nullptr);
  llvm::Value *item();
  /// The work-item's bits of a stamp.
  llvm::Value *itemStamp();
  /// The one variable of type \p T that our own code has in this function.
  llvm::Value *temporary(llvm::Type *T);
  /// The address of a copy of \p V, which lasts until the next.
  llvm::Value *spill(llvm::Value *V);
  /// Whether \p I is our own access to the runtime's memory.
  bool accessesThread(const llvm::Instruction &I) const;
  /// Where values go that hold for the whole of the builder's function.
  llvm::BasicBlock::iterator prologue() const {
    return function().front().getTerminator()->getIterator();
  }
  /// Calls the function at \p Offset in Thread. \p First is followed by the
  /// work-item, and then by \p Rest.
  llvm::Value *callForItem(size_t Offset, llvm::Value *First,
                           llvm::ArrayRef<llvm::Value *> Rest,
                           llvm::Type *Result = nullptr);
  llvm::Value *call(size_t Offset, llvm::ArrayRef<llvm::Value *> Arguments,
                    llvm::Type *Result = nullptr);
  /// Reports \p New, with up to three numbers, if \p Condition holds.
  void faultIf(llvm::Value *Condition, Site New, Values Details = {});

  /// Emits `Condition ? Then() : Otherwise`, and goes on after it.
  Values choose(llvm::Value *Condition, const Values &Otherwise,
                llvm::function_ref<Values()> Then, bool IsRare = false);
  void when(llvm::Value *Condition, llvm::function_ref<void()> Then,
            bool IsRare = false);

  /// An integer or a pointer, in 64 bits.
  llvm::Value *word(llvm::Value *V);
  /// Of such values. Its upper bits are the best.
  llvm::Value *hash(llvm::ArrayRef<llvm::Value *> All);
  /// These fold if one operand is a constant.
  llvm::Value *both(llvm::Value *Left, llvm::Value *Right);
  llvm::Value *either(llvm::Value *Left, llvm::Value *Right);

  llvm::Function &Kernel;
  const llvm::SmallVector<llvm::Function *> Functions;
  const llvm::DataLayout &Layout;
  const uint32_t Wanted;
  llvm::IRBuilder<> B;
  KernelTable Table;
  bool HasNarrowAtomics = false;
  /// To be erased when all is done.
  llvm::SmallVector<llvm::Instruction *> Dead;

private:
  /// What is made once for each function.
  struct Body {
    /// For Site::Within.
    uint32_t Number;
    llvm::Value *Shared;
    llvm::Value *Path;
    llvm::Value *Item = nullptr;
    llvm::DenseMap<llvm::Type *, llvm::Value *> Temporaries{};
  };

  llvm::Function &function() const { return *B.GetInsertBlock()->getParent(); }
  Body &body() { return Bodies.find(&function())->second; }
  uint32_t frameOf(const llvm::DILocation &At);
  llvm::Value *workItem();
  llvm::Value *constantAt(llvm::Value *Base, size_t Offset, llvm::Type *T);

  SourceLines &Lines;
  std::map<std::tuple<const llvm::DISubprogram *, const llvm::DIFile *,
                      unsigned, unsigned>,
           uint32_t>
      Frames;
  llvm::DenseMap<const llvm::Function *, Body> Bodies;
  std::map<std::pair<llvm::Value *, size_t>, llvm::Value *> Constants;
  /// How many dimensions the kernel may ask about.
  unsigned Dimensions = 1;
};

/// Whether \p V is the constant 0 or false.
inline bool isZero(const llvm::Value *V) {
  const auto *C = llvm::dyn_cast<llvm::Constant>(V);
  return C && C->isNullValue();
}

} // namespace oclc::check

#endif
