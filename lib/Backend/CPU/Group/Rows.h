// Runs one region for all work-items of a group.

#ifndef OCLC_BACKEND_CPU_GROUP_ROWS_H
#define OCLC_BACKEND_CPU_GROUP_ROWS_H

#include "Backend/CPU/Entry/EntryBuilder.h"
#include "Backend/CPU/Group/LanePlan.h"
#include "Backend/CPU/Group/Regions.h"
#include "Backend/CPU/Vectorize/Vectorizer.h"

namespace oclc {

class RowEmitter {
public:
  /// Within the loop over groups.
  RowEmitter(EntryBuilder &E, const SplitKernel &Split,
             const PrivateLayout &Layout, const LanePlan &Plan,
             Vectorizer &Lanes);

  void emitRegion(llvm::Function &Body);

private:
  void emitRow(llvm::Function &Body, const LanePlan &Own,
               llvm::GlobalVariable *Limit, llvm::Value *Row);
  void enterChunk(llvm::Value *Row, llvm::Value *Position, unsigned Width);
  void emitNarrowChunk(llvm::Function &Body, unsigned Width, llvm::Value *Row,
                       llvm::Value *Position);

  EntryBuilder &E;
  llvm::IRBuilderBase &B;
  Environment &Env;
  const SplitKernel &Split;
  const PrivateLayout &Layout;
  const LanePlan &Plan;
  Vectorizer &Lanes;
  llvm::Value *RowSize;
};

} // namespace oclc

#endif
