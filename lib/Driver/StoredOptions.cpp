#include "Driver/StoredOptions.h"

#include "Builtins/Link.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace oclc {

// One file with such a flag decides for the program.
static constexpr char UnoptimizedFlag[] = "oclc.unoptimized",
                      DebugInfoFlag[] = "oclc.debug-info",
                      VectorWidthFlag[] = "oclc.vector-width";

static unsigned flagOf(const Module &M, StringRef Name) {
  const auto *Flag =
      mdconst::dyn_extract_or_null<ConstantInt>(M.getModuleFlag(Name));
  return Flag ? Flag->getLimitedValue(UINT_MAX) : 0;
}

static std::string shortcutFlag(StringRef Name) {
  return ("oclc.no-shortcut." + Name).str();
}

void storeOptions(const Options &Opts, Module &M) {
  auto Store = [&](Module::ModFlagBehavior Merge, StringRef Name,
                   unsigned Value) {
    if (Value != 0)
      M.setModuleFlag(Merge, Name, Value);
  };
  Store(Module::Min, DenormalsAreZeroFlag, Opts.DenormalsAreZero);
  Store(Module::Max, CorrectRoundingFlag, Opts.RoundsCorrectly);
  Store(Module::Max, LibclcFlag, Opts.UsesLibclc);
  Store(Module::Max, UnoptimizedFlag, Opts.Backend.OptLevel == 0);
  if (Opts.NamesOptLevel && flagOf(M, UnoptimizedFlag))
    M.setModuleFlag(Module::Max, UnoptimizedFlag, Opts.Backend.OptLevel == 0);
  Store(Module::Max, DebugInfoFlag, Opts.Backend.DebugInfo);
  Store(Module::Max, VectorWidthFlag, Opts.VectorWidth);
  for (auto [Index, Name] : enumerate(ShortcutNames))
    Store(Module::Max, shortcutFlag(Name), Opts.SwitchedOff[Index]);
}

Options withStoredOptions(Options Opts, const Module &Program) {
  Opts.DenormalsAreZero = flagOf(Program, DenormalsAreZeroFlag);
  if (flagOf(Program, UnoptimizedFlag))
    Opts.Backend.OptLevel = 0;
  Opts.Backend.DebugInfo |= flagOf(Program, DebugInfoFlag);
  if (unsigned Width = flagOf(Program, VectorWidthFlag);
      isPowerOf2_32(Width) && Width <= 64)
    Opts.VectorWidth = Width;
  for (auto [Index, Name] : enumerate(ShortcutNames))
    if (flagOf(Program, shortcutFlag(Name)))
      Opts.SwitchedOff.set(Index);
  return Opts;
}

} // namespace oclc
