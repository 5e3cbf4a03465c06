// The C library's functions of complex numbers, and the product and quotient
// that `#pragma STDC CX_LIMITED_RANGE OFF` asks for.

#include "Builtins/Routines/Routine.h"

#define REAL float
#define PASSED float
#define SUFFIX f
#define MODE sc3
#include "Builtins/Routines/Complex.inc"

#define REAL double
#define PASSED double
#define SUFFIX
#define MODE dc3
#include "Builtins/Routines/Complex.inc"

#define REAL long double
#define PASSED Pair
#define SUFFIX l
#define MODE tc3
#include "Builtins/Routines/Complex.inc"
