// The floating-point mode in which kernels run.

#ifndef OCLC_LAUNCH_FLOATMODE_H
#define OCLC_LAUNCH_FLOATMODE_H

#include <cfenv>

namespace oclc {

/// Rounds to nearest, keeps denormals and masks traps while it lives.
class DefaultFloatMode {
public:
  DefaultFloatMode() {
    fegetmode(&Saved);
    fesetmode(FE_DFL_MODE);
  }
  DefaultFloatMode(const DefaultFloatMode &) = delete;
  ~DefaultFloatMode() { fesetmode(&Saved); }

  /// Turns denormal results into zeros, which many processors compute faster.
  void flushDenormals();

private:
  femode_t Saved;
};

} // namespace oclc

#endif
