#include "Launch/FloatMode.h"

#include <cstdint>

namespace oclc {

void DefaultFloatMode::flushDenormals() {
#ifdef __x86_64__
  constexpr unsigned FlushToZero = 1 << 15;
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | FlushToZero);
#else
  constexpr uint64_t FlushToZero = 1 << 24;
  __builtin_arm_wsr64("fpcr", __builtin_arm_rsr64("fpcr") | FlushToZero);
#endif
}

} // namespace oclc
