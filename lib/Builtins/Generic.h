// The one list of OpenCL C's types and widths, and the means to write a builtin
// once for all of them:
//
//   #define DEFINE_STEP(T, S, N)                                              \
//     BUILTIN T step(T edge, T x) { return x < edge ? (T)0 : (T)1; }
//   FOR_EACH(FLOATS, WIDTHS, DEFINE_STEP)
//
// T is the whole type (float4), S its element (float), and N its width (4),
// which is empty for a scalar, so that `int##N` is the int type of T's shape.

#ifndef OCLC_BUILTINS_GENERIC_H
#define OCLC_BUILTINS_GENERIC_H

// Both the named and the generic overloads, for programs of every version.
#define __opencl_c_named_address_space_builtins 1
#include <opencl-c.h>

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#include "Builtins/Primitives.h"

/// A function that programs may call. Clang must declare it, or a prototype
/// precede it.
#define BUILTIN __attribute__((overloadable))
/// A function of this file that is inlined into its callers.
#define HELPER static __attribute__((overloadable, always_inline, unused))
/// A function of this file that a program gets once, however often it is used.
#define OUT_OF_LINE static __attribute__((overloadable, noinline, unused))

#define JOIN(A, B) JOIN_EXPANDED(A, B)
#define JOIN_EXPANDED(A, B) A##B

// Element types.
#define SIGNED_INTEGERS(M, ...)                                                \
  M(char, __VA_ARGS__)                                                         \
  M(short, __VA_ARGS__) M(int, __VA_ARGS__) M(long, __VA_ARGS__)
#define UNSIGNED_INTEGERS(M, ...)                                              \
  M(uchar, __VA_ARGS__)                                                        \
  M(ushort, __VA_ARGS__) M(uint, __VA_ARGS__) M(ulong, __VA_ARGS__)
#define INTEGERS(M, ...)                                                       \
  SIGNED_INTEGERS(M, __VA_ARGS__) UNSIGNED_INTEGERS(M, __VA_ARGS__)
#define INTEGERS_8_AND_16(M, ...)                                              \
  M(char, __VA_ARGS__)                                                         \
  M(uchar, __VA_ARGS__) M(short, __VA_ARGS__) M(ushort, __VA_ARGS__)
#define INTEGERS_32(M, ...) M(int, __VA_ARGS__) M(uint, __VA_ARGS__)
#define INTEGERS_64(M, ...) M(long, __VA_ARGS__) M(ulong, __VA_ARGS__)
#define INTEGERS_UP_TO_32(M, ...)                                              \
  INTEGERS_8_AND_16(M, __VA_ARGS__) INTEGERS_32(M, __VA_ARGS__)
#define INTEGERS_FROM_32(M, ...)                                               \
  INTEGERS_32(M, __VA_ARGS__) INTEGERS_64(M, __VA_ARGS__)
#define HALF(M, ...) M(half, __VA_ARGS__)
#define FLOAT(M, ...) M(float, __VA_ARGS__)
#define DOUBLE(M, ...) M(double, __VA_ARGS__)
#define FLOAT_AND_DOUBLE(M, ...) FLOAT(M, __VA_ARGS__) DOUBLE(M, __VA_ARGS__)
#define FLOATS(M, ...) HALF(M, __VA_ARGS__) FLOAT_AND_DOUBLE(M, __VA_ARGS__)
#define NUMBERS(M, ...) INTEGERS(M, __VA_ARGS__) FLOATS(M, __VA_ARGS__)

// Widths.
#define AT_WIDTH(S, N, M, ...) M(S##N, S, N __VA_OPT__(, ) __VA_ARGS__)
#define SCALAR(S, ...) AT_WIDTH(S, , __VA_ARGS__)
#define SHORT_VECTORS(S, ...)                                                  \
  AT_WIDTH(S, 2, __VA_ARGS__)                                                  \
  AT_WIDTH(S, 3, __VA_ARGS__) AT_WIDTH(S, 4, __VA_ARGS__)
#define EVEN_VECTORS(S, ...)                                                   \
  AT_WIDTH(S, 2, __VA_ARGS__)                                                  \
  AT_WIDTH(S, 4, __VA_ARGS__)                                                  \
  AT_WIDTH(S, 8, __VA_ARGS__) AT_WIDTH(S, 16, __VA_ARGS__)
#define VECTORS(S, ...) EVEN_VECTORS(S, __VA_ARGS__) AT_WIDTH(S, 3, __VA_ARGS__)
#define WIDTHS(S, ...) SCALAR(S, __VA_ARGS__) VECTORS(S, __VA_ARGS__)

/// Expands M(T, S, N, further arguments) for each of the types and widths.
#define FOR_EACH(Types, Widths, ...) Types(Widths, __VA_ARGS__)

/// Expands M(address space, further arguments).
#define FOR_WRITABLE_SPACES(M, ...)                                            \
  M(global, __VA_ARGS__)                                                       \
  M(local, __VA_ARGS__) M(private, __VA_ARGS__) M(generic, __VA_ARGS__)
#define FOR_READABLE_SPACES(M, ...)                                            \
  FOR_WRITABLE_SPACES(M, __VA_ARGS__) M(constant, __VA_ARGS__)

// What is known of each element type: the signed and the unsigned integer of
// its size, the type of twice its size, and its least and greatest value.
// clang-format off
#define TRAITS_char   char,  uchar,  short,  CHAR_MIN,  CHAR_MAX
#define TRAITS_uchar  char,  uchar,  ushort, 0,         UCHAR_MAX
#define TRAITS_short  short, ushort, int,    SHRT_MIN,  SHRT_MAX
#define TRAITS_ushort short, ushort, uint,   0,         USHRT_MAX
#define TRAITS_int    int,   uint,   long,   INT_MIN,   INT_MAX
#define TRAITS_uint   int,   uint,   ulong,  0,         UINT_MAX
#define TRAITS_long   long,  ulong,  void,   LONG_MIN,  LONG_MAX
#define TRAITS_ulong  long,  ulong,  void,   0,         ULONG_MAX
#define TRAITS_half   short, ushort, float,  -INFINITY, INFINITY
#define TRAITS_float  int,   uint,   double, -INFINITY, INFINITY
#define TRAITS_double long,  ulong,  void,   -INFINITY, INFINITY
// clang-format on
#define TRAIT(Pick, S) APPLY(Pick, JOIN(TRAITS_, S))
#define APPLY(M, ...) M(__VA_ARGS__)
#define PICK_SIGNED(A, B, C, D, E) A
#define PICK_UNSIGNED(A, B, C, D, E) B
#define PICK_WIDER(A, B, C, D, E) C
#define PICK_LEAST(A, B, C, D, E) D
#define PICK_GREATEST(A, B, C, D, E) E

#define SIGNED(S, N) JOIN(TRAIT(PICK_SIGNED, S), N)
#define UNSIGNED(S, N) JOIN(TRAIT(PICK_UNSIGNED, S), N)
#define WIDER(S, N) JOIN(TRAIT(PICK_WIDER, S), N)
#define LEAST(S) ((S)TRAIT(PICK_LEAST, S))
#define GREATEST(S) ((S)TRAIT(PICK_GREATEST, S))
#define BITS(S) (8 * (int)sizeof(S))
#define IS_SIGNED(S) ((S)(-1) < (S)0)

/// Chooses by whether the width N is that of a scalar.
#define IF_SCALAR(N, Then, Else) JOIN(IF_SCALAR_, N)(Then, Else)
#define IF_SCALAR_(Then, Else) Then
#define IF_SCALAR_2(Then, Else) Else
#define IF_SCALAR_3(Then, Else) Else
#define IF_SCALAR_4(Then, Else) Else
#define IF_SCALAR_8(Then, Else) Else
#define IF_SCALAR_16(Then, Else) Else

/// The number of elements at width N.
#define COUNT(N) IF_SCALAR(N, 1, N)
/// Element I of X, which has width N.
#define ELEMENT(X, N, I) IF_SCALAR(N, X, (X)[I])
/// X, of width N, converted to T element by element as a C cast would.
#define CONVERT(T, N, X) IF_SCALAR(N, ((T)(X)), __builtin_convertvector(X, T))
/// `C ? A : B` for results with element S, whatever C's element.
#define CHOOSE(S, N, C, A, B) (CONVERT(SIGNED(S, N), N, C) ? (A) : (B))
/// The bits of X as a T.
#define AS(T, X) __builtin_astype(X, T)

/// Runs the next statement for each element of width N, without a loop.
#define FOR_ELEMENTS(I, N) _Pragma("unroll") for (int I = 0; I < COUNT(N); ++I)

#endif
