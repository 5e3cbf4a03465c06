#include "Framework/Elementwise.h"

using namespace utest;

static void checkStep(Case &C) {
  Scalar Edge = C.in(0), X = C.in(1);
  C.expect(X.type().from(X.real() < Edge.real() ? 0 : 1));
}

static void checkStepOfNumbers(Case &C) {
  if (!C.in(0).isNaN() && !C.in(1).isNaN())
    checkStep(C);
}

MAKE_UTESTS(step) {
  for (const Type *T : FloatTypes) {
    bool HasFile = *T == Float;
    for (unsigned EdgeWidth : {0, 1})
      addTests({.Name = EdgeWidth ? "stepf" : "step",
                .Over = *T,
                .Statement = HasFile ? "" : "*r0 = step(a, b);",
                .Inputs = {{*T, EdgeWidth}, {*T}},
                .Outputs = {{*T}},
                .Check = checkStepOfNumbers,
                .Kernels = {.File = HasFile ? "compiler_step.cl" : ""}});
    // A NaN gives 1. Drivers get this wrong, so it has tests of its own.
    addTests({.Name = "step_nan",
              .Over = *T,
              .Statement = "*r0 = step(a, b);",
              .Inputs = {{*T}, {*T}},
              .Outputs = {{*T}},
              .Check = checkStep,
              .Widths = {1, 4}});
  }
}
