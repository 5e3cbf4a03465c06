// The floating-point mode in which kernels run. <fenv.h> would need the math
// library, and is slow to set a mode that is set already.

#ifndef OCLC_LAUNCH_FLOATMODE_H
#define OCLC_LAUNCH_FLOATMODE_H

#include <cstdint>

namespace oclc {

/// Rounds to nearest and masks traps while it lives.
class DefaultFloatMode {
public:
  /// Many processors are faster if denormal results turn into zeros.
  explicit DefaultFloatMode(bool FlushesDenormals = false) : Saved(read()) {
    uint64_t Wanted = FlushesDenormals ? Default | FlushToZero : Default;
    HasChanged = (Saved & ~Raised) != Wanted;
    if (HasChanged)
      write(Wanted | (Saved & Raised));
  }
  DefaultFloatMode(const DefaultFloatMode &) = delete;
  ~DefaultFloatMode() {
    if (HasChanged)
      write(Saved);
  }

private:
#ifdef __x86_64__
  // MXCSR, and above it the x87 control word, by which printf rounds.
  static constexpr uint64_t Default = 0x037f'0000'1f80, FlushToZero = 1 << 15,
                            Raised = 0x3f;
  static uint64_t read() {
    uint16_t X87;
    asm volatile("fnstcw %0" : "=m"(X87));
    return uint64_t(X87) << 32 | __builtin_ia32_stmxcsr();
  }
  static void write(uint64_t Mode) {
    uint16_t X87 = Mode >> 32;
    asm volatile("fldcw %0" : : "m"(X87) : "memory");
    __builtin_ia32_ldmxcsr(uint32_t(Mode));
  }
#else
  static constexpr uint64_t Default = 0, FlushToZero = 1 << 24, Raised = 0;
  static uint64_t read() { return __builtin_arm_rsr64("fpcr"); }
  static void write(uint64_t Mode) { __builtin_arm_wsr64("fpcr", Mode); }
#endif

  uint64_t Saved;
  bool HasChanged;
};

} // namespace oclc

#endif
