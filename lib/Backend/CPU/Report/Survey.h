// Adds up where a kernel's time will go, and makes its report.

#ifndef OCLC_BACKEND_CPU_REPORT_SURVEY_H
#define OCLC_BACKEND_CPU_REPORT_SURVEY_H

#include "Backend/CPU/Analysis/CostObserver.h"
#include "Backend/CPU/Lower/KernelUnit.h"
#include "Backend/CPU/Report/AsWritten.h"
#include "Backend/CPU/Report/Causes.h"
#include "Backend/CPU/Report/Estimate.h"

namespace oclc {

class Survey final : public CostObserver {
public:
  /// Before \p Kernel has its form.
  Survey(const KernelUnit &Kernel, const CodeContext &Context,
         const AsWritten &Source);

  void seeKernel(llvm::Function &Body) override;
  void note(const llvm::Instruction &I, Cost What) override;
  void seeRegion(llvm::Function &Region, unsigned Planned, unsigned Width,
                 bool HasGuards) override;

  KernelReport finish();

private:
  /// The calls of one function from a region.
  struct Visit {
    double Frequency = 0;
    llvm::SmallVector<Shape> Arguments;
  };

  void walk(const ShapeAnalysis &Shapes, double Frequency, bool IsScalar);
  void seeCall(const llvm::CallInst &Call, const ShapeAnalysis &Shapes,
               double Frequency);
  std::optional<Finding> examine(const llvm::Instruction &I,
                                 const ShapeAnalysis &Shapes, bool IsScalar);
  void blameLoops(const ShapeAnalysis &Shapes, const Frequencies &Cycles);
  void blameArrays();
  void add(const Remark &Said, double Cycles);
  Remark explainPlainForm() const;

  const KernelUnit &Kernel;
  const CodeContext &Context;
  const AsWritten &Source;
  SourceLocation Start;
  Timings Time;
  KernelReport Report;

  // For the present region.
  llvm::DenseMap<const llvm::Instruction *, Cost> Notes;
  llvm::DenseMap<const llvm::Function *, Visit> Visits;
  ArgumentNames Names;

  /// By the loops with barriers, which regions no longer show.
  llvm::DenseMap<const llvm::DILocation *, double> Repeats;
  std::vector<std::pair<uint64_t, SourceLocation>> Arrays;
  /// By file, line, column and kind.
  std::map<std::tuple<std::string, unsigned, unsigned, llvm::StringRef>,
           Finding>
      Findings;
  // In cycles for each work-item, but the last is a count.
  double Total = 0;
  double LongestRegion = -1;
  double PrivateAccesses = 0;
};

} // namespace oclc

#endif
