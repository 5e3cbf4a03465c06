// Kernels round to nearest and keep denormals, whatever floating-point mode the
// thread that enqueues them is in.

#include "Framework/UTest.h"

#include <array>
#include <cfenv>

using namespace utest;

namespace {

/// Rounds upward and flushes denormals for as long as it lives.
class UnusualMode {
public:
  UnusualMode() {
    std::fegetenv(&Saved);
    std::fenv_t Changed = Saved;
#ifdef __x86_64__
    Changed.__mxcsr |= 0x8040;
#else
    Changed.__fpcr |= 1 << 24;
#endif
    std::fesetenv(&Changed);
    std::fesetround(FE_UPWARD);
  }
  UnusualMode(const UnusualMode &) = delete;
  ~UnusualMode() { std::fesetenv(&Saved); }

private:
  std::fenv_t Saved{};
};

} // namespace

static void compiler_host_float_mode(Test &T) {
  // A small range may run on the calling thread, and a large one on others.
  for (size_t Items : {1, 1 << 16}) {
    Buffer In = T.buffer(std::vector<float>{0x1p-140F, 1, 0x1p-30F, -140});
    Buffer Out = T.output(Float, 4 * Items);
    std::vector<float> Results;
    {
      UnusualMode Mode;
      T.kernel().run({{Items}}, In, Out);
      Results = Out.read<float>();
      OCL_ASSERT(std::fegetround() == FE_UPWARD);
    }
    constexpr std::array Expected = {0x1p-139F, 1.0F, 0x1p-140F, -140.0F};
    for (size_t I = 0; I < Results.size(); ++I)
      OCL_ASSERT_MATCHES(Float.from(Results[I]), Float.from(Expected[I % 4]),
                         "result %zu of work-item %zu", I % 4, I / 4);
  }
}
MAKE_UTEST_FROM_FUNCTION(compiler_host_float_mode, .Text = R"(
kernel void compiler_host_float_mode(global const float *in,
                                     global float4 *out) {
  out[get_global_id(0)] = (float4)(in[0] + in[0], in[1] + in[2],
                                   ldexp(in[1], (int)in[3]), logb(in[0]));
})")
