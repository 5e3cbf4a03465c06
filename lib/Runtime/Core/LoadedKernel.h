// A kernel of a built program, and the forms that it has so far. A launch that
// finds none for itself orders one from the program's bitcode, and waits.
//
// A form in which launches have worked long is *outgrown*, and a better one is
// made in the background. After one of a whole binary, that is a form for the
// launch. After that, it is one with the kernel's steady numbers compiled in,
// or with other lanes, which has to win a Contest.

#ifndef OCLC_RUNTIME_CORE_LOADEDKERNEL_H
#define OCLC_RUNTIME_CORE_LOADEDKERNEL_H

#include "Program/BuildProtocol.h"
#include "Program/CheckABI.h"
#include "Program/KernelInfo.h"
#include "Runtime/Core/Contest.h"
#include "Runtime/Core/Library.h"
#include "llvm/ADT/STLExtras.h"

#include <atomic>
#include <cmath>
#include <deque>

namespace oclc::runtime {

class Executable;

struct LoadedForm {
  KernelCode Code;
  std::shared_ptr<Library> Home;
  /// Of the KernelEntry, from Mapping::base().
  ptrdiff_t EntryOffset = 0;
  /// It came with a whole binary.
  bool IsStored = false;
  bool TakesAllNumbers = false;
  /// What a work-item has cost in recent launches, in nanoseconds; 0 at first.
  mutable std::atomic<float> ItemTime = 0;
  /// The nanoseconds of work until it is outgrown.
  mutable std::atomic<double> Patience = INFINITY;
  mutable std::atomic<const LoadedForm *> Next = nullptr;
};

class LoadedKernel {
public:
  LoadedKernel(const Executable &Program, KernelInfo Info)
      : Program(Program), Info(std::move(Info)) {}

  /// The first form that is right for such a launch, or null. It never waits.
  const LoadedForm *find(const LaunchFacts &Facts) const;
  /// The same, but it has the compiler make a form if there is none.
  llvm::Expected<const LoadedForm *> obtain(LaunchFacts Facts) const;
  /// The form that would replace \p Stored for such a launch, if the cache has
  /// it. Otherwise null.
  const LoadedForm *recall(const LoadedForm &Stored,
                           const LaunchFacts &Facts) const;
  /// Counts a launch's nanoseconds, and returns whether \p Form is outgrown.
  bool spend(const LoadedForm &Form, const LaunchFacts &Facts,
             double Time) const;
  /// Has the compiler make what may follow \p Outgrown, for such a launch.
  void improve(const LoadedForm &Outgrown, const LaunchFacts &Facts) const;
  llvm::Error addStored(std::vector<KernelCode> Codes,
                        const std::shared_ptr<Library> &Home) const;
  /// Waits for a form that is being made.
  void awaitOrder() const { std::lock_guard Guard(OrderLock); }

  /// Null unless \p Found is in a contest. Otherwise the form whose turn it is,
  /// and whose time for each work-item the launch must then give to score().
  const LoadedForm *contestant(const LoadedForm &Found,
                               const LaunchFacts &Facts) const;
  void score(const LoadedForm &Form, double Time) const;

  const Executable &Program;
  /// Without its Forms.
  const KernelInfo Info;
  /// Null unless its code is instrumented.
  const check::KernelTable *Checks = nullptr;
  /// Whether a thread has been started to order a form.
  mutable std::atomic<bool> IsOrdering = false;

private:
  bool mayReplace(const LoadedForm &Stored, const LaunchFacts &Facts) const;

  // These need the OrderLock.
  llvm::Expected<LoadedForm *> load(KernelCode Code,
                                    const std::shared_ptr<Library> &Home) const;
  llvm::Expected<LoadedForm *> order(CodeOrder Wanted,
                                     bool OnlyFromCache = false) const;
  /// Orders a form, and puts it where launches find it.
  llvm::Expected<const LoadedForm *> add(const LaunchFacts &Facts,
                                         bool OnlyFromCache = false) const;
  void challenge(const LoadedForm &Outgrown, LaunchFacts Facts) const;
  /// Without the numbers that an earlier order had otherwise.
  LaunchFacts withSteadyNumbers(LaunchFacts Facts) const;
  /// Needs the ListLock. A null \p Other is the end.
  void linkBefore(const LoadedForm &New,
                  llvm::function_ref<bool(const LoadedForm &)> Other) const;

  /// Held while a form is compiled.
  mutable std::mutex OrderLock;
  mutable std::deque<LoadedForm> Forms;
  /// Of forms that a launch has waited for, and of those after a stored one.
  mutable unsigned Orders = 0;
  mutable std::atomic<unsigned> Replacements = 0;
  mutable std::optional<LaunchFacts> Steady;
  /// The launches for which the cache had no form.
  mutable std::vector<LaunchFacts> Missed;
  /// The widths that are yet to be tried, the next one last. 0 stands for the
  /// numbers.
  mutable std::optional<llvm::SmallVector<unsigned, 4>> Untried;

  /// Guards changes of the list of forms, and the contest.
  mutable std::mutex ListLock;
  mutable std::atomic<const LoadedForm *> First = nullptr;
  mutable std::atomic<const LoadedForm *> Holder = nullptr;
  mutable const LoadedForm *Challenger = nullptr;
  mutable Contest Running;
};

} // namespace oclc::runtime

#endif
