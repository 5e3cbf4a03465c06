// Why an instruction is slow in lanes, in the words of the source.

#ifndef OCLC_BACKEND_CPU_REPORT_CAUSES_H
#define OCLC_BACKEND_CPU_REPORT_CAUSES_H

#include "Backend/CPU/Analysis/ShapeAnalysis.h"
#include "Backend/CPU/Report/KernelReport.h"

namespace oclc {

/// The kernel's arguments, and the parameters that are given one.
using ArgumentNames = llvm::DenseMap<const llvm::Value *, std::string>;

/// The name of \p V, or of the argument or variable that it points into. Empty
/// if there is none.
std::string nameOf(const llvm::Value &V, const ArgumentNames &Names);

/// As locationOf, but an instruction that has lost its line takes that of a
/// neighbour.
SourceLocation lineOf(const llvm::Instruction &I);

struct Finding {
  Remark Said;
  /// For each work-item.
  double Cycles;
};

/// For a gather or a scatter.
Finding explainAccess(const llvm::Instruction &Access,
                      const ShapeAnalysis &Shapes, const ArgumentNames &Names);
/// For what runs one lane at a time.
Finding explainLaneLoop(const llvm::Instruction &I, const ArgumentNames &Names);

} // namespace oclc

#endif
