// The conversions for which PTX has one instruction and the common library needs
// several: those that saturate, and those that round other than to the nearest.

#include "Builtins/Generic.h"

// PTX's name for each type, the constraint for its register, and the type that
// the register holds.
#define PTX_char "s8", "r", int
#define PTX_uchar "u8", "r", uint
#define PTX_short "s16", "r", int
#define PTX_ushort "u16", "r", uint
#define PTX_int "s32", "r", int
#define PTX_uint "u32", "r", uint
#define PTX_long "s64", "l", long
#define PTX_ulong "u64", "l", ulong
#define PTX_half "f16", "h", half
#define PTX_float "f32", "f", float
#define PTX_double "f64", "d", double
#define PICK_NAME(Name, Constraint, Register) Name
#define PICK_CONSTRAINT(Name, Constraint, Register) Constraint
#define PICK_REGISTER(Name, Constraint, Register) Register
#define PTX(Part, S) APPLY(PICK_##Part, PTX_##S)

#define DEFINE_VECTOR(T, S, N, D, Suffix)                                      \
  BUILTIN D##N convert_##D##N##Suffix(T x) {                                   \
    D##N result;                                                               \
    FOR_ELEMENTS(i, N) result[i] = convert_##D##Suffix(x[i]);                  \
    return result;                                                             \
  }
// Clang takes only "r" for a register; LLVM then goes by the letter before it.
#define DEFINE(S, D, Suffix, Mode, Result)                                     \
  BUILTIN D convert_##D##Suffix(S x) {                                         \
    PTX(REGISTER, D) result;                                                   \
    __asm__("cvt." Mode "." PTX(NAME, D) "." PTX(NAME, S) " %0, %1;"           \
            : "=" PTX(CONSTRAINT, D) "r"(result)                               \
            : PTX(CONSTRAINT, S)(x));                                          \
    return Result;                                                             \
  }                                                                            \
  VECTORS(S, DEFINE_VECTOR, D, Suffix)

// The instruction always saturates, but takes a NaN to 0 only where neither type
// has 64 bits.
#define SATURATED(S, D) (sizeof(S) < 8 && sizeof(D) < 8) || x == x ? result : 0
#define TO_INTEGER(D, S)                                                       \
  DEFINE(S, D, _sat, "rzi", SATURATED(S, D))                                   \
  DEFINE(S, D, _sat_rtz, "rzi", SATURATED(S, D))                               \
  DEFINE(S, D, _sat_rte, "rni", SATURATED(S, D))                               \
  DEFINE(S, D, _sat_rtp, "rpi", SATURATED(S, D))                               \
  DEFINE(S, D, _sat_rtn, "rmi", SATURATED(S, D))
INTEGERS(TO_INTEGER, float)
INTEGERS(TO_INTEGER, double)

#define DIRECTED(S, D)                                                         \
  DEFINE(S, D, _rtz, "rz", result)                                             \
  DEFINE(S, D, _rtp, "rp", result) DEFINE(S, D, _rtn, "rm", result)
INTEGERS_FROM_32(DIRECTED, float)
INTEGERS_64(DIRECTED, double)
DIRECTED(double, float)
FLOAT_AND_DOUBLE(DIRECTED, half)
