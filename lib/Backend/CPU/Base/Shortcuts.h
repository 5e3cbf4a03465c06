// The ways of running a kernel faster than its plain form that are right only
// under a condition. Whoever checks the condition then asks take().

#ifndef OCLC_BACKEND_CPU_BASE_SHORTCUTS_H
#define OCLC_BACKEND_CPU_BASE_SHORTCUTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <bitset>

namespace oclc {

enum class Shortcut {
#define SHORTCUT(Enumerator, Name) Enumerator,
#include "Backend/CPU/Base/Shortcuts.def"
};

inline constexpr llvm::StringLiteral ShortcutNames[] = {
#define SHORTCUT(Enumerator, Name) Name,
#include "Backend/CPU/Base/Shortcuts.def"
};

using ShortcutSet = std::bitset<std::size(ShortcutNames)>;

/// Those of one kernel.
class Shortcuts {
public:
  explicit Shortcuts(ShortcutSet SwitchedOff = {}) : SwitchedOff(SwitchedOff) {}

  bool allows(Shortcut Which) const { return !SwitchedOff[size_t(Which)]; }
  /// The same, and notes for --report that the code depends on the answer.
  bool take(Shortcut Which) {
    Taken[size_t(Which)] = allows(Which);
    return allows(Which);
  }
  ShortcutSet taken() const { return Taken; }

private:
  ShortcutSet SwitchedOff;
  ShortcutSet Taken;
};

} // namespace oclc

#endif
