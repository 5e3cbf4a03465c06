// The math functions, written once for float and double. A family may use the
// helpers of those before it.

#include "Builtins/Math/Real.h"

#include "Builtins/Math/Basic.inc"

#include "Builtins/Math/Exponent.inc"

#include "Builtins/Math/Remainder.inc"

#include "Builtins/Math/Exponential.inc"

#include "Builtins/Math/Logarithm.inc"

#include "Builtins/Math/Power.inc"

#include "Builtins/Math/Root.inc"

#include "Builtins/Math/Trigonometric.inc"

#include "Builtins/Math/InverseTrigonometric.inc"

#include "Builtins/Math/Hyperbolic.inc"

#include "Builtins/Math/Special.inc"
