// A routine is what a C compiler would leave to its C library or its support
// library: Backend/Routines calls one for each operation that no target has.
//
// Routines go into SPIR-V too. So they use no primitive, and no function or
// table that is not a routine or one of OpenCL's builtins. They may use any
// operation that has a routine itself.
//
// A function of the C library keeps its name, with the suffix f16 for half.

#ifndef OCLC_BUILTINS_ROUTINES_ROUTINE_H
#define OCLC_BUILTINS_ROUTINES_ROUTINE_H

#include "Builtins/Generic.h"

#pragma clang diagnostic ignored "-Wmissing-prototypes"

/// Begins with RoutinePrefix of Link.h.
#define ROUTINE(Name) JOIN(__oclc_routine_, Name)

/// 128 bits, the lower half first. Routines take and return `long long` and
/// `long double` in this form, which every target can pass.
typedef ulong2 Pair;
typedef long double Quad;

HELPER Quad taken(Pair x) { return __builtin_bit_cast(Quad, x); }
HELPER Pair passed(Quad x) { return __builtin_bit_cast(Pair, x); }
#define DEFINE_PASSING(T, S, N)                                                \
  HELPER T taken(T x) { return x; }                                            \
  HELPER T passed(T x) { return x; }
FOR_EACH(FLOATS, SCALAR, DEFINE_PASSING)

/// Defines the routine of a `long double` function, whose body follows.
#define OF_QUAD(Name)                                                          \
  HELPER Quad Name##Body(Quad x);                                              \
  Pair ROUTINE(Name)(Pair x) { return passed(Name##Body(taken(x))); }          \
  HELPER Quad Name##Body(Quad x)
#define OF_QUADS(Name)                                                         \
  HELPER Quad Name##Body(Quad x, Quad y);                                      \
  Pair ROUTINE(Name)(Pair x, Pair y) {                                         \
    return passed(Name##Body(taken(x), taken(y)));                             \
  }                                                                            \
  HELPER Quad Name##Body(Quad x, Quad y)

/// Keeps a program from getting many copies of a routine, or of a loop's body.
#define SHARED __attribute__((noinline))
#define ROLLED _Pragma("nounroll")

#endif
